"""One topic of a talk, with what the talk has shown about it so far."""

from dataclasses import dataclass, field
from typing import Literal

Ruling = Literal["", "in", "out"]


@dataclass
class Topic:
    siblings: set[str] = field(default_factory=set)
    spellings: list[str] = field(default_factory=list)
    firm: bool = False
    listed: bool = False  # an item of a list, and not only a word near one
    in_passing: bool = False  # first named as an aside, once the talk was under way
    is_side_effect: bool = False
    ruling: Ruling = ""  # the user's own word, which beats any evidence
    words: str = ""  # in which they gave it
    was_focus: bool = False
    declined: bool = False  # the assistant took it up, and the user answered about another
    left: bool = False
    # Since the user last named it:
    passed_over: float = 0.0
    instead: set[str] = field(default_factory=set)
    went_on: bool = False
    silent_turns: int = 0

    @property
    def is_out(self) -> bool:
        return self.ruling == "out" or (self.left and not self.ruling)

    def refresh(self) -> None:
        self.left, self.passed_over, self.instead, self.went_on = False, 0.0, set(), False
        self.silent_turns = 0
