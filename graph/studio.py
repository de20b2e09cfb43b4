"""The graph as `langgraph dev` and Aegra serve it. The server brings the checkpointer."""

import atexit
import logging
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from langchain_core.messages import AnyMessage
from langgraph.graph import StateGraph, add_messages
from pydantic import BaseModel, Field

from onscope.context import Context, open_model, open_toolbox
from onscope.graph import TOOLS, build_graph
from onscope.llm import Model
from onscope.settings import Settings, load_settings
from onscope.state import State
from onscope.tools.toolbox import Toolbox

notify = logging.getLogger("onscope").warning
_starting = threading.Lock()


@dataclass
class Chat:
    """A run's input. The rest of the state is the graph's own."""

    messages: Annotated[list[AnyMessage], add_messages]


class RunSettings(BaseModel):
    """What a client may set. The workspace and the server come from ONSCOPE_* variables."""

    read_only: bool = Field(default=False, description="Change nothing.")
    confirm: bool = Field(default=False, description="Ask before every change.")
    max_steps: int | None = Field(default=None, ge=1, le=100_000, description="Stop after these.")


def _context(given: RunSettings | None) -> Context:
    with _starting:
        settings, model, toolbox = _shared()
    # Leaving the defaults out means that a client cannot undo the server's read_only or confirm.
    chosen = given.model_dump(exclude_defaults=True) if given else {}
    return Context(model, toolbox, settings.model_copy(update=chosen))


@cache
def _shared() -> tuple[Settings, Model, Toolbox]:
    """The model starts with the first run, and stops with the server."""
    settings, stack = load_settings({}, notify), ExitStack()
    atexit.register(stack.close)
    toolbox = stack.enter_context(open_toolbox(Toolbox(TOOLS), settings))
    return settings, stack.enter_context(open_model(settings, notify)), toolbox


builder: StateGraph[State, Any, Any] = build_graph(RunSettings, _context)
builder.input_schema, builder.schemas[Chat] = Chat, {"messages": builder.channels["messages"]}
graph = builder.compile(name="onscope").with_config(recursion_limit=2_000_000)
