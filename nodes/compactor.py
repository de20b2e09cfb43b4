"""Folds old results into the summary. Facts are quoted by code, so none can be invented."""

from dataclasses import replace

from onscope.context import Context
from onscope.evidence.facts import folded
from onscope.prompt.render import pressure
from onscope.state import State, Update

KEPT_RESULTS = 5
HEADROOM = 0.75  # of the threshold; without it the very next result would compact again


def compactor(state: State, context: Context) -> Update:
    model = context.model
    for kept in range(KEPT_RESULTS, -1, -1):
        summary = folded(state, len(state.ledger) - kept, model.window, model.estimate)
        relieved = pressure(replace(state, summary=summary), model)
        if relieved <= context.settings.compact_at * HEADROOM:
            break
    progress = state.progress.but(compacted_at=state.progress.steps)
    return {"summary": summary, "pressure": relieved, "progress": progress}
