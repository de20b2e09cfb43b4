"""Sums over the figures that are in scope, with the working. A small model cannot do them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from onscope.llm import Message
from onscope.state import Scope
from onscope.talk.amounts import Amount, Sheet, amounts_in, named_in, plain, sheet_of
from onscope.talk.asked import Asked, are_alike, bound_in, names_an_end, question_in
from onscope.talk.counted import Exchange, counted
from onscope.talk.cues import cue
from onscope.talk.inference import user_turns
from onscope.talk.measures import PER, Factor, factors, leaves_out_a_figure, one_measure
from onscope.talk.pastes import is_code_or_trace, own_words
from onscope.talk.spelling import Lexicon
from onscope.words import overlap, terms

LONGEST_TURN = 20_000
MOST_FIGURES = 1000
TURNS_BACK = 40
FRESH = 3  # turns; a question about older figures must share a word with them
EACH = cue(r"each, apiece, every, individually", r"それぞれ, 各, ごと")
EXTREMES = cue(
    r"spread, range, between the \w+est, (?:and|than|over) the (?:most|\w+est)", r"最.+最"
)
A_CHANGE = cue(
    r"before, after, old, new, from \S+ to", r"\d\S{0,3} ?(?:->|→|から) ?\W?\d, 変更[前後]"
)
PHRASES = {
    "en": {
        "total": "Total: {} ({})", "average": "Average: {} (({}) / {})",
        "pick": "{0} is {1}, at {2}, against {3} for {4}: a difference of {5}.",
        "high": "higher", "low": "lower", "tie": "{} are level, at {}.",
        "top": "{} is the highest, at {}.", "bottom": "{} is the lowest, at {}.",
        "over": "That is {0} over {1} ({2} - {1}).", "under": "That is {0} under {1} ({1} - {2}).",
        "left": "That leaves {0} ({1} - {2}).",
    },
    "ja": {
        "total": "合計: {} ({})", "average": "平均: {} (({}) / {})",
        "pick": "{0} が{1}、{2} です。{4} ({3}) との差は {5} です。",
        "high": "高く", "low": "低く", "tie": "{} は同じで、{} です。",
        "top": "最大は {} で、{} です。", "bottom": "最小は {} で、{} です。",
        "over": "{1} を {0} 超えています ({2} - {1})。",
        "under": "{1} を {0} 下回ります ({1} - {2})。",
        "left": "残りは {0} です ({1} - {2})。",
    },
}  # fmt: skip
WHICH_SUM = "it is not clear which sum is meant; ask for a total, a difference or an average"
WHICH_THINGS = "it is not clear which of the things count; name them, or use /scope out NAME"
WHICH_FIGURES = "the figures are not of one kind, or not one to a name; paste only those that count"
WHICH_BOUND = "it is not clear which target or budget is meant; give it with the question"


@dataclass(frozen=True)
class Worked:
    text: str
    problem: str = ""  # why the text is not the answer, if it is not
    left_out: tuple[str, ...] = ()


def worked_out(messages: Sequence[Message], scope: Scope, language: str) -> Worked | None:
    """None unless the turn asks for a sum, and it or an earlier turn gives named figures."""
    turns = [plain(turn) for turn in user_turns(messages)[-TURNS_BACK:]]
    if not (found := _latest_sheet(turns)):
        return None
    sheet, at = found
    said = [*turns[:at], sheet.words, *turns[at + 1 :]]
    question, age = question_in(said[-1]), len(turns) - 1 - at
    asked = Asked.of(question, turns[::-1])
    is_plain = age < FRESH and not asked.is_guessed and (asked.amount or asked.highest is not None)
    if not (asked.amount or asked.picks) or _are_measures(sheet, turns[at], scope, asked):
        return None
    if age and not (is_plain or overlap(turns[at], terms(question))):
        return None
    things = counted(sheet.names, _with_replies(said, messages), scope)
    amounts = [each for each in sheet.amounts if each.name in things.names]
    amounts = one_measure(amounts, question, said, scope) if amounts else []
    if not amounts or not all(are_alike(each, amounts[0]) for each in amounts):
        return Worked("", WHICH_FIGURES) if asked.insists or names_an_end(question) else None
    text, problem = _Sum(amounts, asked, question, said, PHRASES[language]).worked()
    # "Which is best?" is a matter of judgement, unless there is one figure to judge by.
    has_more = sum(each.name in things.names for each in sheet.amounts) > len(things.names)
    if not asked.insists and (problem or (has_more and not names_an_end(question))):
        return None
    problem = problem or ("" if things.is_sure else WHICH_THINGS)
    return Worked(text, problem, tuple(name for name in sheet.names if name not in things.names))


def _latest_sheet(turns: list[str]) -> tuple[Sheet, int] | None:
    for at in reversed(range(len(turns))):
        if len(turns[at]) > LONGEST_TURN or is_code_or_trace(turns[at]):
            return None
        if (count := len(amounts_in(turns[at]))) > MOST_FIGURES:
            return None
        if count > 1:
            sheet = sheet_of(turns[at], turns[:at])
            return (sheet, at) if len(sheet.names) > 1 else None
    return None


def _with_replies(said: list[str], messages: Sequence[Message]) -> list[Exchange]:
    replies = [
        reply["content"] if reply["role"] == "assistant" else ""
        for turn, reply in pairwise(messages)
        if turn["role"] == "user"
    ]
    earlier = zip(map(own_words, reversed(said[:-1])), reversed(replies), strict=False)
    return [*reversed(list(earlier)), (said[-1], "")]


def _are_measures(sheet: Sheet, turn: str, scope: Scope, asked: Asked) -> bool:
    """A cause and its effect, or a before and an after, are for `findings` to compare."""
    topics = Lexicon.of(scope).find("\n".join(f"{name}=" for name in sheet.names))
    if any(set(edge) <= set(topics) for edge in scope.relations):
        return True
    is_repeated = len(sheet.names) < len(sheet.amounts)
    is_a_series = len({each.label.strip() for each in sheet.amounts}) < 3 and not asked.against
    is_a_series &= all(not re.search(r"[^\W\d]{3}", each.label) for each in sheet.amounts)
    is_a_series &= len({each.form for each in sheet.amounts if each.name == sheet.names[0]}) == 1
    moves = A_CHANGE.search(turn.replace(question_in(sheet.words), ""))
    return is_repeated and bool(moves or (is_a_series and not (asked.total or asked.average)))


@dataclass(frozen=True)
class _Sum:
    amounts: list[Amount]
    asked: Asked
    question: str
    said: list[str]  # the user's turns, without the figures
    say: dict[str, str]

    def worked(self) -> tuple[str, str]:
        asked, things = self.asked, self._by_name()
        bound = (
            bound_in(self.said, self._like(0)) if asked.against or asked.may_be_against else None
        )
        compares = asked.picks or (asked.gap and not (asked.against or bound))
        lines, results = self._compared(bound) if compares else self._merged(bound)
        scaled = factors(self.question, self.said, self.amounts)
        for factor in scaled if scaled and results else ():
            results = [self._scaled(results[-1], factor, lines)]
        for result in (results or things) if bound else ():
            lines += [] if results else [f"{result.name}: {result}."]
            lines.append(self._against(result, bound or result))
        # Bare figures may be in thousands, where the bound is not.
        is_far = bound and 0 < 500 * sum(abs(each.value) for each in things) < bound.value
        if (asked.against and not bound) or is_far:
            return " ".join(lines), WHICH_BOUND
        used = {each.by for each in scaled or ()} | ({bound.value} if bound else set())
        is_open = asked.is_unknown or scaled is None or bool(scaled and not results)
        is_open |= leaves_out_a_figure(self.question, self.said, used, self.amounts)
        if compares:
            is_open |= asked.highest is None and not bound and (asked.picks or len(things) > 2)
        else:  # "What is left after the rent?" is about one of them, in a way that is not known.
            is_open |= len(named_in(self.question, [each.name for each in things])) == 1
        # A bare "how much?" is a total, unless other figures bear on it.
        others = {Amount.of(match).value for match in amounts_in("\n".join(self.said))} - used
        others -= {Amount.of(match).value for each in things for match in amounts_in(each.name)}
        is_open |= asked.is_guessed and bool(others)
        is_open |= bool(bound and _is_per_thing(bound) and results and not compares and asked.total)
        return " ".join(lines), WHICH_SUM if is_open or len(things) < 2 else ""

    def _merged(self, bound: Amount | None) -> tuple[list[str], list[Amount]]:
        """The total or the average, unless the bound is one for each thing."""
        values, lines, results = [each.value for each in self.amounts], [], []
        is_a_level = re.search(r"ms$|%", self._like(0).form + (bound.form if bound else ""))
        is_for_each = bound and (is_a_level or _is_per_thing(bound) or EACH.search(self.question))
        if self.asked.total or not (self.asked.average or is_for_each):
            results = [self._like(sum(values))]
            lines.append(self.say["total"].format(results[0], _terms(self.amounts)))
        if self.asked.average:
            results = [self._like(_mean(values))]
            lines.append(self.say["average"].format(results[0], _terms(self.amounts), len(values)))
        return lines, results

    def _compared(self, bound: Amount | None) -> tuple[list[str], list[Amount]]:
        """The result is the chosen one's figure if there is a bound, and else its lead."""
        highest = self.asked.highest is not False
        ranked = sorted(self._by_name(), key=lambda each: each.value, reverse=highest)
        lines = [f"{each.name}: {each.working} = {each}." for each in ranked if each.working]
        if not lines and (self.asked.total or self.asked.average) and not self.asked.are_rivals:
            lines = self._merged(None)[0]
        if len(ranked) < 2 or (bound and self.asked.highest is None):
            return lines, []
        best, other = ranked[0], ranked[-1 if EXTREMES.search(self.question) else 1]
        if best.value == other.value:
            level = ", ".join(each.name for each in ranked if each.value == best.value)
            line = self.say["tie"].format(level, best)
        elif bound:
            line = self.say["top" if highest else "bottom"].format(best.name, best)
        else:
            way, gap = self.say["high" if highest else "low"], self._gap(best, other)
            line = self.say["pick"].format(best.name, way, best, other, other.name, gap)
        return [*lines, line], [self._gap(best, other) if self.asked.gap and not bound else best]

    def _scaled(self, result: Amount, factor: Factor, lines: list[str]) -> Amount:
        value = _rounded(result.value / factor.by) if factor.divides else result.value * factor.by
        scaled = replace(result, value=value, form=factor.form or result.form)
        by = Amount(factor.by, factor.form or "{}")
        lines.append(f"{result} {'/' if factor.divides else '×'} {by} = {scaled}.")
        return scaled

    def _against(self, result: Amount, bound: Amount) -> str:
        way = "over" if result.value > bound.value else "under" if result.name else "left"
        bound = replace(bound, form=result.form)
        return self.say[way].format(self._gap(result, bound), bound, result)

    def _by_name(self) -> list[Amount]:
        things = []
        for name in dict.fromkeys(each.name for each in self.amounts):
            own = [each for each in self.amounts if each.name == name]
            values = [each.value for each in own]
            value, working = Decimal(sum(values)), " + ".join(f"{each:,f}" for each in values)
            if self.asked.average:
                value, working = _mean(values), f"({working}) / {len(values)}"
            working = working if len(own) > 1 else own[0].working
            things.append(replace(self._like(value), name=name, working=working))
        return things

    def _gap(self, one: Amount, other: Amount) -> Amount:
        return Amount(abs(one.value - other.value), one.form)

    def _like(self, value: Decimal | int) -> Amount:
        return Amount(Decimal(value), max((each.form for each in self.amounts), key=len))


def _is_per_thing(bound: Amount) -> bool:
    """ "120 per site" is. "120 per month" is for all of them."""
    period = r"(?i)(?:per|each|an?|/) ?(?:hour|day|week|month|mo|quarter|year)|[日週月年][あ当]たり"
    said = re.sub(period, "", bound.label)
    return bool(PER.search(said) or EACH.search(said))


def _terms(amounts: list[Amount]) -> str:
    return " + ".join(f"{each.name} {each.working or format(each.value, ',f')}" for each in amounts)


def _mean(values: list[Decimal]) -> Decimal:
    return _rounded(Decimal(sum(values)) / len(values))


def _rounded(value: Decimal) -> Decimal:
    digits = 2 if abs(value) >= 1 else 4
    return value if len(f"{value:f}".partition(".")[2]) <= 3 else Decimal(f"{value:.{digits}f}")
