"""The one sentence of some results that a question is about."""

import csv
import re

from onscope.evidence.recall import EXACT, PLACE, asked_terms
from onscope.state import LedgerEntry, Want
from onscope.tools.reading import kinds_of_value
from onscope.words import NUMBER, terms

SENTENCE_END = re.compile(r"\n|(?<=[a-z\d)][.!?])\s+(?=[A-Z])|(?<=。)")
ONE_ROW = re.compile(r"(?P<place>\S+:\d+): (?P<row>.*)\n\[columns of \S+: (?P<header>.*)\]")
NAME = re.compile(r"\b[A-Z][a-zà-ÿ]{2,}\b")
LONGEST = 240  # characters


def closest_sentence(results: list[LedgerEntry], wanted: set[str]) -> str:
    """It has more of the terms than any other sentence has: two at least, if there are two."""
    texts = (each.strip() for entry in results for each in SENTENCE_END.split(entry.result))
    scores = {text: len(_covered(text) & wanted) for text in texts}
    first, second, *_ = [*sorted(scores.values(), reverse=True), 0, 0]
    return (
        max(scores, key=lambda text: scores[text]) if first > max(second, len(wanted) > 1) else ""
    )


def answering_sentence(results: list[LedgerEntry], want: Want, wanted: set[str]) -> str:
    """It has every term of the question, and a name or a figure that the question lacks."""
    sentence = closest_sentence(results, wanted)
    text = PLACE.sub("", sentence)
    is_a_row = bool(re.search(r"\S,\S.*,\S", text))  # it says nothing without its header
    if (
        is_a_row
        or not wanted <= _covered(sentence)
        or len(text) > LONGEST
        or text.endswith(("?", ":"))
    ):
        return ""
    is_who = re.search(r"(?i)\bwho", want.clause)
    given = NAME.findall(text) if is_who else EXACT.findall(text) + NUMBER.findall(text)
    is_news = any(terms(each) and each not in want.wording for each in given)
    return sentence if is_news and not text.startswith("#") else ""


def answering_cell(search: LedgerEntry, want: Want) -> str:
    """A search found one row, and the question names a column. The model would take any cell."""
    if not (hit := ONE_ROW.fullmatch(search.result)):
        return ""
    row, header = csv.reader([hit["row"], hit["header"]])
    said = set(terms(want.clause))
    named = [name for name in header if set() < set(terms(name)) <= said]
    cells = dict(zip(header, row, strict=False))
    asked = [name for name in named if cells.get(name) and cells[name] not in want.clause]
    if not asked or len(row) != len(header) or len(asked_terms(want) - set(terms(hit[0]))) > 1:
        return ""
    return f"{', '.join(f'{name}: {cells[name]}' for name in asked)} ({row[0]}, {hit['place']})"


def names_in(text: str) -> list[str]:
    """Not the words that only have a capital for opening a sentence."""
    found = NAME.finditer(text)
    return [m[0] for m in found if re.search(r"[a-z,] $", text[: m.start()]) and terms(m[0])]


def _covered(sentence: str) -> set[str]:
    return set(terms(f"{sentence} {kinds_of_value(sentence)}"))
