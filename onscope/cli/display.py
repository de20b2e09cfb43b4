"""A run as it happens: the plan, each step, the guards that fire and a gauge of the window."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.status import Status
from rich.text import Text

from onscope.cli.text import plain
from onscope.prompt.render import label
from onscope.result import Approval
from onscope.state import LedgerEntry, Plan, Update
from onscope.words import clip

GAUGE_WIDTH = 10
REPEATS = {"once": "", "each": " (for each)", "until": " (until done)"}
DIFF_STYLES = {"+": "green", "-": "red"}


class Display:
    """It writes to stderr. Away from a terminal it prints the same lines, without the spinner."""

    def __init__(self) -> None:
        self.console = Console(stderr=True, highlight=False, soft_wrap=True)
        self.spinner = Status("starting", console=self.console)
        self.unshown: list[LedgerEntry] = []  # they wait for the verifier's reading of the gauge
        self.plan = Plan()
        self.pressure = 0.0

    @contextmanager
    def live(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._flush()
            self.spinner.stop()

    def notice(self, text: str) -> None:
        self._print(text, "dim")

    def update(self, node: str, update: Update) -> None:
        self.unshown += update.get("ledger", [])
        self.pressure = update.get("pressure", self.pressure)
        if node not in ("executor", "applier"):
            self._flush()
        for event in update.get("events", []):
            self._print(f"  ! {event.guard}: {clip(event.detail, 200)}", "yellow")
        if node in ("compactor", "reset"):
            facts = len(update["summary"].facts)
            self._print(f"  ~ {self._gauge()} older results are now {facts} facts", "cyan")
        plan = update.get("plan", self.plan)
        if plan.steps and plan.steps != self.plan.steps:
            self._show_plan(plan)
        self.plan = plan
        if self.console.is_terminal:
            doing = plan.step.tool if plan.step else "answering" if node != "scoper" else "planning"
            self.spinner.update(Text(plain(f"{doing}  {self._gauge()}")))
            self.spinner.start()

    def approve(self, approval: Approval) -> bool:
        self._flush()
        self.spinner.stop()
        self._print(f"{approval.tool} needs approval, as {approval.reason}:", "bold")
        for line in approval.preview.split("\n"):
            self._print(f"  {line}", DIFF_STYLES.get(line[:1], ""))
        print("Allow it? [y/N] ", end="", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip().lower() in ("y", "yes", "はい")

    def _show_plan(self, plan: Plan) -> None:
        self._print("New plan:" if self.plan.steps else "Plan:", "bold")
        for number, step in enumerate(plan.steps[plan.position :], plan.position + 1):
            what = clip(", ".join(map(str, step.args.values())), 60)
            self._print(
                f"  {number}. {step.tool or '(no tool fits)'} {what}".rstrip()
                + REPEATS[step.repeat]
            )

    def _flush(self) -> None:
        for entry in self.unshown:
            mark, style = ("ok", "") if entry.ok else ("failed", "red")
            why = "" if entry.ok else f": {clip(entry.result[-160:], 160)}"
            self._print(f"{entry.id:3} {self._gauge()} {mark} {label(entry)}{why}", style)
        self.unshown = []

    def _gauge(self) -> str:
        filled = min(GAUGE_WIDTH, round(self.pressure * GAUGE_WIDTH))
        return f"[{'#' * filled}{'.' * (GAUGE_WIDTH - filled)}] {self.pressure:4.0%}"

    def _print(self, text: str, style: str = "") -> None:
        self.console.print(Text(plain(text), style))
