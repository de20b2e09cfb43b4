"""A piece of a request, with its verb."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from onscope.scope.mentions import Mention
from onscope.words import is_japanese


@dataclass(frozen=True)
class Clause:
    text: str
    mask: str  # the text with its mentions blanked out
    mentions: tuple[Mention, ...]  # placed within this clause
    # A kind of verb from the vocabulary; "unknown" for any other; or, where nothing is asked for,
    # "remark", "if", or "limit" (what is to be left out or alone).
    kind: str = "remark"
    verb: tuple[int, int] = (0, 0)
    negated: bool = False

    @property
    def japanese(self) -> bool:
        return is_japanese(self.mask)

    @property
    def is_limit(self) -> bool:
        """A prohibition or an exception."""
        return self.negated or self.kind == "limit"

    @property
    def verb_text(self) -> str:
        return self.mask[slice(*self.verb)].lower()

    @property
    def complement(self) -> str:
        """What the verb governs: it follows in English, and comes first in Japanese."""
        is_passive = re.search(r"ed$|gone", self.verb_text)
        return (
            self.mask[: self.verb[0]] if self.japanese or is_passive else self.mask[self.verb[1] :]
        )

    def part(self, start: int, end: int | None = None) -> "Clause":
        end = len(self.text) if end is None else end
        inside = (each for each in self.mentions if start <= each.start < end)
        moved = tuple(replace(m, start=m.start - start, end=m.end - start) for m in inside)
        return Clause(self.text[start:end], self.mask[start:end], moved)

    def of_kind(self, kind: str, verb: tuple[int, int] = (0, 0), negated: bool = False) -> "Clause":
        return replace(self, kind=kind, verb=verb, negated=negated)

    def cut(self, border: re.Pattern[str]) -> Iterator["Clause"]:
        start = 0
        for match in border.finditer(self.mask):
            yield self.part(start, match.start())
            start = match.end()
        yield self.part(start)
