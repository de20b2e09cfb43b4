"""The same look-up made for several things, and what follows from its results side by side."""

import re

from onscope.evidence.conditions import DENIED
from onscope.planning.own import records
from onscope.planning.own.catalogue import stems
from onscope.planning.own.literals import Literal
from onscope.planning.own.rows import rows_of
from onscope.planning.own.thesaurus import alike
from onscope.state import LedgerEntry
from onscope.words import overlap

SELECTS = re.compile(
    r"\b(?:whichever|which(?:ever)? of|the one|one of|only (?:where|if|those|the)|(?:those|ones)"
    r" (?:that|which|with))\b|のうち|ほう[のをだ]|方[のをだ]",
    re.IGNORECASE,
)
HIGHER = re.compile(r"\b(?:more|most|(?:high|larg|bigg|long|heavi|great|full)e(?:r|st))\b")
LOWER = re.compile(r"\b(?:less|least|(?:low|small|short|few|cheap|light|empti)e(?:r|st))\b")


def measures(entries: list[LedgerEntry], asked: str) -> list[float] | None:
    """One figure from each result, if it is clear which."""
    found = [_measure(entry, asked) for entry in entries]
    return None if None in found else [each for each in found if each is not None]


def selected(entries: list[LedgerEntry], asked: str) -> list[LedgerEntry]:
    """Those that a comparison or a word picks out. None, if that cannot be told."""
    higher, lower = HIGHER.search(asked), LOWER.search(asked)
    if higher or lower:
        figures = measures(entries, asked)
        if not figures or (higher and lower):
            return []
        best = (max if higher else min)(figures)
        return [entries[figures.index(best)]] if figures.count(best) == 1 else []
    if DENIED.search(asked):
        return []
    said = stems(re.sub(r"\S*\d\S*", " ", asked))
    scores = [overlap(e.result, said) * (not DENIED.search(e.result.lower())) for e in entries]
    return [entry for entry, score in zip(entries, scores, strict=True) if score > min(scores)]


def _key_of(amount: Literal) -> set[str]:
    return stems("".join(re.findall(r"(\w+): ?$", amount.before)))


def _measure(entry: LedgerEntry, asked: str) -> float | None:
    own = [str(value).lower() for value in entry.args.values()]
    amounts = records.amounts(", ".join(rows_of(entry.result)))
    amounts = [each for each in amounts if each.value.lower() not in own]
    said = stems(asked)
    for fitting in (said, alike(*said)):
        named = [each for each in amounts if each.label & fitting]
        # Of `litres` and `capacity_litres`, the one with no word that was not said.
        named = [each for each in named if _key_of(each) <= fitting] or named
        if len(named) == 1:
            return float(named[0].value)
    return float(amounts[0].value) if len(amounts) == 1 else None
