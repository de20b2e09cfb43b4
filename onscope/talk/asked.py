"""Which sum a question asks for, which end counts as best, and the bound that it refers to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from onscope.talk import sum_words as says
from onscope.talk.amounts import A_BOUND, Amount, amounts_in
from onscope.talk.grammar import is_question, sentences
from onscope.talk.memory import CORRECTS


@dataclass(frozen=True)
class Asked:
    picks: bool  # one of the things
    total: bool
    average: bool
    gap: bool
    against: bool  # a bound that was named
    may_be_against: bool  # if the talk has one
    amount: bool  # some figure, whichever it is
    insists: bool  # on a figure, where "is it enough?" and "which is best?" may want a view
    highest: bool | None
    are_rivals: bool  # the things are options, of which one will be taken
    is_unknown: bool

    @classmethod
    def of(cls, words: str, talk: Sequence[str] = ()) -> "Asked":
        """`talk` is the user's turns, the last one first."""
        highest, rivals = (
            wants_highest(words, talk),
            bool(says.A_CHOICE.search("\n".join(talk[1:]))),
        )
        total, average, gap, against = (
            bool(e.search(words)) for e in (says.TOTAL, says.AVERAGE, says.GAP, says.AGAINST)
        )
        amount = total or average or gap or against or bool(says.HOW_MUCH.search(words))
        ends = [
            match[0]
            for end in (says.LOW, says.HIGH, says.SLOW, says.FAST)
            for match in end.finditer(words)
        ]
        picks = bool(says.WHICH.search(words) or (ends and not (gap or against)))
        picks |= any(end.endswith("st") for end in ends)
        is_unknown = bool(says.OTHER_SUM.search(words))
        if says.SAVES.search(words) and not (picks or ends or rivals or says.BETWEEN.search(words)):
            # Where nothing is being chosen, what is saved is what is no longer paid.
            gap, total, highest = False, True, None
            is_unknown |= not says.GIVES_UP.search("\n".join(talk))
        is_unknown |= rivals and not (picks or total or average or gap or against)
        # A gap that is not said to lie between the things is the gap to a bound, if there is one.
        may_be = not (says.BETWEEN.search(words) or (gap and highest is not None))
        may_be &= gap or (picks and amount and not (total or average))
        how_much = says.HOW_MUCH.search(words) and not says.WANTS_ADVICE.search(words)
        insists = bool(total or average or gap or how_much or says.WHAT_IS_LEFT.search(words))
        sums = picks, total, average, gap, against, may_be, amount, insists
        return cls(*sums, highest, rivals, is_unknown)

    @property
    def is_guessed(self) -> bool:
        return not (self.picks or self.total or self.average or self.gap or self.against)


def question_in(words: str) -> str:
    """A line that only announces the figures, such as "Totals for May:", asks for nothing."""
    said = [
        each for each in sentences(re.sub(r"\?(?! )", "? ", words)) if not says.WHY.search(each)
    ]
    first = next((at for at, each in enumerate(said) if is_question(each)), None)
    if first is not None:
        return " ".join(e for e in said[first:] if is_question(e) or not e.endswith(":"))
    return " ".join(each for each in said if not says.ANNOUNCES.match(each))


def names_an_end(words: str) -> bool:
    """ "Cheaper" does. "Better" leaves it to what the figures measure."""
    return any(end.search(words) for end in (says.LOW, says.HIGH, says.SLOW, says.FAST))


def wants_highest(words: str, talk: Sequence[str]) -> bool | None:
    """Which end the question is after. `talk` is the user's turns, the last one first."""
    if says.SLOW.search(words) or says.FAST.search(words):
        return bool(says.FAST.search(words)) == bool(says.A_SPEED.search(talk[0]))
    low, high = says.LOW.search(words), says.HIGH.search(words)
    if low and high:  # "which is cheaper, and how much more is the other?"
        return high.start() < low.start()
    if low or high:
        return bool(high)
    if talk and says.PRESSING.search(words) and says.TIME_LEFT.search(talk[0]):
        return False
    if says.WORST.search(words) and bool(says.OVER.search(words)) != bool(says.UNDER.search(words)):
        return bool(says.OVER.search(words))
    for said in talk if says.BEST.search(words) or says.WORST.search(words) else ():
        more, less = says.MORE_IS_BETTER.search(said), says.LESS_IS_BETTER.search(said)
        if more or less:
            return None if more and less else bool(more) != bool(says.WORST.search(words))
    return None


def bound_in(turns: Sequence[str], like: Amount) -> Amount | None:
    """The target or budget: the one figure of its kind in the user's words, or its correction."""
    found: list[tuple[Amount, str]] = []
    for sentence in (each for turn in turns for each in sentences(turn)):
        amounts = [Amount.of(match, label=sentence) for match in amounts_in(sentence)]
        found += [(each, sentence) for each in amounts if are_alike(each, like)]
    bounds = [at for at, (_, said) in enumerate(found) if A_BOUND.search(said)]
    bounds = bounds or [at for at, (_, said) in enumerate(found) if says.HOLDS.search(said)]
    if not bounds:
        return found[0][0] if len(found) == 1 else None
    bound, said = found[bounds[0]]
    for other, later in found[bounds[0] + 1 :]:
        if other.value != bound.value and are_alike(other, bound, strictly=True):
            replaces = CORRECTS.search(later) or says.REPLACES.search(later)
            if later == said or not replaces or says.BY.search(later):
                return None
            bound, said = other, later
    return bound


def are_alike(one: Amount, other: Amount, strictly: bool = False) -> bool:
    """A figure with no unit goes with any. "h" is "hours", and "ms" is not "minutes"."""
    first, second = (_unit(each) for each in (one, other))
    if not (first and second):
        return not strictly or first == second or min(one.value, other.value) > 12
    return first == second


UNITS = {
    "$": "$ usd dollar dollars ドル", "¥": "¥ ￥ 円 yen jpy", "€": "€ eur euro euros",
    "£": "£ gbp pound pounds", "h": "h hr hrs hour hours 時間", "min": "min mins minute minutes 分",
    "s": "s sec secs second seconds 秒", "day": "d day days 日", "kg": "kg kilo kilos キロ",
    "%": "% percent", "ms": "ms milliseconds",
}  # fmt: skip


def _unit(amount: Amount) -> str:
    sign, _, unit = amount.form.lower().partition("{}")
    unit = sign or unit.strip()
    return next((key for key, all_ in UNITS.items() if unit in all_.split()), unit.rstrip("s"))
