"""Weighs the clues of each topic. The user's own word beats any weighing."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from onscope.talk.clues import Clues
from onscope.talk.following import Talk
from onscope.talk.network import Network
from onscope.talk.signs import AWAY

WEIGHTS = Path(__file__).with_name("weights.npz")
ENOUGH, WORTH_A_DOUBT = 1.2, -1.0  # in log-odds: 10 to 3, and 1 to 3
UNCLEAR = {"some of them", "asked", "figure", "returned to"}
MISGIVINGS = {"asks of harm", "asks of cost"}


@dataclass(frozen=True)
class Weighed:
    signs: set[str]
    odds_out: float  # the log-odds that it has been left aside
    is_topic: bool  # and not scenery, or a verb that was taken for a name

    @property
    def is_out(self) -> bool:
        return self.odds_out > ENOUGH

    @property
    def is_in_doubt(self) -> bool:
        return not self.is_out and self.odds_out > WORTH_A_DOUBT


def weigh(talk: Talk) -> dict[str, Weighed]:
    signs, clues = talk.signs(), Clues(talk)
    answers = _network().log_odds([clues.of(name, own) for name, own in signs.items()])
    return {
        name: Weighed(own, _ruling(own) or odds_out, odds_topic > 0)
        for (name, own), (odds_out, odds_topic) in zip(signs.items(), answers, strict=True)
    }


def _ruling(signs: set[str]) -> float | None:
    if "command" in signs:
        return math.inf
    if signs & {"kept", "just reopened"}:
        return -math.inf
    # "Ignore the blank lines" tells a program what to do, and a word in passing is no topic.
    is_in_passing = "code" in signs or ("late" in signs and "echoed" not in signs)
    is_known = signs & {"laid out", "measured"} or not is_in_passing
    is_plain = "plain" in signs or ("ordered out" in signs and not signs & UNCLEAR)
    if is_plain and is_known:
        return math.inf
    # "Is that going to be expensive?" may ask about a side effect in other words.
    may_be_meant = {"a stray question", "after a change"} <= signs and signs & MISGIVINGS
    return -math.inf if may_be_meant and not signs & AWAY else None


@cache
def _network() -> Network:
    return Network(WEIGHTS)
