"""Kills a run with SIGKILL, resumes it, and checks every byte. No model is needed.

    uv run python benchmarks/kills.py [KILLS]

First come kills from outside at random moments. Few of those land inside a file change, so the run
is then also killed just before each of its operations on a file, in turn.
"""

import itertools
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from onscope import Agent, OnscopeError
from onscope.testing import ScriptedModel

FILES = {
    "notes/a.txt": "first\n",
    "notes/b.txt": "second\r\n",
    "drafts/1.md": "one\n",
    "drafts/2.md": "二\n",
    "old/x.log": "x\n",
    "old/y.log": "y\n",
    "app.ini": "port = 80\n",
}
# An append or a command that is made twice shows in the bytes.
GOAL = (
    'Add the line "checked" to every file in notes/. Then move drafts/ to archive/. '
    "Then set port to 8080 in app.ini. Then delete old/x.log and old/y.log. "
    "Then copy app.ini to backup/app.ini. Then run `echo sent >> outbox.txt`."
)
CHANGED = {
    "notes/a.txt": "first\nchecked\n",
    "notes/b.txt": "second\r\nchecked\r\n",
    "archive/1.md": "one\n",
    "archive/2.md": "二\n",
    "app.ini": "port = 8080\n",
    "backup/app.ini": "port = 8080\n",
}
CHANGES_A_FILE = {"os.rename", "os.remove", "os.rmdir", "os.chmod", "subprocess.Popen"}
NODE_SECONDS = 0.02  # about twice what a node takes

forking = multiprocessing.get_context("fork")  # a new interpreter would take seconds to start
Kill = Callable[[Path], bool]  # runs the goal there, and says whether it was killed


def agent(root: Path, **options: Any) -> Agent:
    return Agent(model=ScriptedModel(), workspace=root, yes=True, **options)


def contents(root: Path) -> dict[str, str]:
    files = (file for file in root.rglob("*") if file.is_file() and ".onscope" not in file.parts)
    return {file.relative_to(root).as_posix(): file.read_bytes().decode() for file in files}


def after_node(nodes: int, delay: float) -> Kill:
    def kill(root: Path) -> bool:
        finished = forking.Semaphore(0)
        watched = agent(root, on_update=lambda *_: finished.release())
        child = forking.Process(target=watched.run, args=[GOAL])
        child.start()
        for _ in range(nodes):
            while not finished.acquire(timeout=1) and child.is_alive():
                pass
        time.sleep(delay)
        child.kill()
        child.join()
        return child.exitcode == -signal.SIGKILL

    return kill


def before_operation(number: int) -> Kill:
    def run(root: Path) -> None:
        count = itertools.count(1)

        def watch(event: str, _: object) -> None:
            if event in CHANGES_A_FILE and next(count) == number:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        agent(root).run(GOAL)

    def kill(root: Path) -> bool:
        child = forking.Process(target=run, args=[root])
        child.start()
        child.join()
        return child.exitcode == -signal.SIGKILL

    return kill


def lay_out(root: Path) -> None:
    for path, text in FILES.items():
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_bytes(text.encode())


def trial(kill: Kill) -> str | None:
    """How the run came back, or None if it ended before the kill. A fault raises."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        lay_out(root)
        if not kill(root):
            return None
        try:
            result, outcome = agent(root).resume(), "resumed to the end"
        except OnscopeError as error:
            assert "yet" in str(error) and contents(root) == FILES, error
            return "killed before the first checkpoint, with no file touched"
        found = contents(root)
        sent = found.pop("outbox.txt", "")
        assert found == CHANGED, found
        if "outcome is unknown" in result.answer:
            outcome = "resumed; the command's outcome was reported as unknown"
            assert result.status == "incomplete" and sent in ("", "sent\n"), (result, sent)
        else:
            assert result.status == "done" and sent == "sent\n", (result, sent)
        changing = [call.tool for call in result.ledger if call.tool == "add_lines"]
        assert len(changing) == 2, result.ledger
        assert not agent(root).undo().conflicts
        (root / "outbox.txt").unlink(missing_ok=True)
        assert contents(root) == FILES
        return outcome


def count_nodes() -> int:
    """A whole run, which also loads everything that the forked ones need."""
    visited: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder))
        agent(Path(folder), on_update=lambda node, _: visited.append(node)).run(GOAL)
    return len(visited)


def main() -> None:
    kills, nodes, rng = int(sys.argv[1]) if sys.argv[1:] else 100, count_nodes(), random.Random(0)
    moments = (
        after_node(rng.randrange(nodes), rng.uniform(0, NODE_SECONDS)) for _ in itertools.count()
    )
    operations = map(before_operation, itertools.count(1))
    for name, outcomes in (
        ("at random moments", itertools.islice(filter(None, map(trial, moments)), kills)),
        ("before each file operation", itertools.takewhile(bool, map(trial, operations))),
    ):
        counted = Counter(outcomes)
        print(f"{counted.total()} kills {name}: no change lost or made twice, and all undone")
        for outcome, count in counted.most_common():
            print(f"  {count:3} {outcome}", flush=True)


if __name__ == "__main__":
    main()
