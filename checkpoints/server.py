"""The saver for `langgraph dev` and `onscope studio`. langgraph.json names it."""

import os
from asyncio import to_thread
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)

from onscope.checkpoints import Saver, open_saver


class ServerSaver(Saver):
    """The server numbers a channel's versions with text, whatever its saver does.

    They are stored as plain numbers, so that it and the command line can share a thread.
    """

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        return super().put(config, _renumbered(checkpoint, _as_number), metadata, new_versions)

    def list(self, config: RunnableConfig | None, **options: Any) -> Iterator[CheckpointTuple]:
        for found in super().list(config, **options):
            yield found._replace(checkpoint=_renumbered(found.checkpoint, _as_text))

    def get_next_version(self, current: Any, channel: None) -> Any:
        return _as_text(_as_number(current or 0) + 1)


def _as_number(version: object) -> int:
    return int(str(version).partition(".")[0])


def _as_text(version: object) -> str:
    return f"{_as_number(version):032}.0"


def _renumbered(checkpoint: Checkpoint, convert: Callable[[object], str | int]) -> Checkpoint:
    def each(versions: ChannelVersions) -> ChannelVersions:
        return {channel: convert(version) for channel, version in versions.items()}

    seen = {node: each(versions) for node, versions in checkpoint["versions_seen"].items()}
    versions = each(checkpoint["channel_versions"])
    return {**checkpoint, "channel_versions": versions, "versions_seen": seen}


@asynccontextmanager
async def make() -> AsyncIterator[Saver]:
    # The server raises on any blocking call in its event loop.
    stack = ExitStack()
    try:
        yield await to_thread(lambda: stack.enter_context(open_saver(_database(), ServerSaver)))
    finally:
        await to_thread(stack.close)


def _database() -> str | Path:
    if db := os.environ.get("ONSCOPE_DB"):
        return db
    folder = Path(os.environ.get("ONSCOPE_WORKSPACE") or ".").expanduser() / ".onscope"
    folder.mkdir(parents=True, exist_ok=True)
    if not os.path.lexists(ignore := folder / ".gitignore"):
        ignore.write_text("*\n")
    return folder / "checkpoints.sqlite"
