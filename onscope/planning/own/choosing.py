"""Which of the user's tools a clause is for: by its words alone, or else which few to ask about."""

from onscope.context import Context
from onscope.planning.own.clauses import fitting, words_may_decide
from onscope.planning.own.matching import Match, catalogue, clear_best
from onscope.planning.own.values import Sources
from onscope.scope.permission import has_use
from onscope.state import State, Want
from onscope.tools.tool import Tool
from onscope.words import is_japanese

CLOSE = 0.6  # of the best score; a small model picks a poor match as readily as a good one


def contenders(state: State, context: Context, want: Want) -> list[Match]:
    """The tools that the clause calls for, best first."""
    found = [
        each
        for each in fitting(context.toolbox, want)
        if each.is_called_for and has_use(each.tool, want, state.goal)
    ]
    if state.progress.alarms and want.action == "look":
        return found  # the best matches did not have the answer
    return [each for each in found if each.score >= CLOSE * found[0].score]


def settled_tool(state: State, context: Context, index: int) -> Tool | None:
    """The tool, if there is no need to ask."""
    want = state.goal.wants[index]
    if not words_may_decide(context):
        return None
    found = contenders(state, context, want)
    if state.progress.alarms:
        return _tool_to_keep(state, context, index)
    sources = Sources(state, context, index)
    return clear_best([each for each in found if sources.look_ups(each.tool) is not None] or found)


def _tool_to_keep(state: State, context: Context, index: int) -> Tool | None:
    """An action that failed is not made up for by another, unless the user turned it down."""
    planned = [context.tool(step.tool) for step in state.plan.steps if step.want == index]
    main = next((tool for tool in reversed(planned) if tool and tool.is_custom), None)
    calls = [entry for entry in state.entries_for(index) if main and entry.tool == main.name]
    is_turned_down = any("did not approve" in entry.result for entry in calls)
    return None if is_turned_down else main


def task_line(want: Want, context: Context) -> str:
    """A Japanese clause is given in the words that the model knows."""
    if not is_japanese(want.wording):
        return want.wording
    english = catalogue(context.toolbox).english(want.wording).replace(" ;", "")
    return f"{want.wording}\n(In English words: {english})"
