"""What is known about a table, whichever kind of file it came from."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from onscope.words import clip

DELIMITED = (".csv", ".tsv")
DATABASES = (".db", ".sqlite", ".sqlite3")
KEPT_VALUES = 2000  # different ones per column, for telling which a request names
SHOWN_VALUES = 4

Cell = str | int | float | None


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["number", "date", "text"]
    values: tuple[Cell, ...] = ()
    problem: str = ""  # why it cannot be read; a query that uses it fails with this
    note: str = ""  # told along with the result of a query that uses it


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    rows: int | None = None  # unknown for a database, where counting can be slow
    notes: tuple[str, ...] = ()

    def describe(self) -> str:
        size = "" if self.rows is None else f", {self.rows} row{'s' * (self.rows != 1)}"
        lines = [f"Table {identifier(self.name)}{size}. Columns:"]
        for column in self.columns:
            shown = column.values[: SHOWN_VALUES if column.kind == "text" else 2]
            examples = [literal(clip(v, 30) if isinstance(v, str) else v) for v in shown]
            more = ", ..." * (len(column.values) > len(shown))
            about = column.problem or ", ".join(examples) + more
            lines.append(f"- {identifier(column.name)} ({column.kind}): {about}")
        return "\n".join([*lines, *self.notes])


def is_table(path: str) -> bool:
    return path.lower().endswith(DELIMITED + DATABASES)


def literal(value: Cell) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)


@lru_cache(maxsize=4096)
def identifier(name: str) -> str:
    """The name as SQL needs it. It is quoted only if it must be, since small models copy it."""
    if re.fullmatch(r"[^\W\d]\w*", name):
        with closing(sqlite3.connect(":memory:")) as connection:
            try:  # SQLite knows which of its keywords can serve as a name
                probe = f"SELECT {name} FROM (SELECT 7 AS {name})"
                if connection.execute(probe).fetchone() == (7,):
                    return name
            except sqlite3.Error:
                pass
    return '"' + name.replace('"', '""') + '"'
