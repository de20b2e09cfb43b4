"""The few tools that a clause is shown, out of all that the agent has."""

import re

from onscope.context import Context
from onscope.planning.on_request import is_on_request
from onscope.planning.own.choosing import contenders
from onscope.planning.own.clauses import has_only_own_tools, words_may_decide
from onscope.planning.own.matching import Match, matches
from onscope.scope.english import VERB
from onscope.scope.permission import has_use, serves
from onscope.scope.vocabulary import FILE_NOUN, THIS_PROJECT
from onscope.state import State, Want
from onscope.tools.tool import Tool
from onscope.tools.workspace import is_pattern
from onscope.words import overlap, terms, words


def shortlist(state: State, context: Context, want: Want, planned: str = "") -> list[Tool]:
    """The planned tool, those that can do what is wanted, then the rest by rank."""
    if (requested := context.tool(planned)) and is_on_request(requested):
        return [requested]  # reading a table by eye is no stand-in for a query
    if not context.settings.guards("drift"):
        tools = [tool for tool, _ in context.toolbox.ranked(want.wording)]
    elif has_only_own_tools(context.toolbox):
        tools = _own_tools(state, context, want, planned)
    else:
        tools = _useful_tools(state, context, want, planned)
    passed_over = state.progress.passed_over
    tools.sort(key=lambda t: (t.name != planned, not serves(t, want), t.name in passed_over))
    return tools[: context.settings.max_tools] if context.settings.guards("shortlist") else tools


def _useful_tools(state: State, context: Context, want: Want, planned: str) -> list[Tool]:
    """By rank, and without those that the clause has no use for."""
    found = {each.tool.name: each for each in matches(context.toolbox, want)}
    ranked = [
        (tool, _score(tool, score, found.get(tool.name), want))
        for tool, score in context.toolbox.ranked(want.wording)
    ]
    own_fits = any(score for tool, score in ranked if tool.is_custom and _may_serve(tool, want))
    is_elsewhere = not _is_about_files(want)

    def is_useful(tool: Tool, score: float) -> bool:
        if is_elsewhere and own_fits and not tool.is_custom:
            return False
        # Where none of the user's own tools shares a word with the clause, words cannot decide.
        is_blind = is_elsewhere and not own_fits
        return has_use(tool, want, state.goal) and _may_help(tool, want, score or is_blind)

    ranked.sort(key=lambda pair: -pair[1])
    return [tool for tool, score in ranked if tool.name == planned or is_useful(tool, score)]


def _score(tool: Tool, by_rank: float, match: Match | None, want: Want) -> float:
    """The "find" of `find_bed` is no reason to offer it for finding files."""
    if tool.is_custom and not match and _is_about_files(want):
        return 0
    return by_rank or (match.score if match and match.is_named and match.is_called_for else 0)


def _own_tools(state: State, context: Context, want: Want, planned: str) -> list[Tool]:
    """Among many tools, one that no word calls for would be a guess. A few are all shown."""
    found = [each.tool for each in contenders(state, context, want)]
    if not words_may_decide(context):
        usable = (tool for tool in context.toolbox if has_use(tool, want, state.goal))
        found += [tool for tool in usable if tool not in found and _may_serve(tool, want)]
    return [tool for tool in context.toolbox if tool.name == planned and tool not in found] + found


def finds_what_is_meant(tool: Tool, want: Want) -> bool:
    """Whether a finder's own keywords are the words by which the clause picks its files."""
    if "find" not in tool.does or any(not is_pattern(path) for path in want.targets):
        return False
    if want.action == "trash" and want.topic == ["tidy"] and not want.targets:
        return True
    is_of_files = FILE_NOUN.search(want.wording) or any(
        "*" in p for p in want.sources + want.targets
    )
    is_of_files = is_of_files or (want.action == "trash" and "tidy" in want.topic)
    picking = want.topic + want.background * (not want.targets and len(want.topic) < 4)
    return bool(is_of_files) and overlap(" ".join(picking), _telling(tool.keywords)) > 0


def _telling(keywords: str) -> list[str]:
    """Of 未使用, only the pair 未使 means "unused". The pair 使用 means the opposite."""
    return [terms(word)[0] for word in keywords.split() if terms(word)]


def _may_help(tool: Tool, want: Want, matched: float) -> bool:
    if "find" in tool.does:
        return finds_what_is_meant(tool, want)
    if tool.does:
        return want.action != "act" and not is_on_request(tool)  # no file tool sends an email
    return bool(matched) and _may_serve(tool, want)


def _may_serve(tool: Tool, want: Want) -> bool:
    """A question is never answered by `cancel_order`, whatever words they share."""
    verb = VERB.match(" ".join(words(tool.name)[:1]))
    acts = not tool.read_only and verb is not None and verb.lastgroup not in ("look", "tell")
    if acts and re.match(
        r"\w+_(?:status|info|details|history|count|list|lookup|search)", tool.name
    ):
        return True  # `order_status` only looks like an order
    return not acts or (want.action != "look" and not want.targets)


def _is_about_files(want: Want) -> bool:
    says_so = FILE_NOUN.search(want.wording) or THIS_PROJECT.search(want.wording)
    return bool(want.sources or want.targets or says_so)
