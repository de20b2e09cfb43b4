"""Opens a table file as an SQLite connection, and says which tables it holds."""

import re
import sqlite3
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from onscope.errors import ToolError
from onscope.tools.data.delimited import read_delimited
from onscope.tools.data.table import DATABASES, KEPT_VALUES, Cell, Column, Table, identifier

MOST_TABLES = 200
SAMPLED_ROWS = 2000
# Text matches in either case, as it does in a spreadsheet's filter.
DECLARED = {"number": "NUMERIC", "date": "TEXT", "text": "TEXT COLLATE NOCASE"}

Stamp = tuple[int, int, int]  # changes when the file does


def tables_in(file: Path) -> list[Table]:
    if _is_database(file):
        with closing(connect(file)) as connection:
            return _database_tables(connection, file)
    return [_described(file, _stamp(file))]


def connect(file: Path) -> sqlite3.Connection:
    """A database is opened read-only. A delimited file is copied into memory."""
    if not _is_database(file):
        connection = sqlite3.connect(":memory:")
        add_table(connection, file)
        return connection
    # To read a database in WAL mode SQLite makes two files beside it, unless it is told not to.
    is_in_use = any(Path(f"{file}-{ending}").exists() for ending in ("wal", "journal"))
    connection = sqlite3.connect(
        f"{file.as_uri()}?mode=ro&immutable={int(not is_in_use)}", uri=True
    )
    connection.text_factory = lambda data: data.decode(errors="replace")
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def add_table(connection: sqlite3.Connection, file: Path) -> Table:
    table, rows = _parsed(file, _stamp(file))
    columns = ", ".join(f"{identifier(c.name)} {DECLARED[c.kind]}" for c in table.columns)
    name, marks = identifier(table.name), ", ".join("?" * len(table.columns))
    connection.execute(f"CREATE TEMP TABLE {name} ({columns})")
    connection.executemany(f"INSERT INTO temp.{name} VALUES ({marks})", rows)
    return table


def _is_database(file: Path) -> bool:
    return file.suffix.lower() in DATABASES


def _stamp(file: Path) -> Stamp:
    stat = file.stat()
    return stat.st_ino, stat.st_ctime_ns, stat.st_size


@lru_cache(maxsize=2)
def _parsed(file: Path, _: Stamp) -> tuple[Table, list[tuple[Cell, ...]]]:
    return read_delimited(file)


@lru_cache(maxsize=64)
def _described(file: Path, stamp: Stamp) -> Table:
    return _parsed(file, stamp)[0]


def _database_tables(connection: sqlite3.Connection, file: Path) -> list[Table]:
    listing = (
        "SELECT name, type = 'table' AND rootpage FROM sqlite_master "
        "WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite!_%' ESCAPE '!' LIMIT ?"
    )
    try:
        found = connection.execute(listing, [MOST_TABLES]).fetchall()
    except sqlite3.Error as error:
        raise ToolError(f"{file.name} cannot be read as an SQLite file: {error}.") from error
    tables = []
    for name, is_stored in found:
        try:  # a view may take any time to compute, so it gives its names but no values
            tables.append(_database_table(connection, name, SAMPLED_ROWS if is_stored else 0))
        except sqlite3.Error:
            continue  # it needs an extension
    if not tables:
        raise ToolError(f"{file.name} holds no table.")
    return tables


def _database_table(connection: sqlite3.Connection, name: str, sampled: int) -> Table:
    columns = []
    for (column,) in connection.execute("SELECT name FROM pragma_table_info(?)", [name]).fetchall():
        sample = f"SELECT {identifier(column)} AS v FROM {identifier(name)} LIMIT {sampled}"
        short = f"SELECT DISTINCT v FROM ({sample}) WHERE typeof(v) <> 'blob' AND length(v) < 200"
        values = tuple(value for (value,) in connection.execute(short))[:KEPT_VALUES]
        if values and not any(isinstance(value, str) for value in values):
            columns.append(Column(column, "number", values))
        elif values and all(re.match(r"\d{4}-\d\d-\d\d", str(value)) for value in values):
            columns.append(Column(column, "date", values))
        else:
            columns.append(Column(column, "text", values))
    return Table(name, tuple(columns))
