"""Weighs the signs. No one sign is proof, and where they are thin nothing is left out.

There are four questions, each with its own weights. Did the user dismiss this topic? Of those gone
unnamed, which is the likeliest to have been left? Has the talk left it? Did others go with it?
"""

import math
from collections.abc import Iterator, Mapping

from onscope.talk.weights import DISMISSED, FELLOW, LIKELIEST, NARROWED

RULINGS = {"command", "plain", "dismissal", "kept"}
AWAY = {"command", "plain", "dismissal", "leans away"}
STEERS = {
    "only others", "turns to others", "moves on", "closes", "dismisses something",
    "rest of its list named",
}  # fmt: skip
UNCLEAR = {"some of them", "asked", "figure", "pointed at", "returned to"}
MISGIVINGS = {"asks of harm", "asks of cost", "tells of trouble", "asks for a remedy"}
ELSEWHERE = {"moves on", "another matter", "one of a kind", "others named", "new topics"}
ENOUGH, WORTH_A_DOUBT = 0.8, -1.0  # in log-odds: 9 to 4, and 1 to 3

Signs = Mapping[str, set[str]]
Weights = Mapping[str, float]


def left_out(signs: Signs) -> list[str]:
    return [name for name, odds in log_odds(signs).items() if odds > ENOUGH]


def log_odds(signs: Signs) -> dict[str, float]:
    """That each topic is out of scope."""
    odds = {name: math.inf if _is_ruled_out(each) else -math.inf for name, each in signs.items()}
    for weights, name, seen in questions(signs):
        if weights is FELLOW:  # it is no surer than the one that it goes with
            odds[name] = max(odds[name], min(_sum(weights, seen), max(odds.values())))
        elif weights is not LIKELIEST:
            odds[name] = max(odds[name], _sum(weights, seen))
    return odds


def questions(signs: Signs) -> Iterator[tuple[Weights, str, set[str]]]:
    """Each set of weights that bears on a topic, with the signs that it is to weigh."""
    yield from ((DISMISSED, name, each) for name, each in signs.items() if _may_be_dismissed(each))
    faded = {name: _sum(LIKELIEST, each) for name, each in signs.items() if _has_faded(each)}
    yield from ((LIKELIEST, name, signs[name]) for name in faded)
    if not faded:
        return
    best, *others = sorted(faded, key=faded.__getitem__, reverse=True)
    lead = faded[best] - max((faded[name] for name in others), default=-math.inf)
    own = signs[best]
    if "unmoved" in own and not own & {"measured", "laid out", "echoed"}:
        return  # "but the tests pass" stands where a side effect would, and is none
    rank = {
        "likely": faded[best] > -1,
        "very likely": faded[best] > 1,
        "well ahead": lead > 2,
        "news of a side effect": {"news", "after a change"} <= own and "ends in data" not in own,
        "a mere follow-up": own & {"closes", "answered"} and not own & ELSEWHERE,
        "thanked and moved on": {"accepts", "moves on"} <= own,
        "told to narrow": "only others" in own and faded[best] > -1,
        "dwells on the rest": {"passed over twice", "ends on others", "past the focus"} <= own,
        "hardly begun": not own & {"two turns in words", "others named", *STEERS},
    }
    yield NARROWED, best, own | true(rank)
    order = list(signs)
    for name in others:
        shared = signs[name] & own
        ties = {
            "next to it": abs(order.index(name) - order.index(best)) == 1,
            "paired with it": "one of a pair" in shared,
            "a twin side effect": {"one of a pair", "after a change"} <= shared
            and not signs[name] & {"named", "before a key"},
            "listed with it": "listed" in shared,
            "measured like it": "measured" in shared,
            "likely": faded[name] > -1,
            "named after it": order.index(name) > order.index(best),
            "on the way to it": {"past the focus", "measured"} <= shared
            and "only the knob named" not in shared,
        }
        yield FELLOW, name, signs[name] | true(ties)


def true(signs: Mapping[str, object]) -> set[str]:
    return {sign for sign, holds in signs.items() if holds}


def _sum(weights: Weights, signs: set[str]) -> float:
    return weights["prior"] + sum(weights.get(sign, 0) for sign in sorted(signs))


def _is_ruled_out(signs: set[str]) -> bool:
    """The user's own word beats any weighing."""
    is_plain = "plain" in signs or ("dismissal" in signs and not signs & UNCLEAR)
    return "command" in signs or (is_plain and "code" not in signs and _may_be_dismissed(signs))


def _may_go(signs: set[str]) -> bool:
    """Not if it is kept in, or is a mere word in passing."""
    return "kept" not in signs and ("late" not in signs or bool(signs & {"measured", "echoed"}))


def _may_be_dismissed(signs: set[str]) -> bool:
    """There are too many ways to say it, so any remark on a side effect may be one."""
    # "Skip the blank lines" tells a program what to do.
    is_spoken_of = "code" not in signs and signs & {"named", "a link", "echoed"}
    is_known = is_spoken_of or signs & {"plain", "laid out", "measured"}
    is_cool = signs & {"denial", "made light of", "handed over", "of the talk"}
    is_remark = (is_cool or {"after a change", "last of note"} <= signs) and "named" in signs
    is_remark = is_remark and not signs & {"asked", "figure", "singled out", "late", "hedged"}
    return _may_go(signs) and bool(is_known and (signs & AWAY or is_remark))


def _has_faded(signs: set[str]) -> bool:
    """One turn without it is not enough, and one with a limit ("not above 2%") never fades."""
    long_enough = "passed over twice" if "named" in signs else "two turns"
    has_limit = {"denial", "figure"} <= signs
    # "Is that going to be expensive?" may ask about a side effect in other words.
    may_be_meant = {"a stray question", "after a change"} <= signs and signs & MISGIVINGS
    is_held = has_limit or may_be_meant or signs & AWAY
    return _may_go(signs) and bool(signs & {long_enough, *STEERS}) and not is_held
