"""What code can find wrong with an answer that the model worded. Each check gives a fault or ""."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from onscope.evidence import claims
from onscope.evidence.figures import DATE_OR_TIME, statistics_asked
from onscope.evidence.quotes import NAME, closest_sentence
from onscope.evidence.recall import asked_terms, topic_terms, value_in
from onscope.state import LedgerEntry, Want
from onscope.words import NUMBER, best_matches, clip, contains, negations, overlap

NOT_SAID = "the results do not say"
ASKS_FOR_A_VALUE = re.compile(
    r"(?i)\b(?:what|which|who|tell me the|how (?:many|much))\b|は何|は[?？]|を教えて"
)
ASKS_WHO = re.compile(r"(?i)\bwho\b")
ASKS_FOR_A_SPAN = re.compile(r"(?i)\bhow many (?:days|weeks|months|years)\b|何[日週]")
ASKS_HOW_MUCH = re.compile(r"(?i)\bhow (?:many|much)\b|\b(?:grams|ml) |いくら|何[ァ-ヶa-z個]")
ASKS_WHAT_IS_LACKING = re.compile(r"(?i)\b(?:only|missing|still|yet|lack\w*|both)\b|だけ|未|足り")
CHECKS_AGAINST = re.compile(r"(?i)\b(?:compare|reconcile|against)\b|照合|突き合わせ")
YES_OR_NO = re.compile(r"(?i)(?:is|are|does|do|did|has|who|whose|why|when)\b|.*(?:誰|ありますか)")
FORMS = {
    r"\b(?:phone|port) number|(?:電話|内線|ポート)番号[をは]": r"\d",
    r"\be-?mail address (?:of|for)|\bthe (?:\w+ )?e-?mail for": "@",
    "'s e-?mail address|メールアドレス[をは]": "@",
}
SUMS_UP = re.compile(r"(?i)total|sum|altogether|in all|合計|総")


@dataclass(frozen=True)
class Draft:
    reply: str
    want: Want
    results: list[LedgerEntry]
    evidence: str  # the results as the model saw them

    @cached_property
    def numbers(self) -> set[str]:
        return self.new_numbers(self.reply)

    def new_numbers(self, text: str) -> set[str]:
        return set(NUMBER.findall(text)) - set(NUMBER.findall(self.want.wording))


def fault_of(draft: Draft) -> str:
    return next(filter(None, (check(draft) for check in CHECKS)), "")


def _is_ungrounded(draft: Draft) -> str:
    reply, evidence, question = draft.reply, draft.evidence, draft.want.wording
    if claims.CLAIMS_A_DEED.search(reply) and not claims.CLAIMS_A_DEED.search(evidence):
        return "it claims work that no tool did"
    if claims.GIVES_UP.search(reply):
        return NOT_SAID
    if missing := claims.unsupported(reply, f"{question}\n{evidence}"):
        return f"{clip(', '.join(missing), 80)} is not in the results"
    is_empty = claims.adds_nothing(reply, question, re.sub(r"(?m)^Result of .*", "", evidence))
    return "it takes nothing from the results" if is_empty else ""


def _is_from_another_line(draft: Draft) -> str:
    want, wanted = draft.want, topic_terms(draft.want)
    if ASKS_WHO.search(want.clause) and not negations(want.clause):
        sentence = closest_sentence(draft.results, asked_terms(want))
        names = set(NAME.findall(sentence)) - set(NAME.findall(want.wording))
        if names and not any(name in draft.reply for name in names):
            return "it names no one from the sentence that the question is about"
    closest = best_matches(draft.evidence.splitlines()[1:], wanted)
    if len(draft.numbers) != 1 or len(closest) != 1 or overlap(closest[0], wanted) < 2:
        return ""
    on_it = draft.new_numbers(closest[0])
    is_astray = on_it and not draft.numbers & on_it
    return (
        f"{min(draft.numbers)} is not on the line that the question is about" if is_astray else ""
    )


def _lacks_the_value(draft: Draft) -> str:
    want, reply = draft.want, draft.reply
    if ASKS_FOR_A_SPAN.search(want.clause) and not NUMBER.search(DATE_OR_TIME.sub(" ", reply)):
        return NOT_SAID
    is_asked = ASKS_FOR_A_VALUE.search(want.clause)
    found = value_in(draft.evidence, topic_terms(want)) if is_asked else None
    if found and found.key and " " not in found.value and found.value.lower() not in reply.lower():
        return f"it leaves out the value of {found.key}"
    return ""


def _lacks_its_form(draft: Draft) -> str:
    """ "Yes, you can find it in a.csv" is no telephone number."""
    asked = (form for name, form in FORMS.items() if re.search(name, draft.want.clause, re.I))
    is_lacking = any(not re.search(form, draft.reply) for form in asked)
    return NOT_SAID if is_lacking and not YES_OR_NO.match(draft.want.clause) else ""


def _copies_a_figure(draft: Draft) -> str:
    """Asked to work one out, as for ten people or in all, a small model copies one."""
    want, lines = draft.want, draft.evidence.splitlines()
    homes = [[line for line in lines if contains(line, number)] for number in draft.numbers]
    if not homes or not all(homes) or not all("path" in e.args or e.items for e in draft.results):
        return ""
    given = NUMBER.findall(DATE_OR_TIME.sub(" ", want.wording))
    is_scaled = ASKS_HOW_MUCH.search(want.clause) and not all(
        contains(draft.evidence, number) for number in given
    )
    is_summed = "total" in statistics_asked(want) and not SUMS_UP.search(draft.evidence)
    return "it copies a figure where one has to be worked out" if is_scaled or is_summed else ""


def _compares_by_eye(draft: Draft) -> str:
    """What one file has and another lacks. A small model lists some of each."""
    want = draft.want
    asks_for_it = negations(want.clause) or ASKS_WHAT_IS_LACKING.search(want.clause)
    is_of_lists = sum(entry.result.count("\n") > 1 for entry in draft.results) > 1
    is_of_two = (len(want.sources) > 1 and is_of_lists) or CHECKS_AGAINST.search(
        want.clause + want.remarks
    )
    is_unchecked = asks_for_it and is_of_two
    return "it compares two lists, which could not be checked" if is_unchecked else ""


CHECKS: list[Callable[[Draft], str]] = [
    _is_ungrounded,
    _lacks_the_value,
    _lacks_its_form,
    _is_from_another_line,
    _copies_a_figure,
    _compares_by_eye,
]
