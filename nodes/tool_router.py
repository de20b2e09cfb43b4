"""Narrows the toolbox to the few tools that the current step may use."""

from onscope.context import Context
from onscope.evidence.steps import current
from onscope.planning.shortlist import shortlist
from onscope.state import State, Update


def tool_router(state: State, context: Context) -> Update:
    tools = shortlist(state, context, state.want, planned=current(state).tool)
    return {"offered": [tool.name for tool in tools]}
