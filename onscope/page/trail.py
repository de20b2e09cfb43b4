"""What each node of a thread did, read from the difference between its checkpoints."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from langgraph.graph import END
from langgraph.pregel import Pregel
from langgraph.types import StateSnapshot

from onscope.state import Event, LedgerEntry, Plan, Scope, State, Turn
from onscope.stored import config_of

PRUNED, EDITED = "(pruned history)", "(edited state)"


@dataclass(frozen=True)
class Visit:
    step: int  # as in the `steps` view
    node: str
    pressure: float
    entries: list[LedgerEntry]
    events: list[Event]
    turns: list[Turn]
    scope: Scope | None  # these three are None where they did not change
    plan: Plan | None
    goal: str | None


@dataclass(frozen=True)
class Trail:
    state: State
    visits: list[Visit]
    next: str  # END, or the node that it stopped before


def trail(graph: Pregel[Any, Any, Any, Any], thread: str) -> Trail:
    line = _newest_branch(list(graph.get_state_history(config_of(thread))))
    visits = [_visit(PRUNED, State(), line[0])] if line[0].parent_config else []
    for before, after in pairwise(line):
        source = (after.metadata or {}).get("source")
        if source != "input":
            node = before.tasks[0].name if source == "loop" and before.tasks else EDITED
            visits.append(_visit(node, State(**before.values), after))
    last = line[-1]
    return Trail(State(**last.values), visits, last.tasks[0].name if last.tasks else END)


def _newest_branch(history: list[StateSnapshot]) -> list[StateSnapshot]:
    """Oldest first, without what a fork left behind."""
    line = history[:1]
    for snapshot in history[1:]:
        if snapshot.config == line[-1].parent_config:
            line.append(snapshot)
    return line[::-1]


def _visit(node: str, old: State, snapshot: StateSnapshot) -> Visit:
    new = State(**snapshot.values)
    return Visit(
        step=(snapshot.metadata or {}).get("step", 0),
        node=node,
        pressure=new.pressure,
        entries=new.ledger[len(old.ledger) :],
        events=new.events[len(old.events) :],
        turns=new.turns[len(old.turns) :],
        scope=new.scope if new.scope != old.scope else None,
        plan=new.plan if new.plan.steps and new.plan.steps != old.plan.steps else None,
        goal=new.goal.text if new.goal != old.goal else None,
    )
