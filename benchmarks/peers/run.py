"""Runs onscope and its peers side by side, task by task, on a server of its own.

    uv run --isolated --python 3.12 --extra charts --group peers python benchmarks/peers/run.py

docs/bench.md has the options, and says how each peer is set up.
"""

import sys
from dataclasses import replace
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from onscope.bench import runner
from onscope.bench.contestant import SHAPING, Contestant, Onscope
from onscope.bench.report import write_report
from onscope.bench.store import open_store
from onscope.bench.suite import Case
from onscope.bench.task import Family
from onscope.cli.bench import caps_in, cases_in, model_with, notify
from onscope.cli.parser import OPTIONS, Parser, add_bench_options, settings_in
from onscope.errors import OnscopeError
from onscope.llm import Model, embedded
from onscope.settings import load_settings

PEERS = {  # the class, and the package that it needs
    "langchain": ("LangChain", "langchain"),
    "langchain-selector": ("SelectingLangChain", "langchain"),
    "smolagents": ("Smolagents", "smolagents"),
    "forge": ("Forge", "forge-guardrails"),
}
USUAL = ["onscope", "forge", "langchain", "smolagents"]


def peer(name: str) -> Contestant:
    try:
        return getattr(import_module(f"with_{name.partition('-')[0]}"), PEERS[name][0])()
    except ImportError as error:
        raise OnscopeError(f"{error}. Install the peers group, on Python 3.12 or later.") from None


class WarmUp:
    """Off the clock, each agent first gets its fixed prompt into the server's cache.

    Reading a long tool list from cold takes a CPU most of the cap, and a user pays that only once.
    """

    def __init__(self) -> None:
        self.seen: set[tuple[object, ...]] = set()

    def __call__(self, contestant: Contestant, case: Case, model: Model) -> None:
        task = case.task()
        key = (contestant.name, model.window, bool(task.files), *(t.__name__ for t in task.tools))
        if key not in self.seen:
            self.seen.add(key)
            notify(f"Warming the cache for {contestant.name}.")
            files = {"hello.txt": "Welcome\n"} if task.files else {}
            easy = replace(task, goal="What does hello.txt say?", files=files, history=[])
            family = Family("short", lambda _: easy)
            runner.play(contestant, Case("tuning", family, 0), model, seconds=180)


def main() -> None:
    parser = Parser(description=__doc__.splitlines()[0])
    for option in ("--model", "--context-window", "--json"):
        parser.add_argument(option, **OPTIONS[option])
    add_bench_options(parser, out=".onscope/peers")
    names = ["onscope", *PEERS]
    parser.add_argument("--agents", nargs="+", choices=names, default=USUAL)
    parser.add_argument("--redo", nargs="+", choices=names, default=[], help="--again, for these")
    options = parser.parse_args()
    settings = load_settings(settings_in(options), notify).model_copy(update={"base_url": None})
    embedded.COMMAND[-1] = str(Path(__file__).with_name("server.py"))

    own = Onscope(settings=settings.model_dump(include=SHAPING))
    chosen = list(dict.fromkeys([*options.agents, *options.redo]))
    contestants = [own if name == own.name else peer(name) for name in chosen]
    packages = [PEERS[name][1] for name in chosen if name in PEERS]
    cases = cases_in(options)
    with open_store(Path(options.out)) as store:
        store.insist_on(own.settings | {package: version(package) for package in packages})
        runner.run(
            contestants,
            cases,
            lambda window: model_with(settings, window),
            store,
            caps_in(options),
            notify,
            again=chosen if options.again else options.redo,
            before_each=WarmUp(),
        )
        report = write_report(store, store.rows(chosen, cases), notify)
    print(report.as_json() if options.json else report.as_text())


if __name__ == "__main__":
    try:
        main()
    except OnscopeError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command, without --again or --redo, carries on from here.")
