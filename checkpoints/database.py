"""Connections and transactions. Whatever the database refuses becomes a one-line error."""

import hashlib
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, func, make_url, select
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from onscope.checkpoints.migrate import prepare
from onscope.errors import OnscopeError

WAIT_SECONDS = 60  # for another process's transaction
CHECKED_BYTES = 100_000_000  # a larger file would take too long to check at every start

_RESTORE = "It is damaged or not a database. Restore a backup, or give --db another file."
_ALLOW = "Make it and its folder writable, or give --db another database."
_FIXES = {  # by SQLite's primary result code
    sqlite3.SQLITE_NOTADB: _RESTORE,
    sqlite3.SQLITE_CORRUPT: _RESTORE,
    sqlite3.SQLITE_READONLY: _ALLOW,
    sqlite3.SQLITE_BUSY: "Close the program that keeps a transaction open on it.",
    sqlite3.SQLITE_FULL: "Free some disk space, then resume.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space, then resume.",
}


class Database:
    def __init__(self, db: str | Path) -> None:
        self._url = url = _parse(db)
        self.file = Path(url.database or "") if url.drivername == "sqlite" else None
        # Built from parts, since a password may also sit in the URL's query.
        self.name = str(self.file or f"PostgreSQL database {url.database or '(default)'}")
        # SQLite's writers wait for each other by sleeping; within a process a lock is quicker.
        self._turn: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()
        with self.explained():
            self.engine = _sqlite_engine(self.file) if self.file else _postgres_engine(url)

    def open(self) -> None:
        with self.writing() as connection:
            if self.file and self.file.stat().st_size <= CHECKED_BYTES:
                verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
                if verdict != "ok":
                    raise OnscopeError(f"Cannot use {self.name}: its check failed. {_RESTORE}")
            prepare(connection, self.name)
        if self.file:  # only now: this changes the file, which might have been somebody else's
            with self.explained(), self.engine.connect() as connection:
                _use_write_ahead_log(connection)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Every query inside sees the same moment."""
        begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self.explained(), self.engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def writing(self, thread: str = "", *, flush: bool = True) -> Iterator[Connection]:
        """A transaction during which nobody else writes to the thread.

        Without `flush` it survives a kill at once, and a power cut after the next flushed one.
        """
        with self._turn, self.explained(), self.engine.begin() as connection:
            if self.file:
                driver: Any = connection.connection.driver_connection  # the quickest way in
                driver.execute(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
                driver.execute("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(lock_number("write", thread))))
            yield connection

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, sqlite3.Error, OSError, UnicodeError) as error:
            cause = getattr(error, "orig", None) or error
            said = str(cause)
            for password in (self._url.password, *self._url.normalized_query.get("password", ())):
                said = said.replace(password, "***") if password else said
            usual = "Check the path given to --db." if self.file else "Check --db and the server."
            fix = _FIXES.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF, usual)
            said = said.partition("\n")[0].rstrip(".")
            raise OnscopeError(f"Cannot use {self.name}: {said}. {fix}") from None


def lock_number(purpose: str, thread: str) -> int:
    digest = hashlib.sha256(f"onscope {purpose} {thread}".encode()).digest()
    return int.from_bytes(digest[:8]) >> 1  # fits PostgreSQL's bigint


def _parse(db: str | Path) -> URL:
    # The text is never quoted back: a mistyped URL may have its password anywhere.
    unusable = OnscopeError(
        "--db is neither a file nor a usable URL. Give a path, or "
        "postgresql://user:password@host/name with any @ : / in the password percent-encoded."
    )
    text = str(db)
    if "\0" in text or "password=" in text.partition("?")[0]:
        raise unusable
    if "://" not in text and not text.startswith(("postgres:", "postgresql:")):
        path = text
    else:
        try:
            url = make_url(text)
        except (ArgumentError, ValueError):
            raise unusable from None
        backend = url.get_backend_name()
        if backend in ("postgres", "postgresql") and "@" not in f"{url.host}{url.database}":
            return url.set(drivername="postgresql+psycopg")
        if backend != "sqlite" or url.host or url.query:
            raise unusable
        path = url.database or ""
    if path.strip() in ("", ":memory:"):
        raise unusable
    return URL.create("sqlite", database=os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def _sqlite_engine(file: Path) -> Engine:
    file.parent.mkdir(parents=True, exist_ok=True)
    if not all(os.access(path, os.W_OK) for path in (file, file.parent) if path.exists()):
        raise OnscopeError(f"Cannot use {file}: it is read-only. {_ALLOW}")

    def connect() -> sqlite3.Connection:
        # isolation_level=None leaves BEGIN to us, so that a transaction covers reads and DDL too.
        connection = sqlite3.connect(
            file, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA page_size = 8192")  # checkpoint rows leave less of it empty
        return connection

    url = URL.create("sqlite", database=str(file))
    # Reusing the latest connection keeps SQLite's page cache warm.
    return create_engine(url, creator=connect, max_overflow=-1, pool_use_lifo=True)


def _postgres_engine(url: URL) -> Engine:
    url = url.update_query_dict({"connect_timeout": url.query.get("connect_timeout", "10")})
    try:
        return create_engine(url, pool_pre_ping=True, max_overflow=-1, client_encoding="utf8")
    except ImportError:
        raise OnscopeError(
            "PostgreSQL needs a driver. Install the `postgres` extra: uv sync --extra postgres"
        ) from None


def _use_write_ahead_log(connection: Connection) -> None:
    """Lets readers and a writer work at once. SQLite does not wait its turn for this switch."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except SQLAlchemyError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
