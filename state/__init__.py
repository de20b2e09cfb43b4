"""The typed state. Models and reducers only: nothing here does I/O."""

from onscope.state.agent import Report, State, Update
from onscope.state.base import Value
from onscope.state.goal import (
    FILE_ACTIONS,
    Action,
    Call,
    Condition,
    FileAction,
    Goal,
    Repeat,
    Scope,
    Want,
)
from onscope.state.ledger import (
    Effect,
    Event,
    Fact,
    LedgerEntry,
    Reading,
    Summary,
    Turn,
    Usage,
    digest,
)
from onscope.state.plan import Plan, Progress, Remedy, Step

__all__ = [
    "FILE_ACTIONS", "Action", "Call", "Condition", "Effect", "Event", "Fact", "FileAction", "Goal",
    "LedgerEntry", "Plan", "Progress", "Reading", "Remedy", "Repeat", "Report", "Scope", "State",
    "Step", "Summary", "Turn", "Update", "Usage", "Value", "Want", "digest",
]  # fmt: skip
