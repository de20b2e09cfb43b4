"""The few tools that a clause is shown, out of all that the agent has."""

from onscope.context import Context
from onscope.planning.on_request import is_on_request
from onscope.scope.permission import has_use, serves
from onscope.state import State, Want
from onscope.tools.tool import Tool
from onscope.words import overlap, terms


def shortlist(state: State, context: Context, want: Want, planned: str = "") -> list[Tool]:
    """The planned tool, those that can do what is wanted, then the rest by rank."""
    if (requested := context.tool(planned)) and is_on_request(requested):
        return [requested]  # reading a table by eye is no stand-in for a query
    ranked = context.toolbox.ranked(want.clause)
    if context.settings.guards("drift"):
        # Where none of the user's own tools shares a word with the clause, words cannot decide.
        any_match = any(score for tool, score in ranked if not tool.does)
        blind = not any_match and not (want.sources or want.targets)
        ranked = [
            (tool, score)
            for tool, score in ranked
            if tool.name == planned
            or (has_use(tool, want, state.goal) and _may_help(tool, want, score or blind))
        ]
    passed_over = state.progress.passed_over
    tools = sorted(
        (tool for tool, _ in ranked),
        key=lambda tool: (tool.name != planned, not serves(tool, want), tool.name in passed_over),
    )
    return tools[: context.settings.max_tools] if context.settings.guards("shortlist") else tools


def finds_what_is_meant(tool: Tool, want: Want) -> bool:
    """Whether a finder's own keywords are the words by which the clause picks its files."""
    return "find" in tool.does and overlap(tool.keywords, terms(" ".join(want.topic))) > 0


def _may_help(tool: Tool, want: Want, matched: float) -> bool:
    if "find" in tool.does:
        return finds_what_is_meant(tool, want)
    if tool.does:
        return want.action != "act" and not is_on_request(tool)  # no file tool sends an email
    return bool(matched)
