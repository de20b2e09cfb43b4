"""The graph's state: everything that the agent remembers."""

from dataclasses import dataclass, field
from operator import add
from typing import Annotated, Any, Literal

from langchain_core.messages import AnyMessage
from langgraph.graph import add_messages

from onscope.state.base import Value
from onscope.state.goal import Call, Goal, Scope, Want
from onscope.state.ledger import Event, LedgerEntry, Summary, Turn
from onscope.state.plan import Plan, Progress

Update = dict[str, Any]  # what a node returns: new values for some fields of State


class Report(Value):
    status: Literal["done", "incomplete"]
    answer: str
    verified_by: list[str] = []


@dataclass
class State:
    # These only grow, over all the requests of a thread.
    messages: Annotated[list[AnyMessage], add_messages] = field(default_factory=list)  # the talk
    ledger: Annotated[list[LedgerEntry], add] = field(default_factory=list)  # every tool call
    events: Annotated[list[Event], add] = field(default_factory=list)  # what the guards did
    turns: Annotated[list[Turn], add] = field(default_factory=list)  # every model call

    # These are about one request. See `begun`.
    goal: Goal = field(default_factory=Goal)  # what is asked for, as the scoper read it
    scope: Scope = field(default_factory=Scope)  # what the talk is about, and what it has left
    plan: Plan = field(default_factory=Plan)  # the planner writes it, the verifier moves it on
    summary: Summary = field(default_factory=Summary)  # old results, folded by the compactor
    progress: Progress = field(default_factory=Progress)
    offered: list[str] = field(default_factory=list)  # the router's short list for this step
    pending: list[Call] = field(default_factory=list)  # chosen and checkpointed, not yet run
    pressure: float = 0.0  # the share of the window that the next prompt would take, untrimmed
    report: Report | None = None

    def begun(self, goal: Goal) -> Update:
        """The start of a new request. A field that is not set here outlasts the old one."""
        entries = len(self.ledger)
        return {
            "goal": goal.but(
                first_entry=entries, first_event=len(self.events), first_turn=len(self.turns)
            ),
            "plan": Plan(since=entries),
            "progress": Progress(verified=entries),
            "summary": Summary(covers=entries),
            "pending": [],
            "report": None,
        }

    @property
    def evidence(self) -> list[LedgerEntry]:
        """The ledger since the current goal was set."""
        return self.ledger[self.goal.first_entry :]

    @property
    def want(self) -> Want:
        """The clause that the current step serves."""
        return self.goal.wants[self.plan.step.want if self.plan.step else -1]

    def entries_for(self, want: int) -> list[LedgerEntry]:
        return [entry for entry in self.evidence if entry.want == want]
