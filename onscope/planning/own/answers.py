"""What a look-up by one of the user's tools settles, with no need for the model's words."""

import re

from onscope.context import Context
from onscope.planning.own import records
from onscope.planning.own.calls import left_unused
from onscope.planning.own.choosing import contenders
from onscope.planning.own.clauses import has_only_own_tools, words_may_decide
from onscope.planning.own.literals import literals
from onscope.planning.own.matching import catalogue, clear_best, matches
from onscope.prompt.render import label
from onscope.state import State

SHORT = 300  # characters
NEEDS_THOUGHT = re.compile(
    r"^(?:is|are|was|were|does|do|did|has|have)\b|\b(?:whether|if|why"
    r"|how many(?= \w+s (?:are|do))|total|difference|than|most"
    r"|\w{3,}est|summar\w+|explain|compare)\b|合計|一番|最も|差|比べ|要約",
    re.IGNORECASE,
)


def own_answer(state: State, context: Context, index: int) -> str:
    """Empty if the model has to word it."""
    want = state.goal.wants[index]
    entries = [entry for entry in state.entries_for(index) if entry.ok]
    if not entries or not words_may_decide(context):
        return ""
    asked = catalogue(context.toolbox).english(want.clause)
    own = [entry for entry in entries if entry.tool == entries[-1].tool]
    if len(own) == 1 and (worked_out := _worked_out(own[0].result.strip(), asked)):
        return f"{label(own[0])}: {worked_out}"
    found = contenders(state, context, want)
    best = found[0].tool if found and found[0].is_named else clear_best(found)
    # The model words Japanese too badly to be asked, even where the tool was its own choice.
    is_sure = (best and best.name == own[0].tool) or state.goal.language == "ja"
    is_short = all(len(entry.result) <= SHORT for entry in own)
    is_plain = state.goal.language == "ja" or not NEEDS_THOUGHT.search(asked)
    if not (is_sure and is_short and is_plain):
        return ""
    return "\n".join(f"{label(entry)}: {_rows_meant(entry.result, asked)}" for entry in own)


def _worked_out(result: str, asked: str) -> str:
    """A small model cannot compare, count or subtract."""
    rows, amounts = records.records(result), records.figures(f"- {result}")
    if len(rows) > 1 and (records.LEAST.search(asked) or records.MOST.search(asked)):
        best = records.meant(rows, " ".join(re.findall(r"\w+est|most \w+", asked)), [])
        return best[0] if len(best) == 1 else ""
    is_a_share = len(amounts) == 2 and re.search(r"\bused\b", result) and len(rows) <= 2
    if is_a_share and re.search(r"\b(?:left|free|remain\w*|available)\b", asked):
        return f"{result} ({max(amounts) - min(amounts):.10g} left)"
    return ""


def _rows_meant(result: str, asked: str) -> str:
    rows = result.strip().splitlines()
    return "\n".join(records.meant(rows, asked, literals(asked)) or rows)


def unanswered(state: State, context: Context, index: int) -> str:
    """Why there is no answer. The model's own knowledge is none, of the user's records."""
    want = state.goal.wants[index]
    if state.evidence or not has_only_own_tools(context.toolbox):
        return left_unused(state, context, index)
    has_an_id = any(each.kind in ("code", "date") for each in literals(want.wording))
    is_theirs = has_an_id or re.search(r"\b(?:my|our|we|i)\b|私の", want.clause, re.IGNORECASE)
    is_for_a_tool = words_may_decide(context) and (
        matches(context.toolbox, want) or not want.question
    )
    return "none of the tools gives that" if is_theirs or is_for_a_tool else ""
