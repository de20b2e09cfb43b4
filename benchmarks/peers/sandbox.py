"""A Python session under bubblewrap: no network, and nothing writable but the workspace."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from onscope.errors import OnscopeError, ToolError
from onscope.tools.python import _python_places, has_sandbox
from onscope.tools.workspace import Workspace

WORKER = Path(__file__).with_name("sandboxed_worker.py").read_text()
LONGEST_LINE = 4_000_000


def require_sandbox() -> None:
    if not has_sandbox():
        raise OnscopeError("smolagents runs the model's code, so it needs bubblewrap. Install it.")


class Session:
    def __init__(self, workspace: Workspace) -> None:
        require_sandbox()
        root, journal = str(workspace.root), str(workspace.private_folder())
        walls = ["--unshare-all", "--unshare-net", "--die-with-parent", "--new-session"]
        walls += ["--cap-drop", "ALL", "--dev", "/dev"]
        walls += [word for place in _python_places() for word in ("--ro-bind-try", place, place)]
        walls += ["--bind", root, root, "--tmpfs", journal, "--chdir", root, "--remount-ro", "/"]
        python = [sys.executable, "-I", "-B", "-X", "utf8", "-c", WORKER]
        self._process = subprocess.Popen(
            [str(shutil.which("bwrap")), *walls, *python],
            env={"PATH": "/usr/bin:/bin", "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def run(self, code: str, tools: Mapping[str, Callable[..., object]]) -> dict[str, str]:
        """The tools run out here. It returns `logs`, and `error` or `output` and `is_final`."""
        message = self._exchange(code=code, tools=list(tools))
        while "tool" in message:
            try:
                reply = {"value": tools[message["tool"]](*message["args"], **message["kwargs"])}
            except (ToolError, TypeError) as error:
                reply = {"error": str(error)}
            message = self._exchange(**reply)
        return message

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.communicate()

    def _exchange(self, **message: Any) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(message).encode() + b"\n")
        self._process.stdin.flush()
        while line := self._process.stdout.readline(LONGEST_LINE):
            with suppress(ValueError):  # a program that the code started may print here too
                if isinstance(reply := json.loads(line), dict) and {"tool", "logs"} & set(reply):
                    return reply
        raise ToolError("Python stopped.")
