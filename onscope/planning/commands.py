"""The command that a clause asks to have run, where its words or the project's files say."""

import re
import shlex
import shutil
from pathlib import PurePosixPath

from onscope.evidence.leads import TEST_FILE
from onscope.planning.scene import Scene
from onscope.scope.vocabulary import TESTS
from onscope.tools.tool import Tool

UNQUOTED = re.compile(r"\b(?:run|execute) (?!test)(.+?)(?:,| and | then |\.?$)", re.IGNORECASE)
TEST_COMMANDS = {"package.json": "npm test", "Cargo.toml": "cargo test", "go.mod": "go test ./..."}


def command(_: Tool, scene: Scene) -> list[str] | None:
    want = scene.want
    if want.values and (want.action == "run" or _is_installed(want.values[0])):
        return want.values[:1]
    if (spelled := UNQUOTED.search(want.clause)) and _is_installed(spelled[1]):
        return [spelled[1]]
    if (want.must_pass or TESTS.search(want.clause)) and not scene.retrying:
        return _test_command(scene.files)
    return None


def _is_installed(command: str) -> bool:
    return bool(command.split() and shutil.which(command.split()[0]))


def _test_command(files: list[str]) -> list[str] | None:
    tests = [path for path in files if TEST_FILE.search(path) and path.endswith(".py")]
    if not tests:
        return [command for file, command in TEST_COMMANDS.items() if file in files][:1] or None
    python = "python" if shutil.which("python") else "python3"
    if shutil.which("pytest"):
        return [f"{python} -m pytest -q --tb=short"]
    folder = str(PurePosixPath(tests[0]).parent)
    return [f"{python} -m unittest" + f" discover -s {shlex.quote(folder)}" * (folder != ".")]
