"""Runs one SELECT: read-only, bounded, and failing where SQLite would quietly give nonsense."""

import re
import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from onscope.errors import ToolError
from onscope.tools.data.database import add_table, connect, tables_in
from onscope.tools.data.delimited import table_name
from onscope.tools.data.table import DELIMITED, Cell, Table, identifier, is_table
from onscope.tools.workspace import Workspace
from onscope.words import clip

QUERY_SECONDS = 20.0
MOST_ROWS = 10_000
LONGEST_CELL = 500  # characters that are kept of one
LIMITS = {sqlite3.SQLITE_LIMIT_LENGTH: 1_000_000, sqlite3.SQLITE_LIMIT_SQL_LENGTH: 10_000}
READING = (
    sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE,
)  # fmt: skip
TOKEN = re.compile(
    r"""'(?:[^']|'')*'|`[^`]*`|\[[^\]]*\]|--.*|/\*[\s\S]*?\*/
      | (?:=|<>|\bLIKE)\s*"[^"]*"(?!\.) | \bIN\s*\((?:\s*"[^"]*",?)+\)   # text, in the wrong quotes
      | "(?P<name>(?:[^"]|"")*)" | (?P<division>/)""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Rows:
    names: list[str]
    rows: list[tuple[Cell, ...]]  # one more than MOST_ROWS if there are more
    notes: list[str]


def select(workspace: Workspace, path: str, sql: str) -> Rows:
    """The query may also name the workspace's other delimited files, as tables."""
    file = workspace.file(path)
    if not is_table(path):
        raise ToolError(f"{path} is not a table. Give a .csv, .tsv or SQLite file.")
    watch = _Watch(tables_in(file))
    with closing(connect(file)) as connection:
        for other in _other_tables(workspace, path, sql, watch.tables):
            watch.tables.append(add_table(connection, workspace.file(other)))
        watch.fence(connection)
        try:
            cursor = connection.execute(TOKEN.sub(_stricter, sql))
            rows = [tuple(map(_kept, row)) for row in islice(cursor, MOST_ROWS + 1)]
        except sqlite3.Error as error:
            raise ToolError(watch.problem or _advice(error, watch.tables)) from error
        if cursor.description is None:
            raise ToolError("The query is empty. Give a SELECT.")
        names = [each[0].replace("`", "").replace(" * 1.0 /", "/") for each in cursor.description]
    return Rows(names, rows, list(watch.notes))


def _stricter(token: re.Match[str]) -> str:
    """SQLite takes a misspelt "name" for a piece of text, and makes 7 / 2 come to 3."""
    if token["name"] is not None:
        return "`" + token["name"].replace('""', '"').replace("`", "``") + "`"
    return " * 1.0 /" if token["division"] else token[0]


@dataclass
class _Watch:
    """SQLite drops the exceptions of its callbacks, so their reasons are kept here."""

    tables: list[Table]
    problem: str = ""
    notes: dict[str, None] = field(default_factory=dict)

    def fence(self, connection: sqlite3.Connection) -> None:
        deadline = time.monotonic() + QUERY_SECONDS
        for limit, value in LIMITS.items():
            connection.setlimit(limit, value)
        connection.set_authorizer(self._authorize)
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        adders: dict[str, Any] = {"sum": lambda: _Sum(self), "avg": lambda: _Average(self)}
        for name, adder in adders.items():
            connection.create_window_function(name, 1, adder)

    def _authorize(self, action: int, name: str | None, part: str | None, *_: object) -> int:
        if action not in READING:
            self.problem = "The tables are read-only. Give one SELECT."
        for table in self.tables if action == sqlite3.SQLITE_READ else []:
            if table.name.lower() == str(name).lower():
                used = [column for column in table.columns if column.name == part]
                self.notes |= dict.fromkeys([*table.notes, *(c.note for c in used if c.note)])
                self.problem = self.problem or "".join(column.problem for column in used)
        return sqlite3.SQLITE_DENY if self.problem else sqlite3.SQLITE_OK


class _Sum:
    """Exact for money. SQLite's own would count text as zero."""

    def __init__(self, watch: _Watch) -> None:
        self.watch, self.total, self.count = watch, Decimal(), 0

    def step(self, value: Cell, direction: int = 1) -> None:
        if value is None or value == "":
            return
        try:
            self.total += direction * Decimal(str(value))
        except ArithmeticError:
            why = next(iter(self.watch.notes), "Use a number column, or COUNT(*) to count rows.")
            self.watch.problem = f"{clip(str(value), 40)!r} cannot be added up. {why}"
            raise
        self.count += direction

    def inverse(self, value: Cell) -> None:
        self.step(value, -1)

    def value(self) -> Cell:
        is_whole = self.total == self.total.to_integral_value() and abs(self.total) < 2**63
        return None if not self.count else int(self.total) if is_whole else float(self.total)

    def finalize(self) -> Cell:
        return self.value()


class _Average(_Sum):
    def value(self) -> Cell:
        return float(self.total / self.count) if self.count else None


def _other_tables(workspace: Workspace, path: str, sql: str, known: list[Table]) -> list[str]:
    named = {name.lower() for name in re.findall(r"(?:from|join|,)\s*[\"`]?(\w+)", sql, re.I)}
    named -= {table.name.lower() for table in known}
    named -= {column.name.lower() for table in known for column in table.columns}
    files = (
        [file for file in workspace.files() if file.lower().endswith(DELIMITED)] if named else []
    )
    found = []
    for name in sorted(named):
        fitting = [file for file in files if table_name(file).lower() == name]
        beside = [f for f in fitting if PurePosixPath(f).parent == PurePosixPath(path).parent]
        found += fitting if len(fitting) == 1 else beside[:1]
    return found


def _advice(error: sqlite3.Error, tables: list[Table]) -> str:
    if str(error) == "interrupted":
        return f"The query was stopped after {QUERY_SECONDS:g} seconds. Give a simpler one."
    if "no such table" in str(error):
        return f"{error}. Use FROM {' or '.join(identifier(t.name) for t in tables[:20])}."
    if "no such column" in str(error):
        names = dict.fromkeys(identifier(c.name) for table in tables for c in table.columns)
        return f"{error}. Use one of: {clip(', '.join(names), 400)}."
    return f"{str(error).rstrip('.')}. Give one SELECT in SQLite's dialect."


def _kept(value: Cell | bytes) -> Cell:
    if isinstance(value, bytes):
        return f"({len(value)} bytes)"
    return clip(value, LONGEST_CELL) if isinstance(value, str) else value
