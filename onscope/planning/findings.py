"""Answers that code can give by itself, because the result is the answer."""

import re

from onscope.context import Context
from onscope.evidence import steps
from onscope.evidence.facts import gist
from onscope.evidence.figures import Tally, statistics_asked, tally
from onscope.evidence.quotes import answering_cell, answering_sentence
from onscope.evidence.recall import asked_terms, topic_terms, value_in
from onscope.planning.on_request import shown_result
from onscope.state import LedgerEntry, State, Want
from onscope.tools.checks import CHECK
from onscope.tools.reading import defined_name
from onscope.tools.workspace import is_pattern
from onscope.words import negations, overlap, terms

ASKS_WHERE = re.compile(
    r"\b(?:where|(?:which|what|how many) (?:\w+ )?(?:files?|modules?)|find|locate|search|grep"
    r"|list)\b"
    r"|どこ|どのファイル|探|検索|見つけ|場所|一覧",
    re.IGNORECASE,
)
ASKS_FOR_WORDS = re.compile(
    "summar|explain|describe|compare|translate|analy|review|about|要約|説明|比|翻訳", re.IGNORECASE
)
ASKS_FOR_A_FACT = re.compile(r"(?i)\b(?:wh(?:o|at|ich|en)|look up|tell me the)|誰|は何|いつ|を教え")
YES_OR_NO = re.compile(r"(?i)^(?:is|are|does|do|why|should)\b|なぜ")
SHOWN_LINES = 200
SHORT_RECORD = 400  # characters


def direct_answer(state: State, context: Context, index: int) -> str | None:
    want = state.goal.wants[index]
    if (result := shown_result(state, context, index)) is not None:
        return result
    figures = tally([entry for entry in state.evidence if entry.want <= index])
    if figures and (asked := statistics_asked(want)):
        described = figures.describe(asked, japanese=state.goal.language == "ja")
        return "\n".join([described, *_winners(figures, asked, state)])
    entries = [entry for entry in state.entries_for(index) if entry.ok and entry.tool != CHECK]
    if not entries or statistics_asked(want):
        return None
    last = entries[-1]
    if last.item and not ASKS_FOR_WORDS.search(want.clause):
        lines = [f"{e.item}: {gist(e, topic_terms(want))}" for e in entries if e.item]
        return "\n".join(lines)
    if context.does(last.tool, "find"):
        return within_scope(last, state, index)
    if context.does(last.tool, "list"):
        return last.result
    if (
        context.does(last.tool, "search")
        and last.items
        and ASKS_WHERE.search(want.clause)
        and not negations(want.clause)
    ):
        return _places(last, want)
    if len(entries) == 1 and context.does(last.tool, "read") and (line := _setting(last, want)):
        return line + cited(entries, state.goal.language)
    if sentence := _sentence(entries, want, context):
        return sentence + cited(entries, state.goal.language)
    asks_about_it = want.topic or overlap(last.result, topic_terms(want))  # a remark may say what
    only_shows = (
        not asks_about_it and want.repeat == "once" and not ASKS_FOR_WORDS.search(want.clause)
    )
    if context.does(last.tool, "read") and only_shows:
        return "\n\n".join(f"{e.args['path']}:\n{_head(e.result)}" for e in entries)
    return None


def _winners(figures: Tally, asked: list[str], state: State) -> list[str]:
    """ "Who has the most?" is answered by the rest of that file, and not by its name."""
    holders = [item for statistic in asked for item in figures.holders(statistic)[:2]]
    texts = {entry.item: entry.result.strip() for entry in state.evidence if entry.item in holders}
    return [
        f"{item}: {'; '.join(filter(None, text.splitlines()))}"
        for item, text in texts.items()
        if "\n" in text and len(text) <= SHORT_RECORD
    ]


def cited(results: list[LedgerEntry], language: str) -> str:
    paths = dict.fromkeys(str(entry.args["path"]) for entry in results if "path" in entry.args)
    label = "出典" if language == "ja" else "from"
    return f" ({label} {', '.join(paths)})" if paths else ""


def _setting(read: LedgerEntry, want: Want) -> str:
    """The line of the one setting whose name is all that the clause asks about."""
    wanted = topic_terms(want) - {"set", "valu", "設定"}
    found = value_in(read.result, wanted) if want.topic and want.repeat == "once" else None
    is_all = found and found.value and set(terms(found.key)) == wanted
    is_plain = not (
        want.values or ASKS_FOR_WORDS.search(want.clause) or YES_OR_NO.search(want.clause)
    )
    return found.line.rstrip(",") if found and is_all and is_plain and len(found.line) < 120 else ""


def _sentence(entries: list[LedgerEntry], want: Want, context: Context) -> str:
    """Quoting it is quicker than the model, and cannot mix up two sentences."""
    asks_for_a_fact = ASKS_FOR_A_FACT.search(want.clause) and want.repeat == "once"
    is_plain = not (ASKS_FOR_WORDS.search(want.clause) or YES_OR_NO.search(want.clause))
    are_texts = all(context.does(e.tool, "read") or context.does(e.tool, "search") for e in entries)
    if not (asks_for_a_fact and is_plain and are_texts) or len(entries) > 1:
        return ""
    return answering_cell(entries[0], want) or answering_sentence(entries, want, asked_terms(want))


def within_scope(finding: LedgerEntry, state: State, index: int) -> str:
    """A finder looks at the whole workspace; the clause may be about a part."""
    want = state.goal.wants[index]
    left_out = set(finding.items or []) - set(steps.listed(state, index))
    if not left_out or not (
        state.scope.excluded_paths or any(map(is_pattern, want.sources + want.targets))
    ):
        return finding.result
    mark = " (依頼の対象外)" if state.goal.language == "ja" else " (outside the request)"
    lines = finding.result.splitlines()
    return "\n".join(line + mark * (line[2:].partition(": ")[0] in left_out) for line in lines)


def _places(search: LedgerEntry, want: Want) -> str:
    lines = search.result.splitlines()
    if re.search(r"defin|declar|implement|定義", want.clause):
        names = set(terms(str(search.args.get("text", ""))))
        defining = [
            line for line in lines if set(terms(defined_name(line.split(": ", 1)[-1]))) == names
        ]
        lines = defining or lines
    elif re.search(r"\bfiles\b", want.clause) and search.items:
        return "\n".join([f"{len(search.items)} files:", *search.items[:SHOWN_LINES]])
    return "\n".join(lines)


def _head(text: str) -> str:
    lines = text.splitlines()
    more = [f"[{len(lines) - SHOWN_LINES} more lines not shown]"] * (len(lines) > SHOWN_LINES)
    return "\n".join(lines[:SHOWN_LINES] + more)
