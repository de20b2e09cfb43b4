"""Reading checkpoints back, and erasing them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import Checkpoint, CheckpointTuple, writes_sort_key
from sqlalchemy import ColumnElement, Connection, RowMapping, bindparam, select

from onscope.checkpoints.blobs import Reader, unreachable
from onscope.checkpoints.codec import decode
from onscope.checkpoints.database import Database
from onscope.checkpoints.tables import blobs, checkpoints, writes
from onscope.errors import OnscopeError


def address(thread: str, namespace: str, checkpoint: str) -> RunnableConfig:
    place = {"thread_id": thread, "checkpoint_ns": namespace, "checkpoint_id": checkpoint}
    return {"configurable": place}


def read(
    database: Database,
    conditions: Sequence[ColumnElement[bool]],
    wanted: dict[str, Any],
    limit: int | None,
) -> Iterator[CheckpointTuple]:
    """The checkpoints whose metadata has the `wanted` values, newest first."""
    query = select(checkpoints).where(*conditions).order_by(checkpoints.c.id.desc())
    try:
        # All rows are fetched first: the caller may write, or never finish, while it iterates.
        with database.reading() as connection:
            found = connection.execute(query if wanted else query.limit(limit)).mappings().all()
            rows = [row for row in found if _matches(row, wanted)][:limit]
            readers = {t: Reader(_blobs_of(connection, t)) for t in {row["thread"] for row in rows}}
            pending = _writes_of(connection, rows)
        for row in rows:
            own = pending[row["thread"], row["namespace"], row["id"]]
            yield _checkpoint(row, own, readers[row["thread"]])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = f"{type(error).__name__}: {error}".splitlines()[0][:200]
        raise OnscopeError(
            f"A checkpoint in {database.name} is damaged or does not fit the state ({cause}). "
            "Give new fields a default, restore a backup, or start another thread."
        ) from error


def _matches(row: RowMapping, wanted: dict[str, Any]) -> bool:
    metadata = decode(json.loads(row["metadata"])) if wanted else {}
    return all(metadata.get(name) == value for name, value in wanted.items())


def _blobs_of(connection: Connection, thread: str) -> dict[str, str]:
    query = select(blobs.c.key, blobs.c.value).where(blobs.c.thread == thread)
    return {row[0]: row[1] for row in connection.execute(query)}


def _writes_of(
    connection: Connection, rows: list[RowMapping]
) -> dict[tuple[str, str, str], list[RowMapping]]:
    """`rows` come newest first."""
    grouped = defaultdict(list)
    for thread, namespace in {(row["thread"], row["namespace"]) for row in rows}:
        newest, oldest = rows[0]["id"], rows[-1]["id"]
        query = select(writes).filter_by(thread=thread, namespace=namespace)
        query = query.where(writes.c.checkpoint >= oldest, writes.c.checkpoint <= newest)
        for write in connection.execute(query).mappings():
            grouped[thread, namespace, write["checkpoint"]].append(write)
    return grouped


def _checkpoint(row: RowMapping, pending: list[RowMapping], reader: Reader) -> CheckpointTuple:
    channels = json.loads(row["channels"])
    checkpoint = decode(json.loads(row["header"])) | {
        "id": row["id"],
        "channel_versions": {name: slot[0] for name, slot in channels.items()},
        "channel_values": {
            name: reader.get(slot[1]) for name, slot in channels.items() if slot[1:]
        },
    }
    pending.sort(key=lambda w: writes_sort_key(w["task_path"], w["task"], w["position"]))
    return CheckpointTuple(
        config=address(row["thread"], row["namespace"], row["id"]),
        checkpoint=cast(Checkpoint, checkpoint),
        metadata=decode(json.loads(row["metadata"])),
        parent_config=row["parent"] and address(row["thread"], row["namespace"], row["parent"]),
        pending_writes=[(w["task"], w["channel"], reader.get(w["key"])) for w in pending],
    )


def erase(connection: Connection, thread: str, doomed: Sequence[tuple[str, str]]) -> None:
    """Removes checkpoints, given as (namespace, id), and the values that only they used."""
    if not doomed:
        return
    places = [{"space": namespace, "place": checkpoint} for namespace, checkpoint in doomed]
    for table, column in ((checkpoints, checkpoints.c.id), (writes, writes.c.checkpoint)):
        statement = table.delete().filter_by(thread=thread, namespace=bindparam("space"))
        connection.execute(statement.where(column == bindparam("place")), places)
    roots = [
        *connection.scalars(select(checkpoints.c.channels).filter_by(thread=thread)),
        *connection.scalars(select(writes.c.key).filter_by(thread=thread)),
    ]
    if unused := unreachable(_blobs_of(connection, thread), roots):
        statement = blobs.delete().filter_by(thread=thread, key=bindparam("unused"))
        connection.execute(statement, [{"unused": key} for key in unused])
