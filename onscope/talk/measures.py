"""Which of a thing's figures a sum takes, and what else in the talk it must be multiplied by."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from onscope.state import Scope
from onscope.talk.amounts import A_BOUND, Amount, amounts_in, named_in
from onscope.talk.asked import are_alike
from onscope.talk.cues import any_case, cue
from onscope.talk.grammar import sentences
from onscope.talk.sum_words import TOTAL
from onscope.talk.withholding import veil_of
from onscope.words import overlap, terms

DATE = any_case(
    r"(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*"
    r"|[qw]|week|day|run|.曜|[月週日]"
)
COUNT = cue(
    r"qty, quantity, count, units, seats, nights, hours, x", r"数量, 個数, 台数, 人数, 時間"
)
PRICE = cue(r"unit.?(?:price|cost), price, rate, each, cost", r"単価, 時給")
NO_PART = cue(
    r"ratings?, scores?, stars, days, weeks, time, size, rank, p\d+, min, max, total, budget\w*",
    r"評価, 点数, 納期, 日数, 合計, 予算",
)
MONEY = cue(
    r"cost\w*, cheap\w*, expensive, pay\w*, bill\w*, invoic\w+, owe, earn\w*, spend, charge, price",
    r"いくら, 安, 金額, 総額, 費用, 請求",
)
PER = cue(
    r"per, each, apiece, an? (?:hour|day|night|head|unit), hourly", r"[あ当]たり, 時給, 単価, /"
)
SHARED_BY = any_case(
    r"\b(?:(?:between|among|across) (?:the )?(\d+)\b|(\d+) (?:ways|of us))|(\d+) ?[人名]で"
)
PERIODS = {
    "year": cue(r"years?, yearly, annual\w*, yr", r"(?<![今昨去来])年"),
    "quarter": cue(r"per quarter, (?:a|whole) quarter, quarterly", r"四半期"),
    "month": cue(r"months?, monthly, mo", r"月"),
    "week": cue(r"weeks?, weekly", r"週"),
    "day": cue(r"(?:per|a|each) day, daily", r"日[あ当], 毎日, /日, /day"),
    "head": cue(r"per (?:person|head), each (?:of us|pay|owe)", r"人[あ当]たり, 割り勘"),
}
LENGTHS = {
    ("month", "year"): 12, ("month", "quarter"): 3, ("quarter", "year"): 4,
    ("week", "year"): 52, ("day", "week"): 7, ("day", "year"): 365,
}  # fmt: skip
SPAN = any_case(r"(\d+)[ -]?(years?|months?|weeks?|年|[かヶカ]月|週)")


@dataclass(frozen=True)
class Factor:
    by: Decimal
    divides: bool = False
    form: str = ""  # of the result, if that is in another unit


def one_measure(
    amounts: list[Amount], question: str, said: list[str], scope: Scope
) -> list[Amount]:
    """Of several kinds of figure: the one asked about, or all if they add up. Else none."""
    names = [each.name for each in amounts]
    if len(set(names)) == len(names):
        return amounts
    kinds: dict[frozenset[str], list[Amount]] = {}
    shared = set.intersection(*(_words(each) for each in amounts))
    # The first label on a line may have the start of the sentence in it.
    again = {
        w for each in amounts for w in _words(each) if sum(w in _words(a) for a in amounts) > 1
    }
    for each in amounts:
        kinds.setdefault(frozenset((_words(each) & again) - shared), []).append(each)
    kinds = {k: own for k, own in kinds.items() if not veil_of(scope).hidden_in(own[-1].label)}
    shown = [each for each in amounts if any(each in own for own in kinds.values())]
    counts = [own for own in kinds.values() if COUNT.search(own[-1].label + own[-1].form)]
    prices = [own for own in kinds.values() if PRICE.search(own[-1].label) and own not in counts]
    if len(kinds) == 2 and len(counts) == len(prices) == 1 and MONEY.search(question):
        return _products(counts[0], prices[0]) if TOTAL.search(question) else []
    is_whole = MONEY.search(question) or (TOTAL.search(question) and all(map(is_money, shown)))
    per = re.search(r"(?i)\bper (\w+)", question)
    is_a_ratio = per and not _periods(per[1]) and any(overlap(per[1], kind) for kind in kinds)
    if is_a_ratio or any(each.label.strip() in ("/", "of", "out of") for each in amounts):
        return []
    adds_up = len(kinds) == 1 or all(DATE.fullmatch(word) for kind in kinds for word in kind)
    adds_up = adds_up or bool(is_whole and not counts and _are_parts(list(kinds.values())))
    for text in [question, *reversed(said[:-1] * (not adds_up))]:
        wanted = f"{text} price cost" if MONEY.search(text) and not adds_up else text
        scores = {kind: overlap(wanted, kind) for kind in kinds}
        if best := [kind for kind in kinds if scores[kind] == max(scores.values()) > 0]:
            chosen = [each for kind in best for each in kinds[kind]]
            is_complete = {each.name for each in chosen} == set(names)
            return chosen if is_complete and (len(best) == 1 or adds_up) else []
    return shown if adds_up else []


def factors(question: str, said: Sequence[str], amounts: list[Amount]) -> list[Factor] | None:
    """A unit price, a longer period, a number of payers. None if one is wanted but unknown."""
    found = []
    rates = [
        Amount.of(match)
        for sentence in sentences("\n".join(said))
        for match in amounts_in(sentence)
        if PER.search(sentence) and not A_BOUND.search(sentence) and is_money(Amount.of(match))
    ]
    if len(rates) == 1 and MONEY.search(question) and not is_money(amounts[0]):
        found.append(Factor(rates[0].value, form=rates[0].form))
    own = {frozenset(_periods(f"{each.rate}")) for each in amounts if each.rate}
    context = "\n".join(s for s in sentences("\n".join(said)) if s not in question)
    labels = " ".join(each.label for each in amounts)
    given = set().union(*own) or _periods(labels) or _periods(context)
    span, payers = SPAN.search(question), SHARED_BY.search(question)
    asked = _periods(question) - {"head"}
    if len(own) > 1:
        return None
    if longer := (asked - given if given else set()):
        length = LENGTHS.get((min(given), min(longer)))
        if not length or len(given) > 1 or len(longer) > 1:
            return None
        found.append(Factor(Decimal(length)))
    if span and span[1] != "1":
        if not given:
            return None
        found.append(Factor(Decimal(span[1])))
    if payers and (count := Decimal(payers[payers.lastindex or 0])):
        found.append(Factor(count, divides=True))
    elif "head" in _periods(question) - given:
        return None
    return found


def leaves_out_a_figure(
    question: str, said: Sequence[str], used: set[Decimal], amounts: list[Amount]
) -> bool:
    """A discount, a fee or a correction that the user gave would change the result."""
    names = [each.name for each in amounts]
    for sentence in sentences("\n".join(said)):
        for other in map(Amount.of, amounts_in(SPAN.sub(lambda m: m[0] * (m[1] != "1"), sentence))):
            if other.value in used or (A_BOUND.search(sentence) and sentence not in question):
                continue
            is_weighty = is_money(other) or ("%" in other.form and "%" not in amounts[0].form)
            is_own = named_in(sentence, names) and are_alike(other, amounts[0], strictly=True)
            if sentence in question or is_weighty or is_own:
                return True
    return False


def is_money(amount: Amount) -> bool:
    return bool(re.search(r"(?i)[$¥￥€£円]|ドル|usd|eur|gbp|yen|dollar", amount.form))


def _periods(text: str) -> set[str]:
    return {name for name, period in PERIODS.items() if period.search(text)}


def _words(amount: Amount) -> set[str]:
    return set(terms(f"{amount.label} {amount.form} {'price' * is_money(amount)}"))


def _are_parts(kinds: list[list[Amount]]) -> bool:
    """A fare and a room add up. A price and a rating do not, nor a set-up fee and a monthly one."""
    last = [own[-1] for own in kinds]
    periods = {frozenset(_periods(f"{each.label} {each.rate}")) for each in last}
    is_apart = any(NO_PART.search(each.label) or PRICE.search(each.label) for each in last)
    return len({each.form for each in last}) == len(periods) == 1 and not is_apart


def _products(counts: list[Amount], prices: list[Amount]) -> list[Amount]:
    if [each.name for each in counts] != [each.name for each in prices]:
        return []
    return [
        replace(price, value=count.value * price.value, working=f"{count.value:,f} × {price}")
        for count, price in zip(counts, prices, strict=True)
    ]
