"""Shell commands, with limits on time and output."""

import os
import signal
import subprocess
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from onscope.state import Effect
from onscope.tools.journal import file_digest
from onscope.tools.roles import Command
from onscope.tools.tool import Output, tool
from onscope.tools.workspace import Workspace

TIME_LIMIT = 300.0
KEPT_BYTES = 8000  # of the start of the output, and as much of its end


@tool(group="code", does=["run"], keywords="execute shell test script build 実行 コマンド テスト")
def run_command(workspace: Workspace, command: Command) -> Output:
    """Run a shell command in the project's folder."""
    return run_watched(command, workspace)


def run_watched(command: str, workspace: Workspace) -> Output:
    """Also reports which files the command changed, since the model's word for it is no use."""
    before = _stamps(workspace)
    output = run_shell(command, workspace.root, TIME_LIMIT)
    after = _stamps(workspace)
    effects = [Effect(action="deleted", path=path) for path in before if path not in after]
    for path in (path for path in after if after[path] != before.get(path)):
        digest = file_digest(workspace.root / path)
        effects.append(
            Effect(action="edited" if path in before else "created", path=path, digest=digest)
        )
    return replace(output, effects=effects)


def run_shell(command: str, folder: Path, seconds: float) -> Output:
    environment = {name: value for name, value in os.environ.items() if name != "ONSCOPE_API_KEY"}
    # Python trusts bytecode by size and second, so it could miss a quick one-letter fix.
    environment["PYTHONDONTWRITEBYTECODE"] = "1"
    process = subprocess.Popen(
        command,
        shell=True,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    kept = _Ends()
    reader = threading.Thread(target=kept.read, args=[process.stdout], daemon=True)
    reader.start()
    try:
        verdict = f"exit code {process.wait(seconds)}"
    except subprocess.TimeoutExpired:
        verdict = f"stopped after {seconds:g} seconds"
    finally:
        with suppress(OSError):  # whatever it started goes with it
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    reader.join(1)
    text = kept.text().replace(f"{folder}/", "")
    return Output(f"{text}\n[{verdict}]".strip(), ok=verdict == "exit code 0")


class _Ends:
    """The start and the end of a stream of any length."""

    def __init__(self) -> None:
        self.data = b""
        self.dropped = 0

    def read(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), 65536):
                data = self.data + chunk
                extra = max(0, len(data) - 2 * KEPT_BYTES)
                self.data = data[:KEPT_BYTES] + data[KEPT_BYTES + extra :]
                self.dropped += extra

    def text(self) -> str:
        gap = f"\n[{self.dropped} bytes not shown]\n".encode() if self.dropped else b""
        data = self.data[:KEPT_BYTES] + gap + self.data[KEPT_BYTES:]
        return data.decode(errors="replace").strip()


def _stamps(workspace: Workspace) -> dict[str, tuple[int, int]]:
    stamps = {}
    for path in workspace.files():
        with suppress(OSError):
            stat = (workspace.root / path).stat()
            stamps[path] = (stat.st_mtime_ns, stat.st_size)
    return stamps
