"""Writing checkpoints. It runs after every node, so it encodes only what has changed."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from langgraph.checkpoint.base import WRITES_IDX_MAP, ChannelVersions, Checkpoint
from sqlalchemy import Connection, Table, TextClause, bindparam, select, text

from onscope.checkpoints.blobs import Chain, Writer, to_json
from onscope.checkpoints.codec import encode
from onscope.checkpoints.database import Database
from onscope.checkpoints.redact import safe_error
from onscope.checkpoints.tables import blobs, checkpoints, writes

REMEMBERED_THREADS = 64  # a forgotten one costs one slower save, and no extra bytes
_TRIGGER = "branch:to:"  # LangGraph's prefix for the channel that starts a node
_NOT_IN_HEADER = ("id", "channel_values", "channel_versions")


def _insert(table: Table, *, replace: bool = False) -> TextClause:
    """SQLite and PostgreSQL spell this alike, though SQLAlchemy has a builder for each."""
    names = table.columns.keys()
    keys = table.primary_key.columns.keys()
    updates = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    return text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(keys)}) DO {f'UPDATE SET {updates}' if replace else 'NOTHING'}"
    )


_ADD_BLOB, _ADD_WRITE = _insert(blobs), _insert(writes)
_SET_CHECKPOINT, _SET_WRITE = _insert(checkpoints, replace=True), _insert(writes, replace=True)
_FIND = select(checkpoints.c.id).filter_by(
    thread=bindparam("thread"), namespace=bindparam("namespace"), id=bindparam("parent")
)


@dataclass
class _Saved:
    """What is known to be in the database for as long as this checkpoint is."""

    id: str | None = None
    channels: dict[str, list[Any]] = field(default_factory=dict)
    lists: dict[str, Chain] = field(default_factory=dict)


class Recorder:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last: dict[tuple[str, str], _Saved] = {}
        self._last_lock = threading.Lock()

    def save_checkpoint(
        self,
        thread: str,
        namespace: str,
        parent: str | None,
        checkpoint: Checkpoint,
        metadata: dict[str, Any],
        changed: ChannelVersions,
    ) -> None:
        values = checkpoint["channel_values"]
        starting = [n for n in values if n.startswith(_TRIGGER) or n == "__start__"]
        header = {name: item for name, item in checkpoint.items() if name not in _NOT_IN_HEADER}
        place = {"thread": thread, "namespace": namespace, "parent": parent}
        row = place | {
            "id": checkpoint["id"],
            "next": ",".join(name.removeprefix(_TRIGGER) for name in starting) or None,
            "header": to_json(encode(header)),
            "metadata": to_json(encode(metadata)),
        }
        with self._database.writing(thread) as connection:
            last = self._last.get((thread, namespace), _Saved())
            if last.id != parent or not connection.scalar(_FIND, place):  # a fork, or pruned
                last = _Saved()
            writer = Writer()
            saved = _add_channels(writer, checkpoint, changed, last)
            _insert_blobs(connection, thread, writer)
            connection.execute(_SET_CHECKPOINT, row | {"channels": to_json(saved.channels)})
        with self._last_lock:
            self._last.pop((thread, namespace), None)
            self._last[thread, namespace] = saved
            if len(self._last) > REMEMBERED_THREADS:
                del self._last[next(iter(self._last))]

    def save_writes(self, task: dict[str, str], values: Sequence[tuple[str, Any]]) -> None:
        writer = Writer()
        rows: dict[TextClause, list[dict[str, Any]]] = {}
        for position, (channel, value) in enumerate(values):
            key = writer.add(safe_error(value) if isinstance(value, BaseException) else value)
            # A task's latest error, interrupt or answer counts; its other writes are final.
            statement = _SET_WRITE if channel in WRITES_IDX_MAP else _ADD_WRITE
            row = {"position": WRITES_IDX_MAP.get(channel, position), "channel": channel}
            rows.setdefault(statement, []).append({**task, **row, "key": key})
        # A checkpoint follows ordinary writes, and flushes them with itself.
        with self._database.writing(task["thread"], flush=_SET_WRITE in rows) as connection:
            _insert_blobs(connection, task["thread"], writer)
            for statement, batch in rows.items():
                connection.execute(statement, batch)


def _add_channels(
    writer: Writer, checkpoint: Checkpoint, changed: ChannelVersions, last: _Saved
) -> _Saved:
    saved = _Saved(checkpoint["id"])
    values = checkpoint["channel_values"]
    for name, version in checkpoint["channel_versions"].items():
        before = last.channels.get(name, [])
        if name not in values:
            saved.channels[name] = [version]
        elif name not in changed and len(before) == 2 and before[0] == version:
            saved.channels[name] = before
            if name in last.lists:
                saved.lists[name] = last.lists[name]
        elif type(values[name]) is list and values[name]:
            saved.lists[name] = chain = writer.add_list(values[name], last.lists.get(name))
            saved.channels[name] = [version, chain.links[-1]]
        else:
            saved.channels[name] = [version, writer.add(values[name])]
    return saved


def _insert_blobs(connection: Connection, thread: str, writer: Writer) -> None:
    if rows := [{"thread": thread, "key": k, "value": value} for k, value in writer.rows.items()]:
        connection.execute(_ADD_BLOB, rows)
