"""Whether what the user's tools gave bears on the question. A result alone is no answer."""

import re

from onscope.context import Context
from onscope.planning.own.calls import left_unused
from onscope.planning.own.catalogue import catalogue, stems
from onscope.planning.own.clauses import has_only_own_tools, words_may_decide
from onscope.planning.own.literals import literals
from onscope.planning.own.matching import matches, words_asked
from onscope.planning.own.parameters import parameters_of
from onscope.planning.own.rows import SAYS_NONE, rows_of
from onscope.planning.own.suppliers import gives_whole_records
from onscope.prompt.render import label
from onscope.state import LedgerEntry, State
from onscope.tools.tool import Tool
from onscope.words import clip, terms

ANOTHER_TIME = re.compile(
    r"\b(?:yesterday|tomorrow|(?:last|next) (?:week|month|year|night|\w+day)|\w+ \w+ ago)\b", re.I
)
OVER_TIME = stems("history log past forecast period month week year")
FINDS = re.compile("find|search|look_?up")
YES_OR_NO = re.compile(r"(?i)^(?:is|are|do|does|has|have)\b|\b(?:or|if|whether)\b")


def unanswered(state: State, context: Context, index: int) -> str:
    """Why there is no answer. The model's own knowledge is none, of the user's records."""
    want = state.goal.wants[index]
    if state.evidence or not has_only_own_tools(context.toolbox):
        return left_unused(state, context, index) or _beside_the_point(state, context, index)
    has_an_id = any(each.kind in ("code", "date") for each in literals(want.wording))
    is_theirs = has_an_id or re.search(r"\b(?:my|our|we|i)\b|私の", want.clause, re.IGNORECASE)
    is_for_a_tool = words_may_decide(context) and (
        matches(context.toolbox, want) or not want.question or state.goal.language == "ja"
    )
    return "none of the tools gives that" if is_theirs or is_for_a_tool else ""


def _beside_the_point(state: State, context: Context, index: int) -> str:
    """A search that found nothing, or a whole record that lacks what is asked about it."""
    want = state.goal.wants[index]
    last = next((entry for entry in reversed(state.entries_for(index)) if entry.ok), None)
    tool, tools = last and context.tool(last.tool), catalogue(context.toolbox)
    if not (last and tool and words_may_decide(context)):
        return ""
    if when := _time_passed_over(tool, last, tools.english(want.clause)):
        return f"{label(last)} takes no account of: {when}"
    is_an_echo = terms(last.result) and set(terms(last.result)) <= set(terms(want.wording))
    if is_an_echo and not YES_OR_NO.search(want.clause):
        return f"{label(last)} says nothing new"
    is_empty = not rows_of(last.result) or SAYS_NONE.match(last.result)
    given = [each.value for each in literals(tools.english(state.goal.text))]
    is_a_guess = not any(str(value) in given for value in last.args.values())
    is_from_a_result = len(state.entries_for(index)) > 1
    if (
        is_empty
        and last.args
        and (FINDS.search(tool.name) or (is_a_guess and not is_from_a_result))
    ):
        return f"{label(last)} found nothing"
    asked = words_asked(want, tools)
    if not FINDS.search(tool.name) or "id" in terms(want.clause):
        asked &= tools.known  # a result may say it in other words, unless another tool has these
    has = stems(f"{tool.name} {tool.description.partition(' by ')[0]} {last.result[:4000]}")
    is_a_second_look = any(e.guard == "shortlist" for e in state.events[state.goal.first_event :])
    is_vague = gives_whole_records(tool, tools.subjects) or is_a_second_look
    if is_vague and asked and not tools.alike(*asked) & has:
        return f"{label(last)} does not say: {clip(last.result, 300)}"
    return ""


def _time_passed_over(tool: Tool, entry: LedgerEntry, asked: str) -> str:
    """A reading of now is no answer about last week."""
    when, has_times = ANOTHER_TIME.search(asked), re.search(r"\d[-:/]\d\d|day\b", entry.result)
    is_dated = any(each.sort in ("date", "time") for each in parameters_of(tool))
    if not when or has_times or is_dated or len(rows_of(entry.result)) > 1:
        return ""
    about = stems(f"{tool.name} {tool.description} {' '.join(map(str, entry.args))}")
    return "" if about & (stems(when[0]) | OVER_TIME) else when[0]
