"""`onscope run` and `onscope resume`."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from onscope.agent import Agent
from onscope.cli.display import Display
from onscope.cli.parser import Options, settings_in, thread_in, wants_json
from onscope.cli.text import plain
from onscope.result import Result
from onscope.scope.conversation import read_conversation

EXIT_CODES = {"done": 0, "incomplete": 1, "error": 2, "waiting": 3}
PLACE_OPTIONS = {"workspace": "-C", "db": "--db"}
MODEL_OPTIONS = {"base_url": "--base-url", "model": "--model", "context_window": "--context-window"}


def run(options: Options) -> int:
    history = read_conversation(Path(options.history)) if "history" in options else []
    with watched_agent(settings_in(options)) as agent:
        result = agent.run(options.goal, thread=thread_in(options), history=history)
    return print_result(result, options)


def resume(options: Options) -> int:
    with watched_agent(settings_in(options)) as agent:
        result = agent.resume(thread_in(options))
    return print_result(result, options)


@contextmanager
def watched_agent(settings: dict[str, Any]) -> Iterator[Agent]:
    display = Display()
    approve = display.approve if sys.stdin and sys.stdin.isatty() else None
    with display.live():
        yield Agent(approve=approve, on_update=display.update, on_notice=display.notice, **settings)


def print_result(result: Result, options: Options) -> int:
    if wants_json(options):
        print(result.model_dump_json())
    else:
        print(plain(result.answer))
        checked = f", verified by {', '.join(result.verified_by)}" * bool(result.verified_by)
        print(plain(f"\nStatus: {result.status}{checked}"))
    if result.status == "waiting":
        _hint(
            "To approve", ["resume", result.thread, "--yes"], options, PLACE_OPTIONS | MODEL_OPTIONS
        )
    if result.changes:
        _hint("To undo", ["undo", result.thread], options, PLACE_OPTIONS)
    return EXIT_CODES[result.status]


def _hint(purpose: str, command: list[str], options: Options, carried: dict[str, str]) -> None:
    for name, flag in carried.items():
        if value := getattr(options, name, None):
            command += [flag, "URL" if "@" in str(value) and "://" in str(value) else str(value)]
    sys.stdout.flush()
    print(plain(f"{purpose}: onscope {shlex.join(command)}"), file=sys.stderr)
