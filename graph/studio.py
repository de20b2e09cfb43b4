"""The graph as `langgraph dev` serves it. The server brings the checkpointer: see langgraph.json."""

import atexit
import logging
import threading
from contextlib import ExitStack
from functools import cache

from pydantic import BaseModel

from onscope.context import Context, open_model, open_toolbox
from onscope.graph import TOOLS, build_graph
from onscope.llm import Model
from onscope.settings import Settings, load_settings
from onscope.tools.toolbox import Toolbox

notify = logging.getLogger("onscope").warning
_starting = threading.Lock()


class RunSettings(BaseModel):
    """What a client may set. The workspace and the server come from ONSCOPE_* variables."""

    read_only: bool = False
    confirm: bool = False
    max_steps: int | None = None


def _context(given: RunSettings | None) -> Context:
    with _starting:
        settings, model, toolbox = _shared()
    chosen = given.model_dump(exclude_defaults=True) if given else {}
    return Context(model, toolbox, settings.model_copy(update=chosen))


@cache
def _shared() -> tuple[Settings, Model, Toolbox]:
    """The model starts with the first run, and stops with the server."""
    settings, stack = load_settings({}, notify), ExitStack()
    atexit.register(stack.close)
    toolbox = stack.enter_context(open_toolbox(Toolbox(TOOLS), settings))
    return settings, stack.enter_context(open_model(settings, notify)), toolbox


graph = build_graph(RunSettings, _context).compile().with_config(recursion_limit=100_000)
