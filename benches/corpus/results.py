"""One learner's result on one task, and such results as TSV."""

import csv
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from statistics import geometric_mean, mean

TIE = 0.01  # accuracies closer than this count as equal


@dataclass
class Row:
    task: str
    system: str
    seconds: float
    accuracy: float
    """Balanced: the mean recall of the classes that have examples."""
    size: int

    @property
    def is_ours(self) -> bool:
        return self.system.startswith("hornsmith")

    def __str__(self) -> str:
        return "\t".join(map(str, astuple(self)))


HEADER = "\t".join(field.name for field in fields(Row))


def read_rows(path: Path) -> list[Row]:
    with path.open() as file:
        records = csv.DictReader((line for line in file if not line.startswith("#")), delimiter="\t")
        return [Row(r["task"], r["system"], float(r["seconds"]), float(r["accuracy"]), int(r["size"])) for r in records]


def by_system(rows: list[Row]) -> dict[str, dict[str, Row]]:
    """Each system's rows by task. A later row replaces an earlier one."""
    systems: dict[str, dict[str, Row]] = {}
    for row in rows:
        systems.setdefault(row.system, {})[row.task] = row
    return systems


def pair(ours: dict[str, Row], theirs: dict[str, Row]) -> list[tuple[Row, Row]]:
    return [(row, theirs[task]) for task, row in ours.items() if task in theirs]


def speedup(pairs: list[tuple[Row, Row]]) -> float:
    """A time counts as at least a millisecond."""
    return geometric_mean(max(theirs.seconds, 1e-3) / max(ours.seconds, 1e-3) for ours, theirs in pairs)


def accuracies(pairs: list[tuple[Row, Row]]) -> str:
    ours, theirs = (mean(both[side].accuracy for both in pairs) for side in (0, 1))
    return f"{ours:.3f} against {theirs:.3f}"
