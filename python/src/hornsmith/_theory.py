"""Rules about one table or several related ones."""

import json
import re
import warnings
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from ._program import HornsmithWarning, Setting, Tables, run

_QUOTED_OR_COMMENT = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|%.*""")


@dataclass(frozen=True)
class Theory:
    """A theory file's text, learned or written by hand."""

    text: str

    def __str__(self) -> str:
        return self.text

    @property
    def rules(self) -> list[str]:
        """Each clause, in order, without comments."""
        code = _QUOTED_OR_COMMENT.sub(lambda found: found[1] or "", self.text)
        return [clause.strip() for clause in re.split(r"(?<=\.)[ \t]*\n", code) if clause.strip()]

    def predict(self, tables: Tables, **settings: Setting) -> pd.DataFrame:
        """Each row of the target's table as text, in order, with `prediction`, `confidence` and `rule` added."""
        records = json.loads(run("predict", tables, {**settings, "format": "json"}, self.text))
        frame = pd.DataFrame(records, columns=None if records else ["prediction", "confidence", "rule"])
        return frame.astype({"confidence": float})

    def export(self, tables: Tables, to: Literal["prolog", "sql", "python"], **settings: Setting) -> str:
        """The theory in another language. The tables supply its keys and the kinds of its columns."""
        return run("export", tables, {**settings, "to": to}, self.text)


def learn(tables: Tables, target: str, **settings: Setting) -> Theory:
    """Learns rules for the column `target`, which is `table.column` if several tables have one of that name.

    `tables` is a DataFrame, or several by name, which are joined by the names and values of their keys.
    """
    text = run("learn", tables, {**settings, "target": target})
    if re.search(r"^% The time limit ended", text, re.MULTILINE):
        warnings.warn("the time limit ended the search; a higher `timeout` may help", HornsmithWarning, stacklevel=2)
    return Theory(text)
