"""Narrows the toolbox to the few tools that the current step may use."""

from onscope.context import Context
from onscope.planning.own.calls import next_tool
from onscope.planning.scene import Scene
from onscope.planning.shortlist import shortlist
from onscope.state import State, Update


def tool_router(state: State, context: Context) -> Update:
    planned = next_tool(Scene(state, context))
    tools = shortlist(state, context, state.want, planned=planned.name if planned else "")
    return {"offered": [tool.name for tool in tools]}
