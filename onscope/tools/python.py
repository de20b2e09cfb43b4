"""Python, in a bubblewrap sandbox where there is one. Without one, each call needs approval."""

import os
import shlex
import shutil
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from onscope.errors import ToolError
from onscope.tools.command import run_shell, run_watched
from onscope.tools.roles import Code
from onscope.tools.tool import Output, Tool, tool
from onscope.tools.workspace import Workspace

SECONDS = 30.0
MEMORY_BYTES = 2 * 1024**3
MOST_HIDDEN = 2500  # bubblewrap takes 9,000 arguments
# It sets the limits, runs the code from standard input, and prints a last expression's value.
RUNNER = """
import ast, contextlib, resource, sys, traceback
for limit, most in zip((resource.RLIMIT_AS, resource.RLIMIT_NPROC), map(int, sys.argv[1:])):
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(limit, (most, most))
sys.path.insert(0, "")
try:
    tree, names = ast.parse(sys.stdin.read(), "<code>"), {"__name__": "__main__"}
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<code>", "exec"), names)
    if last and (value := eval(compile(ast.Expression(last.value), "<code>", "eval"), names)) is not None:
        print(value)
except Exception as error:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == "<code>"]
    sys.exit("".join(f"line {n}: " for n in lines[-1:]) + f"{type(error).__name__}: {error}")
"""  # noqa: E501
PYTHON = [sys.executable, "-I", "-B", "-u", "-X", "utf8", "-c", RUNNER, str(MEMORY_BYTES)]
# Even bubblewrap gets no variables of ours: from the inside they could be read in /proc.
BARE = ["env", "-i", "PATH=/usr/bin:/bin", "OPENBLAS_NUM_THREADS=1"]
SANDBOX_PROCESSES = 32


def python_tool() -> Tool:
    """`run_python`. It is read-only exactly when it is sandboxed."""
    sandboxed = has_sandbox()

    @tool(group="code", read_only=sandboxed, does=["compute"], keywords="calculate math 計算")
    def run_python(workspace: Workspace, code: Code) -> Output:
        """Run Python code that prints the answer."""
        output = _run_sandboxed(code, workspace) if sandboxed else _run_openly(code, workspace)
        text = output.text.removesuffix("[exit code 0]").removesuffix("[exit code 1]").strip()
        if output.ok and not text and sandboxed:
            raise ToolError("The code printed nothing. End it with print(...).")
        return replace(output, text=text or "(no output)")

    return run_python


@cache
def has_sandbox() -> bool:
    """Being installed is not enough: a container may forbid it."""
    if not shutil.which("bwrap"):
        return False
    with TemporaryDirectory() as empty:
        return _run_sandboxed("", Workspace(Path(empty))).ok


def _run_openly(code: str, workspace: Workspace) -> Output:
    with TemporaryDirectory() as folder:
        command = f"exec {shlex.join([*BARE, *PYTHON])} <{_saved(folder, 'code', code)}"
        return run_watched(command, workspace)


def _run_sandboxed(code: str, workspace: Workspace) -> Output:
    bwrap = [*BARE, str(shutil.which("bwrap")), "--args", "3", *PYTHON, str(SANDBOX_PROCESSES)]
    with TemporaryDirectory() as folder:
        walls = _saved(folder, "walls", "".join(word + "\0" for word in _walls(workspace)))
        command = f"exec {shlex.join(bwrap)} 3<{walls} <{_saved(folder, 'code', code)}"
        return run_shell(command, workspace.root, SECONDS)


def _walls(workspace: Workspace) -> list[str]:
    """Inside there is Python and what the file tools can see, all of it read-only."""
    root = str(workspace.root)
    walls = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    walls += ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev"]
    walls += ["--ro-bind", root, root, "--chdir", root]
    folders = ["/", "/dev"]
    for path in _hidden(workspace):
        walls += ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", "/dev/null", str(path)]
        folders += [str(path)] * path.is_dir()
    for place in _python_places():
        if not workspace.root.is_relative_to(place):
            walls += ["--ro-bind-try", place, place]
    return walls + [word for folder in folders for word in ("--remount-ro", folder)]


def _python_places() -> list[str]:
    """Only parts of each prefix, since one may be the home folder or hold it."""
    program = Path(sys.executable)
    steps = [program.parent / program.readlink()] if program.is_symlink() else []
    prefixes = ["/", "/usr", "/usr/local", sys.base_prefix, sys.prefix]
    prefixes += [os.path.normpath(step.parent.parent) for step in [*steps, program.resolve()]]
    parts = ("bin", "lib", "lib64", "share/zoneinfo", "pyvenv.cfg")
    places = (str(Path(prefix, part)) for prefix in prefixes for part in parts)
    return [*dict.fromkeys(places), "/etc/ld.so.cache"]


def _hidden(workspace: Workspace) -> list[Path]:
    """.git, .onscope and what .gitignore names, such as a .env file."""
    files = set(workspace.files())
    folders = {str(folder) for file in files for folder in PurePosixPath(file).parents} | {"."}
    listed = files | folders
    hidden = [
        path
        for folder in folders
        for path in (workspace.root / folder).iterdir()
        if workspace.relative(path) not in listed and not path.is_symlink()
    ]
    if sum(1 + path.is_dir() / 3 for path in hidden) > MOST_HIDDEN:
        raise ToolError(f"The workspace has over {MOST_HIDDEN} ignored files. Use a subfolder.")
    return hidden


def _saved(folder: str, name: str, text: str) -> str:
    Path(folder, name).write_bytes(os.fsencode(text))
    return shlex.quote(str(Path(folder, name)))
