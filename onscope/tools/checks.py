"""The user's own checks, as a tool that only code calls."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from onscope.errors import ToolError
from onscope.tools.command import run_watched
from onscope.tools.tool import Output, Tool
from onscope.tools.workspace import Workspace

CHECK = "check"
# It may take the workspace's path. True or None passes; False, a message or an exception fails.
CheckFunction = Callable[..., bool | str | None]


def check_tool(functions: Mapping[str, CheckFunction]) -> Tool:
    def run(args: dict[str, Any], workspace: Workspace, _: object) -> Output:
        if "command" in args:
            return run_watched(args["command"], workspace)
        if not (function := functions.get(args["function"])):
            raise ToolError(f"The check {args['function']} was not given to this Agent.")
        verdict = function(workspace.root) if inspect.signature(function).parameters else function()
        if isinstance(verdict, str) and verdict:
            return Output(verdict, ok=False)
        passed = verdict in (None, "") or bool(verdict)
        return Output("passed" if passed else f"{args['function']} failed", ok=passed)

    return Tool(CHECK, "Run one of the user's checks.", {"properties": {}}, run)
