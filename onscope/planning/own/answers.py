"""What a look-up by one of the user's tools settles, with no need for the model's words."""

import re

from onscope.context import Context
from onscope.planning.own import records
from onscope.planning.own.catalogue import catalogue, stems
from onscope.planning.own.choosing import contenders
from onscope.planning.own.clauses import words_may_decide
from onscope.planning.own.comparing import HIGHER, LOWER, measures, selected
from onscope.planning.own.literals import literals
from onscope.planning.own.matching import clear_best
from onscope.planning.own.rows import rows_of
from onscope.planning.own.thesaurus import alike
from onscope.prompt.render import label
from onscope.state import LedgerEntry, State
from onscope.words import clip

SHORT = 300  # characters
SHOWN_ROWS = 20
GAP = re.compile(
    r"\b(?:difference|gap|how (?:many|much)\b.*\b(?:more|less|fewer|than))\b|何.*(?:higher|lower)",
    re.I,
)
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
    whole = catalogue(context.toolbox).english(want.wording)
    own = [entry for entry in entries if entry.tool == entries[-1].tool]
    if len(own) == 1 and (
        worked_out := _counted(own[0], asked, whole) or _worked_out(own[0], asked)
    ):
        return f"{label(own[0])}: {worked_out}"
    if len(own) > 1 and (compared := _compared(own, asked, state.goal.language)):
        return compared
    found = contenders(state, context, want)
    best = found[0].tool if found and found[0].is_named else clear_best(found)
    # The model words Japanese too badly to be asked, even where the tool was its own choice.
    is_sure = (best and best.name == own[0].tool) or state.goal.language == "ja"
    is_sure = is_sure or not (found and found[0].is_telling)  # the model chose it twice
    is_short = all(len(entry.result) <= SHORT for entry in own)
    is_plain = state.goal.language == "ja" or not NEEDS_THOUGHT.search(asked)
    if not (is_sure and is_short and is_plain):
        return ""
    return "\n".join(f"{label(entry)}: {_rows_meant(entry.result, asked)}" for entry in own)


def _counted(entry: LedgerEntry, asked: str, whole: str) -> str:
    """For "how many orders", where the result lists orders."""
    rows, tool = rows_of(entry.result), stems(entry.tool)
    counted = re.search(r"(?i)\b(?:how many|count|number of) (.{0,40})|何 ?units", asked)
    if not counted or not (len(rows) > 1 or "list" in entry.tool.lower()):
        return ""
    nouns = alike(*stems(counted[1] or ""))
    if any(each.label & nouns - tool for row in rows for each in records.amounts(row)):
        return ""  # "how many seats", where each row has a number of seats
    given = [each for each in literals(whole) if each.value not in map(str, entry.args.values())]
    topic = " ".join(word for word in asked.split() if not stems(word) & tool)
    found = [] if re.match(r"(?i)(?:there are )?no\b", entry.result) else rows
    found = records.meant(found, topic, given)
    return "\n".join([f"{len(found)}", *found[:SHOWN_ROWS]])


def _compared(entries: list[LedgerEntry], asked: str, language: str) -> str:
    """Each result, and what follows from their figures."""
    figures, lines = measures(entries, asked), [f"{label(e)}: {_flat(e)}" for e in entries]
    english = language == "en"
    if figures and len(figures) == 2 and GAP.search(asked):
        gap = abs(figures[0] - figures[1])
        lines.append(f"{'Difference' if english else '差'}: {gap:.10g}")
    elif figures and re.search(r"\b(?:total|(?:al)?together|combined|sum|add up)\b", asked):
        lines.append(f"{'Total' if english else '合計'}: {sum(figures):.10g}")
    elif figures and (HIGHER.search(asked) or LOWER.search(asked)):
        lines += [f"→ {', '.join(map(str, e.args.values()))}" for e in selected(entries, asked)]
    return "\n".join(lines) if len(lines) > len(entries) else ""


def _flat(entry: LedgerEntry) -> str:
    return clip("; ".join(rows_of(entry.result)), SHORT)


def _worked_out(entry: LedgerEntry, asked: str) -> str:
    """A small model cannot compare or subtract."""
    result = entry.result.strip()
    rows, amounts = rows_of(result), records.figures(f"- {result}")
    if len(rows) > 1 and (records.LEAST.search(asked) or records.MOST.search(asked)):
        best = records.meant(rows, " ".join(re.findall(r"\w+est|most \w+", asked)), [])
        return best[0] if len(best) == 1 else ""
    is_a_share = len(amounts) == 2 and re.search(r"\bused\b", result) and len(rows) <= 2
    if is_a_share and re.search(r"\b(?:left|free|remain\w*|available)\b", asked):
        return f"{result} ({max(amounts) - min(amounts):.10g} left)"
    return ""


def _rows_meant(result: str, asked: str) -> str:
    rows = rows_of(result) if "\n" in result.strip() or result[:1] in "{[" else [result]
    rows = rows or [result]
    return "\n".join(records.meant(rows, asked, literals(asked)) or rows)
