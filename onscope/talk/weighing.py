"""Weighs the signs. No one sign is proof, and where they are thin nothing is left out."""

import math
from collections.abc import Mapping

from onscope.talk.weights import DISMISSED, FADED

RULINGS = {"command", "plain", "dismissal", "kept"}
AWAY = {"command", "plain", "dismissal", "leans away"}
STEERS = {
    "only others", "turns to others", "moves on", "closes", "dismisses something",
    "waved off as money",
}  # fmt: skip
IMPLIES_ONE = {"only others", "dismisses something", "left after work"}
# In log-odds. A runner-up is often a mere word beside the real topic, and so it needs more.
# Less will do if the user has put something aside, or if it is the b of an "a and b".
ENOUGH, ENOUGH_FOR_ANOTHER, ENOUGH_IF_IMPLIED = 0.4, 1.5, -1.0


def left_out(signs: Mapping[str, set[str]]) -> list[str]:
    odds = {name: log_odds(each) for name, each in signs.items()}
    best = max(odds, key=odds.__getitem__, default="")

    def enough(name: str) -> float:
        if is_dismissed(signs[name]):
            return ENOUGH
        if name == best:
            return ENOUGH_IF_IMPLIED if signs[name] & IMPLIES_ONE else ENOUGH
        is_fellow = "one of a pair" in signs[name] & signs[best] and not is_dismissed(signs[best])
        return ENOUGH_IF_IMPLIED if is_fellow and odds[best] > ENOUGH else ENOUGH_FOR_ANOTHER

    return [name for name in odds if odds[name] > enough(name)]


def log_odds(signs: set[str]) -> float:
    weights = weights_for(signs)
    if "command" in signs or (weights and "plain" in signs and "code" not in signs):
        return math.inf  # the user's own word beats any weighing
    if not weights:
        return -math.inf
    return sum(weight for sign, weight in weights.items() if sign in signs or sign == "prior")


def weights_for(signs: set[str]) -> Mapping[str, float]:
    """None if it is kept in, is a mere word in passing, or has gone unnamed for one turn only."""
    if "kept" in signs or ("late" in signs and not signs & {"measured", "echoed"}):
        return {}
    if is_dismissed(signs):
        # "Skip the blank lines" tells a program what to do.
        is_spoken_of = "code" not in signs and signs & {"named", "a link", "echoed"}
        return DISMISSED if is_spoken_of or signs & {"plain", "laid out", "measured"} else {}
    if {"denial", "figure"} <= signs:  # a limit: "scrap can't go above 2%"
        return {}
    long_enough = "passed over twice" if "named" in signs else "two turns"
    return FADED if signs & {long_enough, *STEERS} else {}


def is_dismissed(signs: set[str]) -> bool:
    is_brushed_off = "made light of" in signs and signs & {"then others", "only others"}
    return bool(signs & AWAY or (is_brushed_off and "asked" not in signs))
