"""The saver for `langgraph dev` and other Agent Protocol servers. langgraph.json names it."""

import os
from asyncio import to_thread
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from onscope.checkpoints import Saver, open_saver


@asynccontextmanager
async def make() -> AsyncIterator[Saver]:
    workspace = Path(os.environ.get("ONSCOPE_WORKSPACE") or ".")
    db = os.environ.get("ONSCOPE_DB") or workspace / ".onscope" / "checkpoints.sqlite"
    # The server raises on any blocking call in its event loop.
    stack = ExitStack()
    try:
        yield await to_thread(lambda: stack.enter_context(open_saver(db)))
    finally:
        await to_thread(stack.close)
