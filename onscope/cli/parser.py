"""The commands and their options."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from onscope.errors import OnscopeError

Options = argparse.Namespace

FLAG: dict[str, Any] = {"action": "store_true"}
OPTIONS: dict[str, dict[str, Any]] = {
    "-C": {"dest": "workspace", "metavar": "DIR", "help": "the workspace (default: this folder)"},
    "--base-url": {"metavar": "URL", "help": "an OpenAI-compatible server (default: embedded)"},
    "--model": {"metavar": "NAME", "help": "the server's model, a GGUF file or a hub repository"},
    "--context-window": {"metavar": "N", "type": int, "help": "the window, in tokens"},
    "--db": {"metavar": "PATH_OR_URL", "help": "default: .onscope/checkpoints.sqlite"},
    "--thread": {"metavar": "ID", "help": "the thread to go on in, or to start"},
    "--history": {"metavar": "FILE", "help": "earlier turns, as JSON or JSON Lines"},
    "--check": {"metavar": "COMMAND", "action": "append", "help": "must pass before done"},
    "--read-only": {**FLAG, "help": "change nothing"},
    "--confirm": {**FLAG, "help": "ask before every change"},
    "--yes": {**FLAG, "help": "approve whatever would be asked"},
    "--max-steps": {"metavar": "N", "type": int, "help": "stop after this many (default: 300)"},
    "--json": {**FLAG, "help": "write the result to stdout as JSON"},
}
MODEL = ["-C", "--base-url", "--model", "--context-window", "--json"]
STORED = ["-C", "--db", "--thread", "--json"]
SERVING = [*MODEL[:-1], "--db", "--read-only", "--confirm", "--max-steps"]
RUNNING = [name for name in OPTIONS if name != "--history"]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OnscopeError(f"{message}. See `{self.prog} --help`.")


def parse(argv: Sequence[str]) -> Options:
    root = Parser(
        prog="onscope", description="An agent that keeps a small local model on its task."
    )
    root.add_argument("--version", action="version", version=f"onscope {version('onscope')}")
    root.add_argument("-C", **OPTIONS["-C"])
    commands = root.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, handler: str, about: str, options: Sequence[str]) -> Parser:
        parser = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        parser.set_defaults(handler=handler)
        for option in options:  # an option that is not given must not hide a variable or a file
            parser.add_argument(option, **OPTIONS[option], default=argparse.SUPPRESS)
        return parser

    demo = command("demo", "demo:demo", "tidy a copy of the bundled messy project", RUNNING)
    demo.add_argument("--long", **FLAG, help="instead, a job of 30 files in a 2,048-token window")
    command("run", "running:run", "do one task", list(OPTIONS)).add_argument("goal", metavar="GOAL")
    command("chat", "chat:chat", "hold a conversation", list(OPTIONS))
    scope = command("scope", "scope:scope", "print the scope of a saved conversation", MODEL)
    scope.add_argument("file", metavar="FILE")
    unused = command("unused", "unused:unused", "list unused files; no model", ["-C", "--json"])
    unused.add_argument("folder", metavar="DIR", nargs="?")
    threads = command("threads", "threads:threads", "list the threads", ["-C", "--db", "--json"])
    tidy = threads.add_mutually_exclusive_group()
    tidy.add_argument("--delete", metavar="THREAD", nargs="+", help="erase them and their undo")
    tidy.add_argument(
        "--prune", metavar="THREAD", nargs="*", help="drop old checkpoints (default: of all ended)"
    )
    threads.add_argument("--yes", **FLAG, help="delete even what has not been undone")
    show = command("show", "threads:show", "show a thread's last run", STORED)
    show.add_argument("--html", metavar="FILE", help="write the whole thread as one offline page")
    resume = command("resume", "running:resume", "go on with a stopped or waiting thread", RUNNING)
    refuse: dict[str, Any] = {"action": "store_const", "dest": "handler", "const": "threads:refuse"}
    resume.add_argument("--no", **refuse, help="refuse what it is waiting on")
    undo = command("undo", "threads:undo", "restore the files that a thread changed", STORED)
    for parser in (show, resume, undo):
        latest = "default: the latest" + " that changed anything" * (parser is undo)
        parser.add_argument("which", metavar="THREAD", nargs="?", help=latest)
    studio = command("studio", "studio:studio", "serve the graph to LangGraph Studio", SERVING)
    studio.add_argument("--port", metavar="N", type=int, default=2024, help="default: 2024")
    studio.add_argument("--no-browser", **FLAG, help="do not open Studio")
    add_bench_options(command("bench", "bench:bench", "measure the agent on your model", MODEL))
    command("doctor", "setup:doctor", "examine the model server", MODEL)
    command("graph", "setup:graph", "print the graph as Mermaid", ["-C", "--json"])
    command(
        "trust", "setup:trust", "let the workspace's settings name servers and commands", ["-C"]
    )
    return root.parse_args(argv or ["--help"])


def add_bench_options(parser: argparse.ArgumentParser, out: str = ".onscope/bench") -> None:
    add = parser.add_argument
    add("--quick", **FLAG, help="a subset of the tuning tasks, 15 minutes at most")
    add("--part", choices=["tuning", "held-out", "all"], default="all", help="default: all")
    add("--only", metavar="NAME", nargs="+", default=[], help="kinds or families of task")
    add("--seed", metavar="N", type=int, default=0, help="the first seed (default: 0)")
    add("--seeds", metavar="N", type=int, default=1, help="tasks per family (default: 1)")
    add("--cap", metavar="S", type=float, default=60, help="seconds per task (default: 60)")
    add("--long-cap", metavar="S", type=float, default=180, help="per long task (default: 180)")
    add("--out", metavar="DIR", default=out, help=f"where results go (default: {out})")
    add("--again", **FLAG, help="redo the chosen tasks that already have results")


def settings_in(options: Options) -> dict[str, Any]:
    from onscope.settings import Settings

    return {name: value for name, value in vars(options).items() if name in Settings.model_fields}


def thread_in(options: Options) -> str | None:
    return getattr(options, "which", None) or getattr(options, "thread", None)


def wants_json(options: Options) -> bool:
    return getattr(options, "json", False)
