"""Weighs the clues of each topic. The user's own word beats any weighing."""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from onscope.talk.clues import Clues
from onscope.talk.following import Talk
from onscope.talk.network import Network
from onscope.talk.signs import AWAY, true

WEIGHTS = Path(__file__).with_name("weights.npz")
ENOUGH, WORTH_A_DOUBT = 1.2, -1.0  # in log-odds: 10 to 3, and 1 to 3
UNCLEAR = {"some of them", "asked", "figure", "returned to"}
MISGIVINGS = {"asks of harm", "asks of cost"}


@dataclass(frozen=True)
class Weighed:
    signs: set[str]
    log_odds: float  # that it has been left aside
    is_topic: bool  # and not scenery, or a verb that was taken for a name

    @property
    def is_out(self) -> bool:
        return self.log_odds > ENOUGH

    @property
    def is_in_doubt(self) -> bool:
        return not self.is_out and self.log_odds > WORTH_A_DOUBT


def weigh(talk: Talk) -> dict[str, Weighed]:
    signs, clues = talk.signs(), Clues(talk)
    answers = _network().log_odds([clues.of(name, own) for name, own in signs.items()])
    weighed = {}
    for (name, own), (out, topic) in zip(signs.items(), answers, strict=True):
        known = own | true({"no topic": topic < 0, "of a job": talk.is_part_of_a_job(name)})
        odds = math.inf if _must_go(known) else -math.inf if _must_stay(known) else out
        weighed[name] = Weighed(own, odds, is_topic=topic >= 0)
    return weighed


def _must_go(signs: set[str]) -> bool:
    if "command" in signs:
        return not {"swept along", "no topic"} <= signs  # `/scope only` is not about the scenery
    # "Ignore the blank lines" tells a program what to do, and a word in passing is no topic.
    is_in_passing = signs & {"code", "of a job"} or ("late" in signs and "echoed" not in signs)
    is_known = signs & {"laid out", "measured"} or not is_in_passing
    is_plain = "plain" in signs or ("ordered out" in signs and not signs & UNCLEAR)
    return bool(is_plain and is_known) and "kept" not in signs


def _must_stay(signs: set[str]) -> bool:
    if signs & {"command", "kept", "just reopened"}:
        return True
    # In a job, working on one part sets no other aside. Only the user's word does.
    if "of a job" in signs and not {"laid out", "causal"} <= signs:
        return not (signs & AWAY and signs & {"plain", "named", "a link", "measured"})
    # "Is that going to be expensive?" may ask about a side effect in other words.
    may_be_meant = {"a stray question", "after a change"} <= signs and signs & MISGIVINGS
    return bool(may_be_meant) and not signs & AWAY


@cache
def _network() -> Network:
    return Network(WEIGHTS)
