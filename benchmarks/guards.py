"""What each guard is worth: the tasks that it has a hand in, with it on and with it off.

    uv run python benchmarks/guards.py [--guards NAME ...] [the options of onscope bench]

The tasks are those of `onscope bench`, and unless --only is given those of guard_tasks.py.
Every task runs once with all guards on, and the model's replies are taped. Then each guard is
switched off and the tape is played back, which takes no model time. If the agent asks and does
exactly the same, the guard had no hand in that task. Only the other tasks are run again for real.
"""

import json
import pickle
import sys
from dataclasses import dataclass, field
from functools import partialmethod
from pathlib import Path
from typing import Any

from guard_tasks import FAMILIES

from onscope.bench import runner
from onscope.bench.contestant import SHAPING, Onscope
from onscope.bench.report import table
from onscope.bench.rows import Attempt, Row
from onscope.bench.scores import score
from onscope.bench.store import open_store
from onscope.bench.suite import Case
from onscope.bench.task import Task
from onscope.cli.bench import caps_in, cases_in, model_with, notify
from onscope.cli.parser import MODEL, OPTIONS, Parser, add_bench_options, settings_in
from onscope.errors import OnscopeError
from onscope.llm import Model, PromptTooLongError
from onscope.settings import GUARD_NAMES, load_settings
from onscope.state import digest
from onscope.testing import ScriptedModel

COLUMNS = {
    "solved": "Solved",
    "false_done": "False done",
    "model_calls": "Model calls",
    "seconds": "Seconds",
}


class OffTapeError(Exception):
    """The agent asked something that it had not asked before."""


@dataclass
class Tape:
    """A model that notes what a real one says, or with none says it again."""

    window: int
    real: Model | None = None
    said: dict[str, Any] = field(default_factory=dict)
    asked: list[str] = field(default_factory=list)

    def estimate(self, text: str) -> int:
        key = f"{len(self.asked)} {digest(text)}"  # a real model's estimates learn from each reply
        if self.real:
            self.said[key] = self.real.estimate(text)
        return self.said.get(key, len(text) // 3)

    def _ask(self, method: str, *args: Any, **kwargs: Any) -> Any:
        self.asked.append(key := digest(repr([len(self.asked), method, args, kwargs])))
        if self.real:
            try:
                self.said[key] = getattr(self.real, method)(*args, **kwargs)
            except PromptTooLongError as error:
                self.said[key] = error
        reply = self.said.get(key, OffTapeError())
        if isinstance(reply, Exception):
            raise reply
        return reply

    say = partialmethod(_ask, "say")
    fill = partialmethod(_ask, "fill")
    call = partialmethod(_ask, "call")


@dataclass(frozen=True)
class Taped:
    """The agent with all its guards on."""

    settings: dict[str, Any]
    tapes: Path
    name: str = "onscope"

    def work(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        tape = Tape(model.window, model)
        try:
            Onscope(settings=self.settings).work(task, folder, tape, attempt)
        finally:
            self._file(task).write_bytes(pickle.dumps((tape.window, tape.said, tape.asked)))

    def without(self, *guards: str) -> Onscope:
        return Onscope(f"no {' '.join(guards)}", self.settings | {"guards_off": list(guards)})

    def guards_at_work(self, case: Case, guards: list[str]) -> list[str]:
        window, said, asked = pickle.loads(self._file(case.task()).read_bytes())

        def course(*off: str) -> tuple[object, ...]:
            tape = Tape(window, said=said)
            row = runner.play(_Replay(self.without(*off), tape), case, ScriptedModel(), 600)
            return tape.asked, row.tool_calls, row.status, row.answer

        usual = course()
        if usual[0][: len(asked)] != asked:
            notify(f"{case.name} does not replay as it ran, so it counts for every guard.")
            return guards
        return [guard for guard in guards if course(guard) != usual]

    def _file(self, task: Task) -> Path:
        self.tapes.mkdir(exist_ok=True)
        return self.tapes / digest(repr([task.goal, task.files, task.history, task.answer]))[:16]


@dataclass(frozen=True)
class _Replay:
    agent: Onscope
    tape: Tape
    name: str = "replay"

    def work(self, task: Task, folder: Path, model: Model, attempt: Attempt) -> None:
        self.agent.work(task, folder, self.tape, attempt)


def as_table(compared: dict[str, dict[str, list[Row]]]) -> str:
    def cells(on: list[Row], off: list[Row]) -> list[str]:
        if not on:
            return ["-"] * len(COLUMNS)
        return [f"{getattr(score(on), name)} / {getattr(score(off), name)}" for name in COLUMNS]

    lines = [[guard, len(rows["on"]), *cells(**rows)] for guard, rows in compared.items()]
    return table(["Guard", "Tasks", *(f"{title}, on / off" for title in COLUMNS.values())], lines)


def main(argv: list[str]) -> None:
    parser = Parser(description=__doc__.splitlines()[0])
    for option in MODEL[1:]:
        parser.add_argument(option, **OPTIONS[option])
    add_bench_options(parser, out=".onscope/guards")
    parser.add_argument("--guards", nargs="+", choices=GUARD_NAMES, default=list(GUARD_NAMES))
    parser.set_defaults(part="tuning")
    options = parser.parse_args(argv)
    settings = load_settings(settings_in(options) | {"guards_off": []}, notify)
    cases, caps = cases_in(options), caps_in(options)
    cases += [Case("tuning", family, options.seed) for family in FAMILIES] * (not options.only)

    with open_store(Path(options.out)) as store:

        def rows_of(agent: Taped | Onscope, chosen: list[Case], again: list[str]) -> list[Row]:
            if chosen:
                runner.run(
                    [agent], chosen, lambda window: model_with(settings, window),
                    store, caps, notify, again=again,
                )  # fmt: skip
            return store.rows([agent.name], chosen)

        usual = Taped(settings.model_dump(include=SHAPING), store.folder / "tapes")
        store.insist_on(usual.settings)
        everyone = [usual.name, *(usual.without(guard).name for guard in GUARD_NAMES)]
        rows_of(usual, cases, everyone * options.again)
        notify("Playing the tapes back, to see where each guard had a hand.")
        at_work = {case: usual.guards_at_work(case, options.guards) for case in cases}
        compared = {}
        for guard in options.guards:
            chosen = [case for case in cases if guard in at_work[case]]
            off = rows_of(usual.without(guard), chosen, [])
            compared[guard] = {"on": store.rows([usual.name], chosen), "off": off}
        text = (
            f"Of {len(cases)} tasks, those that each guard had a hand in:\n\n{as_table(compared)}"
        )
        data = json.dumps({"setup": store.setup, "guards": compared}, default=Row.model_dump)
        (store.folder / "guards.md").write_text(text + "\n")
        (store.folder / "guards.json").write_text(data + "\n")
    print(data if options.json else text)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except OnscopeError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command, without --again, carries on from here.")
