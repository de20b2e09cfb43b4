"""The steps towards the goal, and where the run stands in them."""

from typing import Any, Literal

from onscope.state.base import Value
from onscope.state.goal import Repeat

Remedy = Literal["none", "forbid", "replan", "compact", "reset", "stop"]


class Step(Value):
    tool: str  # empty when no tool can serve the purpose
    purpose: str
    want: int = 0  # the clause of the goal that it serves
    repeat: Repeat = "once"
    args: dict[str, Any] = {}  # settled in advance, so the model is not asked for them
    fixed: bool = False  # a call of a routine: it is made as it stands, or not at all
    unplanned: bool = False  # the model gave no usable plan, so another try may
    repair: bool = False  # an edit that is to make the gate after it pass
    gate: bool = False  # a test run: when it fails, a repair is made and it runs again


class Plan(Value):
    steps: list[Step] = []
    position: int = 0
    since: int = 0  # the ledger's length when the current step began

    @property
    def step(self) -> Step | None:
        return self.steps[self.position] if self.position < len(self.steps) else None

    def advanced(self, ledger_length: int) -> "Plan":
        return self.but(position=self.position + 1, since=ledger_length)

    def with_next(self, *steps: Step) -> "Plan":
        """The same plan with more steps right after the current one."""
        after = self.position + 1
        return self.but(steps=[*self.steps[:after], *steps, *self.steps[after:]])


class Progress(Value):
    """What the verifier counts, and what it concluded. The edges read `remedy`."""

    steps: int = 0
    verified: int = 0  # the ledger's length at its last visit
    idle_turns: int = 0  # in a row, with no tool run
    failures: int = 0  # in a row, in the current step
    alarms: int = 0  # how far up the ladder of remedies the current clause is
    compacted_at: int = -1  # the value of `steps` at the last compaction
    remedy: Remedy = "none"
    # The model's way out of a step. Code says "cannot" if no call is open, "replan" if refused.
    claim: Literal["", "step_done", "cannot", "replan"] = ""
    passed_over: list[str] = []  # tools that did not help; they go to the end of the short list
    setbacks: list[str] = []  # what was tried and failed in the current clause, newest last
