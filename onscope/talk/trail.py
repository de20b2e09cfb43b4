"""What the user's turns have shown of one topic."""

from dataclasses import dataclass, field

from onscope.talk.cues import MONEY
from onscope.talk.origins import Origin
from onscope.talk.signs import AWAY, RULINGS, true
from onscope.talk.stance import Stance

SETTLED_AFTER = 4  # turns
ENDINGS = {"moves on", "settled", "only others", "dismisses something"}


@dataclass
class Silence:
    """What has happened since the user last named it."""

    signs: set[str] = field(default_factory=set)
    instead: set[str] = field(default_factory=set)
    turns: int = 0
    turns_in_words: int = 0
    turns_on_others: int = 0
    questions: int = 0  # in words, and not about a paste
    last_turn: set[str] = field(default_factory=set)


@dataclass
class Trail:
    name: str
    origin: Origin
    beside: set[str]  # the others of the turn in which it came up
    is_late: bool  # it came up in passing, once the talk was under way
    is_kept: bool = False
    was_worked_on: bool = False
    stance: Stance = field(default_factory=Stance)  # when the user last named it
    silence: Silence = field(default_factory=Silence)

    def restart(self, stance: Stance) -> None:
        self.was_worked_on |= "named" in self.stance.signs and not self.stance.signs & AWAY
        if self.stance.signs & AWAY and not stance.signs & AWAY:
            stance.signs.add("taken up again")
        if stance.signs & RULINGS:
            self.is_kept = "kept" in stance.signs
        self.stance, self.silence = stance, Silence()

    def reopen(self) -> None:
        self.restart(Stance(signs={"reopened"}))

    def is_unmoved_by(self, new: Stance) -> bool:
        """Once it is set aside, a figure or a "not" does not bring it back. A question does."""
        if new.signs & {"asked", "returned to", *RULINGS}:
            return False
        is_remark = new.signs & {"figure", "denial"} and "heeded" not in new.signs
        return "command" in self.stance.signs or bool(self.stance.signs & AWAY and is_remark)

    def is_reopened_by(self, steering: set[str]) -> bool:
        """What has no known name may be an old topic under a new one."""
        if "command" in self.stance.signs:
            return False
        if "goes back" in steering or ("asks of money" in steering and MONEY.search(self.name)):
            return True
        return bool(steering & {"widens", "doubts"}) and not self.stance.signs & AWAY

    def signs(self, noted: set[str], lists: list[set[str]]) -> set[str]:
        silence, names = self.silence, self.origin.names
        fellows = [each - {self.name} for each in lists if self.name in each and len(each) > 2]
        later = names[names.index(self.name) :]
        has_gone_on = silence.turns > 1 or silence.signs & (ENDINGS | {"turns to others"})
        return self.stance.signs | silence.signs | silence.last_turn | true({
            "late": self.is_late,
            "kept": self.is_kept,
            "just reopened": "reopened" in self.stance.signs and not has_gone_on,
            "worked on": self.was_worked_on,
            "two turns": silence.turns > 1,
            "two turns in words": silence.turns_in_words > 1,
            "long silence": silence.turns >= SETTLED_AFTER,
            "a question since": silence.questions,
            "two questions since": silence.questions > 1,
            "others named": silence.instead,
            "past the focus": silence.instead and silence.instead.isdisjoint(later),
            "rest of its list named": any(each <= silence.instead for each in fellows),
            "passed over twice": silence.turns_on_others > 1,
            "all others named": silence.instead and silence.instead >= self.beside & noted,
            "only the knob named": silence.instead == set(names[:1]),
        })  # fmt: skip
