"""The responder's answer to a question. Where the model words it, its words are checked first."""

import re
from dataclasses import dataclass

from onscope.context import Context
from onscope.evidence import claims
from onscope.evidence.answers import ASKS_WHO, NOT_SAID, Draft, fault_of
from onscope.evidence.figures import statistics_asked, tally
from onscope.evidence.leads import breaks_off
from onscope.evidence.recall import recalled, topic_terms, value_in
from onscope.nodes.talking import strays, talk
from onscope.planning.findings import cited, direct_answer
from onscope.planning.narrowing import unheeded_by_a_search, unheeded_by_a_tally
from onscope.planning.own.answers import own_answer
from onscope.planning.own.relevance import unanswered
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question, shown
from onscope.scope.vocabulary import EACH
from onscope.state import LedgerEntry, State, Want
from onscope.tools.entries import entries
from onscope.tools.excerpt import excerpt
from onscope.words import clip, overlap, terms

RULES = "You answer a question in one short sentence, using only the results that you are shown."
RULES_WITHOUT_TOOLS = "You are a helpful assistant. Answer briefly."
TRIES = 2
ONLY_SOME = re.compile(r"(?i)\b(?:only|just) (?:the ones|those)\b|\b(?:lacks?|without)\b|ものだけ")
NEEDS_LIVE_DATA = re.compile(
    r"\b(?:today|tomorrow|tonight|right now|current (?:time|date|price|weather)|latest|yesterday"
    r"|this week)\b"
    r"|今日|明日|現在|最新|今の",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Answer:
    text: str
    problem: str = ""  # why the question is not answered, if it is not


def answer(state: State, context: Context, index: int, asker: Asker) -> Answer:
    """Code answers where it can. The model is the last resort."""
    want = state.goal.wants[index]
    if state.goal.is_talk:
        return Answer(*talk(state, context, asker))
    if (direct := direct_answer(state, context, index)) is not None:
        return _with_its_caveat(direct, state, context, index)
    if problem := unanswered(state, context, index):
        return Answer("", problem)
    if itself_says := own_answer(state, context, index):
        return Answer(itself_says)
    results = list(reversed(recalled(state, index)))
    if not results:
        found = _from_knowledge(want, asker)
        if strayed := strays(found.text, state):
            asker.note("context_check", f"discarded a reply that brought up {strayed}")
            return Answer(*talk(state, context, asker))
        return found
    if want.guessed and len(want.sources) > 1:  # a reply would pass for the job, whatever it is
        return Answer("", "it was not clear what is asked for; say it as an order or a question")
    if problem := _plainly_missing(want, results, context):
        return Answer("", problem)
    return _in_the_models_words(want, results, state, context, asker)


def _with_its_caveat(direct: str, state: State, context: Context, index: int) -> Answer:
    """What code found is no answer if the request has words that it took no account of."""
    want, entries = state.goal.wants[index], state.entries_for(index)
    only_read = all(context.does(entry.tool, "read") or entry.items for entry in entries)
    if want.guessed and only_read and not statistics_asked(want):
        return Answer(direct, "this is what was found, but it was not clear what is asked for")
    figures = tally(state.evidence) if statistics_asked(want) else None
    searches = [entry for entry in entries if context.does(entry.tool, "search")]
    if figures and not want.unread:
        problem = unheeded_by_a_tally(want, figures, state.evidence)
        return Answer("" if problem else direct, problem)
    if searches and not figures and (problem := unheeded_by_a_search(want, searches[-1])):
        return Answer(direct, problem)
    is_of_some = ONLY_SOME.search(want.clause) or (want.topic and not EACH.search(want.clause))
    if entries and entries[-1].item and not figures and want.sources and is_of_some:
        return Answer(direct, "these are all the files; code could not tell which are meant")
    is_too_wide = want.unread and not any("sql" in entry.args for entry in entries)
    return Answer(direct, f"this takes no account of: {want.unread[0]}" if is_too_wide else "")


def _in_the_models_words(
    want: Want, results: list[LedgerEntry], state: State, context: Context, asker: Asker
) -> Answer:
    """Each reply is checked against the results. If none passes, the results speak for it."""
    text, fault = f"Question: {want.wording}", ""
    for _ in range(TRIES):
        reply = asker.say(
            Question(RULES, text, want.clause, results, with_summary=False, reply_tokens=160)
        )
        if reply is None:
            break  # the same prompt would get the same
        draft = Draft(reply, want, results, "\n".join(map(shown, results)))
        fault = fault_of(draft) if context.settings.guards("grounding") else ""
        if strayed := strays(reply, state):
            fault = f"it brings up {strayed}, which is out of scope"
        if not fault:
            return Answer(f"{reply.strip()}{cited(results, state.goal.language)}")
        asker.note("grounding", f"discarded an answer: {fault}")
        if value_in(results[-1].result, topic_terms(want)):
            break  # the result itself says it, and that beats a second try
        text = f"Question: {want.wording}\nCopy the answer exactly from the results."
    itself = _the_evidence_itself(want, results, fault, state.goal.language)
    return itself if fault else Answer(itself.text, "the model gave no answer")


def _from_knowledge(want: Want, asker: Asker) -> Answer:
    if NEEDS_LIVE_DATA.search(want.clause):
        return Answer("", "that needs live information, and none of the tools provides it")
    reply = asker.say(Question(RULES_WITHOUT_TOOLS, want.wording, want.clause, reply_tokens=300))
    if not reply or not reply.strip():
        return Answer("", "the model gave no answer")
    if claims.CLAIMS_A_DEED.search(reply):
        asker.note("grounding", "discarded an answer that claims work which no tool did")
        return Answer("", "the model claimed work that no tool did")
    if claims.GIVES_UP.search(reply) or _only_echoes(reply, want.clause):
        return Answer("", "the model could not answer, and none of the tools could help")
    return Answer(reply.strip())


def _only_echoes(reply: str, clause: str) -> bool:
    rest = reply.replace(clause.rstrip("。.?？"), "")
    return rest != reply and bool(re.fullmatch(r"(?i)\W*(?:yes|sure|はい)?\W*", rest))


def _plainly_missing(want: Want, results: list[LedgerEntry], context: Context) -> str:
    """Asked for something that is not there, a small model names whatever is."""
    last = results[-1]
    if last.items == [] and context.does(last.tool, "search"):
        return last.result
    if want.repeat == "until" and "path" in last.args and breaks_off(last, topic_terms(want)):
        return f"the trail breaks off at {last.args['path']}: {clip(last.result, 120)}"
    if statistics_asked(want) and any(entry.item for entry in results):
        return "no such figure was found in the files"
    is_lookup = re.search(
        r"\b(?:what(?:'s| is| are)?|tell me|give me|get|read|find) (?:the|my|our) ",
        want.clause,
        re.I,
    )
    said = topic_terms(want) | set(terms(want.remarks))
    wanted = {term for term in said if term.isascii()} - {"set", "use", "configur"}
    text = " ".join(entry.result for entry in results).lower()
    in_files = all(context.does(entry.tool, "read") for entry in results)
    is_absent = wanted and entries(text) and not any(term[:4] in text for term in wanted)
    if is_lookup and in_files and want.repeat == "once" and is_absent:
        return f"{last.args['path']} does not mention {' '.join(want.topic)}"
    return ""


def _the_evidence_itself(
    want: Want, results: list[LedgerEntry], fault: str, language: str
) -> Answer:
    last = results[-1]
    found = value_in(last.result, topic_terms(want))
    # Japanese names the thing asked for last: in 金曜の当番の内線, Friday's line is not the answer.
    if (
        found
        and not found.key.isascii()
        and want.topic
        and not overlap(found.key, terms(" ".join(want.topic[-2:])))
    ):
        found = None
    if found and found.line and want.repeat != "until":
        return Answer(f"{found.line}{cited(results[-1:], language)}")
    quoted = excerpt(last.result, want.clause, 600)
    is_all_about_it = "\n" not in last.result and not ASKS_WHO.search(want.clause)
    says_it = (
        len(last.result) < 600
        and fault != NOT_SAID
        and not claims.GIVES_UP.search(last.result)
        and (want.repeat == "until" or "path" not in last.args or (found and is_all_about_it))
    )
    return Answer(shown(last, quoted), "" if says_it else f"no answer could be verified: {fault}")
