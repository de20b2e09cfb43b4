"""The user's own checks, as a tool that only code calls."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from onscope.errors import ToolError
from onscope.tools.command import run_watched
from onscope.tools.tool import Output, Tool
from onscope.tools.workspace import Workspace

CHECK = "check"
# It may take the workspace's path. It returns True or None to pass, or else what is wrong.
CheckFunction = Callable[..., bool | str | list[str] | None]


def check_tool(functions: Mapping[str, CheckFunction]) -> Tool:
    def run(args: dict[str, Any], workspace: Workspace, _: object) -> Output:
        if "command" in args:
            return run_watched(args["command"], workspace)
        if not (function := functions.get(args["function"])):
            raise ToolError(f"The check {args['function']} was not given to this Agent.")
        verdict = function(workspace.root) if inspect.signature(function).parameters else function()
        fault = _fault(verdict, args["function"])
        return Output(fault or "passed", ok=not fault)

    return Tool(CHECK, "Run one of the user's checks.", {"properties": {}}, run)


def _fault(verdict: object, name: str) -> str:
    """A number is no verdict: 1 may mean true, or be an exit code."""
    if verdict is None:
        return ""
    if isinstance(verdict, bool | np.bool_):
        return "" if verdict else f"{name} failed"
    if isinstance(verdict, str | list):
        return verdict if isinstance(verdict, str) else "\n".join(map(str, verdict))
    return f"{name} returned {verdict!r}; a check returns True or None to pass"
