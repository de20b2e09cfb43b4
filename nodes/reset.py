"""Starts the context afresh. Goal, scope, ledger, facts and what was tried and failed remain."""

from dataclasses import replace

from onscope.context import Context
from onscope.evidence.facts import folded
from onscope.prompt.render import pressure
from onscope.state import Event, State, Update


def reset(state: State, context: Context) -> Update:
    summary = folded(state, len(state.ledger), context.model.window, context.model.estimate)
    relieved = pressure(replace(state, summary=summary), context.model)
    # A reset for pressure has left its event already. One for being stuck has only the alarm's.
    cause = state.events[-1]
    stuck = (
        [] if cause.guard == "reset" else [Event(guard="reset", detail=f"stuck: {cause.detail}")]
    )
    return {"summary": summary, "pressure": relieved, "events": stuck}
