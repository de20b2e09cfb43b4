"""`onscope bench`: how the agent does with this model."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path

from onscope.bench import runner, suite
from onscope.bench.contestant import SHAPING, Onscope
from onscope.bench.report import write_report
from onscope.bench.store import open_store
from onscope.cli import INTERRUPTED
from onscope.cli.parser import Options, settings_in, wants_json
from onscope.cli.text import plain
from onscope.context import open_model
from onscope.errors import OnscopeError
from onscope.llm import Model
from onscope.settings import Settings, load_settings

MOST_SEEDS = 1000
LONGEST_CAP = 86_400


def bench(options: Options) -> int:
    settings = load_settings(settings_in(options), notify)
    cases, caps = cases_in(options), caps_in(options)
    agent = Onscope(settings=settings.model_dump(include=SHAPING))
    with open_store(settings.workspace / Path(options.out).expanduser()) as store:
        store.insist_on(agent.settings)
        try:
            runner.run(
                [agent],
                cases,
                lambda window: model_with(settings, window),
                store,
                caps,
                notify,
                again=[agent.name] * options.again,
            )
        except KeyboardInterrupt:
            notify("\nStopped. The same command, without --again, carries on from here.")
            return INTERRUPTED
        report = write_report(store, store.rows([agent.name], cases), notify)
    print(report.as_json() if wants_json(options) else plain(report.as_text()))
    return 0


def cases_in(options: Options) -> list[suite.Case]:
    if not 1 <= options.seeds <= MOST_SEEDS:
        raise OnscopeError(f"--seeds is {options.seeds}. Give a number from 1 to {MOST_SEEDS}.")
    parts = [part for part in suite.PARTS if options.part in (part.replace("_", "-"), "all")]
    seeds = range(options.seed, options.seed + options.seeds)
    only = [name for given in options.only for name in given.split(",")]
    return suite.select(parts, seeds, only, options.quick)


def caps_in(options: Options) -> runner.Caps:
    if not all(0 < cap <= LONGEST_CAP for cap in (options.cap, options.long_cap)):
        raise OnscopeError(f"A cap is out of range. Give seconds above 0, up to {LONGEST_CAP:,}.")
    return runner.Caps(options.cap, options.long_cap)


def model_with(settings: Settings, window: int | None) -> AbstractContextManager[Model]:
    smallest = min(filter(None, (window, settings.context_window)), default=None)
    return open_model(settings.model_copy(update={"context_window": smallest}), notify)


def notify(text: str) -> None:
    print(plain(text), file=sys.stderr, flush=True)
