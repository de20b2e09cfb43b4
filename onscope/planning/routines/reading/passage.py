"""A part of a request while it is being read, and the tests found in it so far."""

import re
from dataclasses import dataclass, field

from onscope.planning.routines.phrases import either
from onscope.planning.routines.reading.fields import Fields, blanked
from onscope.tools.records.query import Operator, Test
from onscope.tools.records.sheet import Sheet

DENIED_BEFORE = either(
    r"(?:\b(?:not|no|non|never|except|excluding|without|other than|but|lack\w*|missing)|n['’]t|!=)"
    r"[ -](?:[\w'=:\"]+ ){0,4}[\"'`]?$",
    r"\bun$",
)
DENIED_AFTER = re.compile(
    r"」? ?(?:以外|を除|では?な|じゃな|[をが](?:含ま|な[いく])|[^、。を]{0,8}(?:ていな|がな))"
)
EMPTY_QUOTES = re.compile(r"(['\"]) +\1")


@dataclass
class Passage:
    """`rest` is what is left of the text. Each reader blanks out the words that it accounts for."""

    rest: str
    fields: Fields
    whole_request: str
    tests: list[Test] = field(default_factory=list)

    @property
    def sheet(self) -> Sheet:
        return self.fields.sheet

    def blank(self, match: re.Match[str] | None) -> None:
        if match:
            self.rest = blanked(self.rest, match)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self.blank(match := pattern.search(self.rest))
        return match

    def take_all(self, pattern: re.Pattern[str]) -> None:
        self.rest = pattern.sub(" ", self.rest)

    def take_text(self, text: str) -> None:
        self.take(either(re.escape(text)))

    def take_field(self, name: str) -> None:
        self.blank(self.fields.named_in(self.rest).get(name))

    def denial_before(self, place: re.Match[str]) -> re.Match[str] | None:
        return DENIED_BEFORE.search(self.rest, 0, place.start())

    def add(self, name: str, op: Operator, values: list[str], place: re.Match[str]) -> None:
        """Takes the words at `place`, the field's name and any "not" that goes with them."""
        denial = self.denial_before(place) or DENIED_AFTER.match(self.rest, place.end())
        self.take_field(name)
        self.take(EMPTY_QUOTES)  # the name was in quotes
        self.blank(place)
        self.blank(denial)
        self.tests.append(Test(field=name, op=op, values=values, negated=bool(denial)))
