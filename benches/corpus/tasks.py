"""A task in a corpus folder, and how a theory is scored on it."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import TypedDict

JUDGE = Path(__file__).resolve().with_name("judge.pl")

Predicate = tuple[str, list[str], list[str] | None]
"""A name, the arguments' types, and their directions if the bias gives them."""


class Signature(TypedDict):
    head: Predicate
    body: list[Predicate]
    recursion: bool


@dataclass
class Task:
    corpus: Path
    name: str
    noisy: list[str]
    """Globs of the tasks whose noise the peers are told of."""

    @property
    def folder(self) -> Path:
        return self.corpus / "tasks" / self.name

    @property
    def is_popper(self) -> bool:
        return (self.folder / "bias.pl").exists()

    @property
    def is_noisy(self) -> bool:
        return any(fnmatch(self.name, glob) for glob in self.noisy)

    @property
    def background(self) -> Path:
        return self.folder / "bk.pl" if self.is_popper else next(self.folder.glob("*.b"))

    @property
    def tests(self) -> Path:
        return self.corpus / "tests" / f"{self.name}.pl"

    @property
    def test_background(self) -> Path:
        own = self.tests.with_suffix(".bk.pl")
        return own if own.exists() else self.background

    @property
    def signature(self) -> Signature:
        """The head and body predicates of a Popper task."""
        signatures: dict[str, Signature] = json.loads((self.corpus / "signatures.json").read_text())
        return signatures[self.name]

    def examples(self, sign: str) -> list[str]:
        return re.findall(rf"^{sign}\((.*)\)\.\s*$", (self.folder / "exs.pl").read_text(), re.M)


def judge(background: Path, theory: str, examples: Path) -> list[int]:
    """TP, FN, TN, FP and the theory's size."""
    with tempfile.NamedTemporaryFile("w", suffix=".pl") as file:
        file.write(theory)
        file.flush()
        command = ["swipl", str(JUDGE), "--", str(background), file.name, str(examples)]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=300, check=True
        )
    tp, fn, tn, fp, size = map(int, done.stdout.split()[-5:])
    return [tp, fn, tn, fp, size]
