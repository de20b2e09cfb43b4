"""The typed state. Models and reducers only: nothing here does I/O."""

from onscope.state.agent import Report, State
from onscope.state.base import Value
from onscope.state.goal import FILE_ACTIONS, Action, FileAction, Goal, Scope, Want
from onscope.state.ledger import Effect, Event, Fact, LedgerEntry, Summary, Turn, Usage, digest
from onscope.state.plan import Call, Plan, Repeat, Step

__all__ = [
    "FILE_ACTIONS", "Action", "Call", "Effect", "Event", "Fact", "FileAction", "Goal",
    "LedgerEntry", "Plan", "Repeat", "Report", "Scope", "State", "Step", "Summary", "Turn",
    "Usage", "Value", "Want", "digest",
]  # fmt: skip
