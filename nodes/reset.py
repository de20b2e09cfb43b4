"""Starts the context afresh. Goal, scope, ledger, facts and what was tried and failed remain."""

from dataclasses import replace

from onscope.context import Context
from onscope.evidence.facts import folded
from onscope.prompt.render import pressure
from onscope.state import Event, State, Update


def reset(state: State, context: Context) -> Update:
    summary = folded(state, len(state.ledger), context.model.window, context.model.estimate)
    stuck = [Event(guard="reset", detail="stuck; starting from the facts alone")]
    return {
        "summary": summary,
        "pressure": pressure(replace(state, summary=summary), context.model),
        "events": stuck if state.progress.idle_turns == 0 and state.progress.alarms == 3 else [],
    }
