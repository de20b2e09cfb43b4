"""A LangGraph agent that keeps a small local model on its task."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from onscope.agent import Agent
    from onscope.errors import OnscopeError, ToolError
    from onscope.result import Result
    from onscope.tools.tool import tool

__all__ = ["Agent", "OnscopeError", "Result", "ToolError", "tool"]

_HOMES = {
    "Agent": "agent",
    "OnscopeError": "errors",
    "Result": "result",
    "ToolError": "errors",
    "tool": "tools.tool",
}


def __getattr__(name: str) -> Any:
    """LangGraph takes seconds to import, and `onscope --help` should not wait for it."""
    if name not in _HOMES:
        raise AttributeError(f"module 'onscope' has no attribute {name!r}")
    return getattr(import_module(f"onscope.{_HOMES[name]}"), name)
