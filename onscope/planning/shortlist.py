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
    ranked = context.toolbox.ranked(want.wording)
    if context.settings.guards("drift") and has_only_own_tools(context.toolbox):
        ranked = [(tool, 0.0) for tool in _own_tools(state, context, want, planned)]
    elif context.settings.guards("drift"):
        found = {each.tool.name: each for each in matches(context.toolbox, want)}
        ranked = [(tool, _score(tool, score, found.get(tool.name), want)) for tool, score in ranked]
        ranked.sort(key=lambda pair: -pair[1])
        # Where none of the user's own tools shares a word with the clause, words cannot decide.
        any_match = any(
            score for tool, score in ranked if tool.is_custom and _may_serve(tool, want)
        )
        blind = not any_match and not _is_about_files(want)
        ranked = [
            (tool, score)
            for tool, score in ranked
            if tool.name == planned
            or (has_use(tool, want, state.goal) and _may_help(tool, want, score or blind))
        ]
        if any_match and not _is_about_files(want):
            ranked = [
                (tool, score) for tool, score in ranked if tool.is_custom or tool.name == planned
            ]
    passed_over = state.progress.passed_over
    tools = sorted(
        (tool for tool, _ in ranked),
        key=lambda tool: (tool.name != planned, not serves(tool, want), tool.name in passed_over),
    )
    return tools[: context.settings.max_tools] if context.settings.guards("shortlist") else tools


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
