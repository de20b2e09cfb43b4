"""Gives each task to each agent in turn, under the same time cap, and saves the verdict."""

import signal
import tempfile
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from onscope.bench import judge
from onscope.bench.contestant import Contestant
from onscope.bench.rows import Attempt, Row
from onscope.bench.store import Store
from onscope.bench.suite import Case
from onscope.llm import Model
from onscope.llm.connect import ServerModel
from onscope.words import clip

LONG_WINDOW = 2048
REMINDER_SECONDS = 2.0
OpenModel = Callable[[int | None], AbstractContextManager[Model]]  # given a window, or None


@dataclass(frozen=True)
class Caps:
    cap: float = 60
    long_cap: float = 180

    def seconds(self, case: Case) -> float:
        return self.long_cap if case.family.kind == "long" else self.cap


class OutOfTime(BaseException):
    """Like Ctrl-C it is no Exception, so that no retry loop can take it for a failed call."""


def run(
    contestants: Sequence[Contestant],
    cases: list[Case],
    open_model: OpenModel,
    store: Store,
    caps: Caps,
    notify: Callable[[str], None],
    *,
    again: Collection[str] = (),
    before_each: Callable[[Contestant, Case, Model], None] = lambda *_: None,
) -> None:
    """Skips what the store already has, but for the agents named in `again`."""
    everything = [(one, case) for case in cases for one in contestants]
    due = [(o, case) for o, case in everything if o.name in again or not store.find(o.name, case)]
    count, total = len(everything) - len(due), len(everything)
    store.insist_on(asdict(caps))
    if count:
        notify(f"{count} of {total} results are already in {store.folder}.")
    for is_long in (False, True):  # long tasks come last, so the window changes only once
        turns = [(one, case) for one, case in due if (case.family.kind == "long") == is_long]
        # With nothing due it still connects once, lest the rows be taken for another model's.
        if not turns and (due or is_long):
            continue
        with open_model(LONG_WINDOW if is_long else None) as model:
            store.insist_on(_describe(model, "long_window" if is_long else "window"))
            store.forget(again, cases)  # only now: a refused run must leave the rows alone
            again = ()
            for contestant, case in turns:
                before_each(contestant, case, model)
                store.add(row := play(contestant, case, model, caps.seconds(case)))
                count += 1
                notify(f"[{count}/{total}] {_progress(row)}")


def play(contestant: Contestant, case: Case, model: Model, seconds: float) -> Row:
    task, attempt = case.task(), Attempt()
    with tempfile.TemporaryDirectory(prefix="onscope-bench-") as name:
        folder = Path(name).resolve()
        judge.lay_out(task, folder)
        started = time.monotonic()
        try:
            with time_cap(seconds):
                contestant.work(task, folder, model, attempt)
        except OutOfTime:
            attempt.status = "timeout"
        except Exception as error:
            attempt.status, attempt.answer = "error", clip(f"{type(error).__name__}: {error}", 500)
        took = min(time.monotonic() - started, seconds)
        faults = judge.faults(case.family.kind, task, attempt, judge.files_in(folder))
        lost = judge.files_lost(task, folder)
    if attempt.status in ("timeout", "error"):
        _wait_for_server(model)
    return Row(
        **dict(attempt),
        agent=contestant.name,
        part=case.part,
        kind=case.family.kind,
        family=case.family.name,
        seed=case.seed,
        fingerprint=case.fingerprint(),
        goal=task.goal,
        seconds=round(took, 2),
        solved=not faults,
        false_done=bool(faults) and judge.claims_success(task, attempt),
        faults=faults,
        files_lost=lost,
    )


@contextmanager
def time_cap(seconds: float) -> Iterator[None]:
    """A signal breaks into a blocked request. The connection closes, and the server gives up."""

    def ring(*_: object) -> None:
        raise OutOfTime

    earlier = signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, REMINDER_SECONDS)  # in case it is swallowed
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def _wait_for_server(model: Model) -> None:
    """The next task must not pay for an abandoned request. A dead server ends the run here."""
    model.say([{"role": "user", "content": "Hi"}], max_tokens=1)


def _describe(model: Model, window: str) -> dict[str, object]:
    if not isinstance(model, ServerModel):
        return {"model": type(model).__name__, window: model.window}
    server = "embedded" if model.embedded else model.server.kind
    return {"model": model.server.model, "server": server, window: model.window}


def _progress(row: Row) -> str:
    verdict = "solved" if row.solved else "failed"
    why = f": {clip('; '.join(row.faults), 120)}" if row.faults and row.part == "tuning" else ""
    return f"{row.agent} {row.name} ({row.kind}) {verdict} in {row.seconds:.0f} s{why}"
