"""Runs the program that the wheel carries, on DataFrames."""

import re
import subprocess
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import files
from pathlib import Path

import pandas as pd

Tables = pd.DataFrame | Mapping[str, pd.DataFrame]
Setting = str | float | bool | Sequence[str] | None


class HornsmithError(ValueError):
    """The program refused the data or the settings, or a proof ended in an error."""


class HornsmithWarning(UserWarning):
    """Something in the data, or the time limit, may have changed a result."""


def run(command: str, tables: Tables, settings: Mapping[str, Setting], theory: str | None = None) -> str:
    """What the command prints. A setting's key is that of the manual, with `_` for `-`."""
    with tempfile.TemporaryDirectory(prefix="hornsmith") as name:
        folder = Path(name)
        _write(tables, folder / "tables")
        if theory is not None:
            (folder / "theory.pl").write_text(theory, encoding="utf-8")
            settings = {**settings, "theory": "theory.pl"}
        arguments = [str(_executable()), command, "tables", *_flags(settings)]
        result = subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    if result.returncode != 0:
        raise HornsmithError(result.stderr.strip().removeprefix("error: ") or f"exit status {result.returncode}")
    for message in re.findall(r"^warning\[[\w-]+\]: (.*)", result.stderr, re.MULTILINE):
        warnings.warn(message, HornsmithWarning, stacklevel=3)
    return result.stdout


@cache
def _executable() -> Path:
    for file in files("hornsmith") or []:
        if file.name in ("hornsmith", "hornsmith.exe"):
            return Path(str(file.locate())).resolve()
    raise FileNotFoundError("the hornsmith package was installed without its program")


def _write(tables: Tables, folder: Path) -> None:
    folder.mkdir()
    for name, frame in ({"rows": tables} if isinstance(tables, pd.DataFrame) else tables).items():
        if not re.fullmatch(r"\w[\w -]*", name):
            raise HornsmithError(f"a table's name may hold only letters, digits, spaces, `-` and `_`, not {name!r}")
        # An index with a name is a column, and often the key.
        has_key = any(level is not None and level not in frame.columns for level in frame.index.names)
        frame.to_csv(folder / f"{name}.csv", index=has_key, na_rep="NA", encoding="utf-8")


def _flags(settings: Mapping[str, Setting]) -> list[str]:
    flags = []
    for key, value in settings.items():
        values = [] if value is None else value if isinstance(value, list | tuple) else [value]
        for each in values:
            text = ("on" if each else "off") if isinstance(each, bool) else each
            flags.append(f"--{key.replace('_', '-')}={text}")
    return flags
