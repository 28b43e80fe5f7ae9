from __future__ import annotations

import datetime
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

Row = Mapping[str, Any]


class _Column(NamedTuple):
    table: str
    header: str
    kind: str
    decimal_mark: str
    date_formats: tuple[str, ...]


_MISSING: tuple[str, ...]
_TARGET_TABLE: str
_KEYS: dict[str, _Column]
_COLUMNS: dict[str, _Column]


def predict(rows: Iterable[Row], tables: Mapping[str, Iterable[Row]] | None = None) -> list[Any]:
    """The label of each row, or None where no rule answers.

    A row maps each column's name to its cell, as `csv.DictReader` and `DataFrame.to_dict("records")` give it.
    `tables` has the rows of each other table that the rules look at, by its name.
    """
    data = {_plain(name): list(other) for name, other in (tables or {}).items()}
    data[_TARGET_TABLE] = list(rows)
    facts = {name: _Facts(_row_ids(data, column.table), _cells(data, column)) for name, column in _COLUMNS.items()}
    return [next(_procedure_0(facts, row), (None,))[0] for row in _row_ids(data, _TARGET_TABLE)]


class _Facts:
    """The pairs of a row and its value in one column."""

    def __init__(self, rows: list[Any], values: list[Any]) -> None:
        self.by_row = {row: value for row, value in zip(rows, values) if value is not None}
        self.by_value: dict[Any, list[Any]] = {}
        for row, value in self.by_row.items():
            self.by_value.setdefault(value, []).append(row)

    def find(self, row: Any, value: Any) -> Iterable[tuple[Any, Any]]:
        """None stands for any."""
        if row is not None:
            found = self.by_row.get(row)
            return [(row, found)] if found is not None and value in (None, found) else []
        return self.by_row.items() if value is None else [(row, value) for row in self.by_value.get(value, [])]


def _plain(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", str(name)).lower()))


def _row_ids(data: Mapping[str, list[Row]], table: str) -> list[Any]:
    if table not in data:
        raise KeyError(f"the rules need the table {table!r}")
    return _cells(data, _KEYS[table]) if table in _KEYS else list(range(1, len(data[table]) + 1))


def _cells(data: Mapping[str, list[Row]], column: _Column) -> list[Any]:
    def cell(row: Row) -> Any:
        if column.header in row:
            return row[column.header]
        for name in row:
            if _plain(name) == _plain(column.header):
                return row[name]
        raise KeyError(f"the rules need the column {column.header!r} of {column.table!r}")

    return [_value(cell(row), column) for row in data[column.table]]


def _value(cell: Any, column: _Column) -> Any:
    """A number, a date, text, or None."""
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell).strip())
    if text in _MISSING:
        return None
    if column.kind == "date":
        return _date(text, column.date_formats)
    number = _number(text, column.decimal_mark if isinstance(cell, str) else ".")
    return text if number is None and column.kind == "category" else number


def _number(text: str, decimal_mark: str) -> int | float | None:
    group = "[ \u00a0\u202f'" + ("," if decimal_mark == "." else ".") + "]"
    whole = rf"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    digits = rf"(?=\{decimal_mark}?[0-9])({whole})?(?:\{decimal_mark}([0-9]*))?([eE][-+]?[0-9]+)?"
    found = re.fullmatch(rf"([-+\u2212]?)[$€£¥%]* *(-?){digits} *[$€£¥%]*", text)
    if not found:
        return None
    sign = "-" if found[2] or found[1] not in "+" else ""
    integer = sign + re.sub(group, "", found[3] or "0")
    if found[4] is None and found[5] is None:
        return int(integer) if -(2**63) <= int(integer) < 2**63 else None
    number = float(f"{integer}.{found[4] or 0}{found[5] or ''}")
    if not math.isfinite(number):
        return None
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _date(text: str, formats: tuple[str, ...]) -> datetime.date | None:
    day = re.sub(r"[T ,] *[0-9]{1,2}:[0-9]{2}.*", "", text)
    for spelling in (*formats, *(spelling.replace("%B", "%b") for spelling in formats)):
        try:
            return datetime.datetime.strptime(day, spelling).replace(tzinfo=datetime.timezone.utc).date()
        except ValueError:
            continue
    return None


def _order(value: Any) -> tuple[int, Any]:
    """Prolog's standard order: numbers, then text, then dates."""
    return (1 if isinstance(value, str) else 2 if isinstance(value, datetime.date) else 0, value)


def _aggregate(function: str, values: Iterable[Any]) -> list[Any]:
    """Its one result. Nothing has no minimum or maximum."""
    if function == "sum":
        total = 0
        for value in values:
            total += value
        return [total]
    listed = list(values)
    return [(min if function == "min" else max)(listed)] if listed else []


def _procedure_0(facts: Mapping[str, _Facts], v0: Any) -> Iterator[tuple[Any, ...]]:
    yield from ()
