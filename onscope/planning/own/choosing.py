"""Which of the user's tools a clause is for: by its words alone, or else which few to ask about."""

from dataclasses import replace

from onscope.context import Context
from onscope.planning.own.catalogue import catalogue
from onscope.planning.own.cautions import is_another_job
from onscope.planning.own.clauses import fitting, words_may_decide
from onscope.planning.own.literals import literals
from onscope.planning.own.look_ups import look_ups
from onscope.planning.own.matching import Match, clear_best, words_asked
from onscope.planning.own.parameters import parameters_of, required_by
from onscope.planning.own.readers import lists, only_reads
from onscope.planning.own.suppliers import gives_whole_records
from onscope.planning.own.values import Sources
from onscope.scope.permission import has_use
from onscope.state import State, Want
from onscope.tools.tool import Tool
from onscope.words import is_japanese, words

CLOSE = 0.6  # of the best score; a small model picks a poor match as readily as a good one
# What is left of a score.
OUT_OF_REACH, UNUSED_VALUE, BY_A_LIST, ODD_PREFIX, LOOK_UP = 0.3, 0.6, 0.8, 0.9, 0.95


def contenders(state: State, context: Context, want: Want) -> list[Match]:
    """The tools that the clause calls for, best first."""
    found = [
        each
        for each in fitting(context.toolbox, want)
        if each.is_called_for and has_use(each.tool, want, state.goal)
    ]
    sources = Sources(state, context, state.goal.wants.index(want))
    found = [replace(each, score=each.score * _usability(each.tool, sources)) for each in found]
    found = sorted((each for each in found if each.score), key=lambda each: -each.score)
    if state.progress.alarms and want.action == "look":
        return found  # the best matches did not have the answer
    return [each for each in found if each.score >= CLOSE * found[0].score]


def settled_tool(state: State, context: Context, index: int) -> Tool | None:
    """The tool, if there is no need to ask."""
    want = state.goal.wants[index]
    if not words_may_decide(context):
        return None
    if state.progress.alarms:
        return _tool_to_keep(state, context, index)
    return None if ballot(state, context, index) else clear_best(contenders(state, context, want))


def _usability(tool: Tool, sources: Sources) -> float:
    """The right tool can be given what it needs, and has a use for the values that are given."""
    before = look_ups(tool, sources.afresh)
    if before is None:
        return OUT_OF_REACH
    parameters = [each for one in (*before, tool) for each in parameters_of(one)]
    if not only_reads(tool) and is_another_job(tool, parameters, sources):
        return 0
    taken = {str(value) for each in parameters for value in sources.afresh.in_request(each)}
    given = [
        each
        for each in literals(sources.texts[0])
        if each.kind in ("date", "code", "email")
        or (each.kind == "number" and each.label & sources.tools.subjects)
    ]
    share = UNUSED_VALUE if any(each.value not in taken for each in given) else 1.0
    names = [each.value for each in sources.given if each.kind in ("quote", "name")]
    if names and taken.isdisjoint(names):  # a list may still have them among its rows
        share *= BY_A_LIST if any(map(lists, (*before, tool))) else UNUSED_VALUE
    initials = {word[0] for word in words(" ".join(f"{p.tool.name} {p.name}" for p in parameters))}
    if any(each.kind == "code" and each.value[0].lower() not in initials for each in given):
        share *= ODD_PREFIX  # EXP-12 is sooner an expense than a leave request
    return share * LOOK_UP ** len(before)


def ballot(state: State, context: Context, index: int) -> list[Tool]:
    """For a question that words leave open: the look-ups that could be about it, best first."""
    want, sources = state.goal.wants[index], Sources(state, context, index)
    if want.action != "look" or not words_may_decide(context):
        return []
    found = contenders(state, context, want)
    is_clear = found and found[0].is_telling and not sources.calls
    if is_clear and (found[0].is_named or _usability(found[0].tool, sources) > UNUSED_VALUE):
        return []
    asked = words_asked(want, sources.tools)
    if asked and all(map(is_japanese, asked)):
        return []  # the model could not read it either
    score = {each.tool.name: each.score for each in fitting(context.toolbox, want)}
    tried = {entry.tool for entry in sources.calls}
    usability = {
        tool.name: _usability(tool, sources)
        for tool in sources.tools.readers
        if tool.name not in tried and (tool.name in score or _is_about_it(tool, sources))
    }
    usable = {name: (score.get(name, 0) + 1) * share for name, share in usability.items()}
    tools = [tool for tool in context.toolbox if usable.get(tool.name, 0) > OUT_OF_REACH]
    tools = [tool for tool in tools if usability[tool.name] > UNUSED_VALUE] or tools
    # A record that was looked up may have the id of another, whose fields no docstring lists.
    records = (t for t in tools if gives_whole_records(t, sources.tools.subjects) and not lists(t))
    whole = {tool.name for tool in records if tried}
    return sorted(tools, key=lambda tool: (tool.name not in whole, -usable[tool.name]))


def _is_about_it(tool: Tool, sources: Sources) -> bool:
    first = next(iter(look_ups(tool, sources) or []), tool)
    return any(sources.values(each) or sources.untried(each) for each in required_by(first))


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
