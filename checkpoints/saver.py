"""LangGraph's saver interface, plus listing threads and holding one."""

import builtins
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    get_checkpoint_id,
)
from sqlalchemy import literal, select, text

from onscope.checkpoints import history, holds, tables
from onscope.checkpoints.codec import decode
from onscope.checkpoints.database import Database
from onscope.checkpoints.recorder import Recorder
from onscope.checkpoints.redact import safe_metadata
from onscope.checkpoints.threaded import ThreadedSaver
from onscope.checkpoints.views import ThreadInfo
from onscope.errors import OnscopeError

MAX_THREAD_ID = 256  # characters
_THREAD_TABLES = (tables.checkpoints, tables.writes, tables.blobs)
_column = tables.checkpoints.c


@contextmanager
def open_saver(db: str | Path, kind: type["Saver"] | None = None) -> Iterator["Saver"]:
    """`db` is a SQLite file, made if it is missing, or a postgresql:// URL."""
    database = Database(db)
    try:
        database.open()
        yield (kind or Saver)(database)
    finally:
        database.engine.dispose()


class Saver(ThreadedSaver):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._recorder = Recorder(database)
        self._held: set[str] = set()

    def threads(self) -> builtins.list[ThreadInfo]:
        """Newest first."""
        query = text("SELECT thread, goal, status, updated FROM threads")
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        found = [ThreadInfo(r.thread, r.goal, r.status, datetime.fromisoformat(r[3])) for r in rows]
        return sorted(found, key=lambda thread: thread.updated, reverse=True)

    @contextmanager
    def hold(self, thread: str) -> Iterator[None]:
        """Keeps other runs off the thread. Raises OnscopeError at once if one has it."""
        thread = _checked(thread)
        with holds.hold(self._database, thread):
            self._held.add(thread)
            try:
                yield
            finally:
                self._held.discard(thread)

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        thread, namespace = _place(config)
        parent, safe = get_checkpoint_id(config), safe_metadata(config, metadata)
        self._recorder.save_checkpoint(thread, namespace, parent, checkpoint, safe, new_versions)
        return history.address(thread, namespace, checkpoint["id"])

    def put_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        thread, namespace = _place(config)
        task = {"thread": thread, "namespace": namespace, "task": task_id, "task_path": task_path}
        checkpoint = str(config["configurable"]["checkpoint_id"])
        self._recorder.save_writes(task | {"checkpoint": checkpoint}, writes)

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        exact = history.address(*_place(config), get_checkpoint_id(config) or "")
        return next(self.list(exact, limit=1), None)

    def list(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> Iterator[CheckpointTuple]:
        given = config.get("configurable", {}) if config else {}
        conditions = []
        if "thread_id" in given:
            conditions.append(_column.thread == _checked(given["thread_id"]))
        if given.get("checkpoint_ns") is not None:
            conditions.append(_column.namespace == given["checkpoint_ns"])
        if given.get("checkpoint_id"):
            conditions.append(_column.id == str(given["checkpoint_id"]))
        if before and (newest := get_checkpoint_id(before)):
            conditions.append(_column.id < str(newest))
        return history.read(self._database, conditions, filter or {}, limit)

    def delete_thread(self, thread_id: str) -> None:
        thread = _checked(thread_id)
        with self._idle(thread), self._database.writing(thread) as connection:
            for table in _THREAD_TABLES:
                connection.execute(table.delete().filter_by(thread=thread))

    def prune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        if strategy not in ("keep_latest", "delete"):
            raise OnscopeError(f"{strategy!r} is no way to prune. Use 'keep_latest' or 'delete'.")
        for thread in map(_checked, [thread_ids] if isinstance(thread_ids, str) else thread_ids):
            if strategy == "delete":
                self.delete_thread(thread)
                continue
            query = select(_column.namespace, _column.id).filter_by(thread=thread)
            with self._idle(thread), self._database.writing(thread) as connection:
                places = sorted((row[0], row[1]) for row in connection.execute(query))
                latest = dict(places)
                history.erase(connection, thread, [p for p in places if p[1] != latest[p[0]]])

    def shrink(self) -> None:
        """Gives the space of erased threads back to the disk. PostgreSQL sees to that itself."""
        if self._database.file:
            with self._database.explained(), self._database.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM")

    def delete_for_runs(self, run_ids: Sequence[str]) -> None:
        runs, doomed = set(map(str, run_ids)), defaultdict(list)
        query = select(_column.thread, _column.namespace, _column.id, _column.metadata)
        with self._database.reading() as connection:
            for row in connection.execute(query):
                if str(decode(json.loads(row.metadata)).get("run_id")) in runs:
                    doomed[row.thread].append((row.namespace, row.id))
        for thread, places in doomed.items():
            with self._idle(thread), self._database.writing(thread) as connection:
                history.erase(connection, thread, places)

    def copy_thread(self, source_thread_id: str, target_thread_id: str) -> None:
        source, target = _checked(source_thread_id), _checked(target_thread_id)
        with self._database.writing(source) as connection:
            if connection.scalar(select(_column.id).filter_by(thread=target).limit(1)):
                raise OnscopeError(f"Thread {target} exists already. Copy to a new id.")
            for table in _THREAD_TABLES:
                columns = [literal(target) if c.name == "thread" else c for c in table.columns]
                rows = select(*columns).where(table.c.thread == source)
                connection.execute(table.insert().from_select(table.columns.keys(), rows))

    def _idle(self, thread: str) -> AbstractContextManager[None]:
        """Refuses to erase a thread under somebody else's run."""
        return nullcontext() if thread in self._held else self.hold(thread)


def _place(config: RunnableConfig) -> tuple[str, str]:
    given = config.get("configurable", {})
    return _checked(given.get("thread_id", "")), given.get("checkpoint_ns") or ""


def _checked(thread_id: object) -> str:
    thread = str(thread_id)
    if not 0 < len(thread) <= MAX_THREAD_ID or not thread.replace("\u3000", " ").isprintable():
        raise OnscopeError(
            f"{thread[:40]!r} cannot name a thread. Use 1 to {MAX_THREAD_ID} printable characters."
        )
    return thread
