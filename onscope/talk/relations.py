"""The topics that a turn sets side by side: as causes and effects, or as a list."""

import re
from dataclasses import dataclass
from itertools import pairwise, product

from onscope.talk.grammar import (
    JAPANESE_NOUN,
    is_question,
    noun_phrases,
)
from onscope.talk.relations_english import Edge, edges_in_english, is_bare_name
from onscope.talk.relations_japanese import edges_in_japanese
from onscope.words import is_japanese

ARROW = re.compile(r"\s*(?:-+>|=>|[→⇒⟶➡])\s*")
LIST_COMMA = re.compile(r",? (?:and|or|vs\.?|versus|plus) |, | / ")
ANNOUNCES = re.compile(
    r"\b(?:track|measur|monitor|watch|compar|balanc|weigh\b|tun[ei]|optimi[sz]|metrics|criteria"
    r"|factors|variables|parameters|knobs|topics|concerns|care about|(?:three|four|five|[345]) \w+)"
    r"|指標|比べ|比較|観点|要素|項目|[345三四五]つ|測|記録|調整",
    re.IGNORECASE,
)
JAPANESE_LIST = re.compile(rf"{JAPANESE_NOUN}(?: ?(?:と、?|[、,・やか]) ?{JAPANESE_NOUN})+")

# A question lays nothing out, unless it is a statement with a tag: "..., doesn't it?"
ASKS = re.compile(r"(?!.*, \w+n't (?:it|they)\b|.*(?:, right|よね)\?).*(?:\?|か。?$)")


@dataclass(frozen=True)
class Group:
    names: tuple[str, ...]
    edges: tuple[Edge, ...] = ()
    firm: bool = False  # plainly laid out as the things under discussion


def groups_in(sentences: list[str]) -> list[list[Group]]:
    """The groups of each sentence of a turn. A chain may run over several."""
    sure: list[list[Edge]] = []
    guessed: list[list[Edge]] = []
    last: list[Edge] = []
    for sentence in sentences:
        if ARROW.search(sentence):
            found = _arrows(sentence), list[Edge]()
        else:
            found = (
                (edges_in_japanese(sentence), [])
                if is_japanese(sentence)
                else edges_in_english(sentence, last)
            )
        sure.append(found[0])
        guessed.append(found[1])
        # What an "it" in the next sentence stands for.
        last = [*found[0], *found[1]] or [(name, name) for name in noun_phrases(sentence)[-1:]]
    every = [edge for edges in (*sure, *guessed) for edge in edges]
    result = []
    for sentence, known, guesses in zip(sentences, sure, guessed, strict=True):
        edges = known + [edge for edge in guesses if any(_chained(edge, o) for o in every)]
        names = tuple(dict.fromkeys(name for edge in edges for name in edge))
        plain = re.search(r"driv|affect|influenc|determin|feeds|depend|影響|左右|→|->", sentence)
        firm = (len(every) > 1 or bool(plain)) and not ASKS.match(sentence)
        result.append([Group(names, tuple(edges), firm)] if edges else _lists(sentence))
    return result


def _chained(one: Edge, other: Edge) -> bool:
    return one != other and any(
        set(a.split()) & set(b.split()) for a, b in ((one[1], other[0]), (one[0], other[1]))
    )


def _arrows(sentence: str) -> list[Edge]:
    edges: list[Edge] = []
    for left, right in pairwise(ARROW.split(sentence)):
        if not re.search(r"(?<!\w)[\d.]+\w{0,2}%?$|\)$", left):  # "80 → 90", or a return type
            edges += product(noun_phrases(left)[-1:], noun_phrases(right)[:1])
    return edges


def _lists(sentence: str) -> list[Group]:
    if is_japanese(sentence):
        lists = [noun_phrases(match[0]) for match in JAPANESE_LIST.finditer(sentence)]
    else:
        first, *rest = LIST_COMMA.split(sentence.rpartition(": ")[2])
        lists = [noun_phrases(first)[-1:]]
        for item in rest:
            if item is rest[-1] and sentence.endswith(f", {item}") and len(rest) == 1:
                break  # two things are joined by "and"; a lone comma joins clauses
            if is_bare_name(item) or (item is rest[-1] and len(lists[-1]) > 1):
                lists[-1] += noun_phrases(item)[:1]
            else:
                lists.append(noun_phrases(item)[-1:])
    announced = bool(ANNOUNCES.search(sentence)) and not is_question(sentence)
    return [Group(tuple(n), firm=announced and len(n) > 2) for n in lists if len(n) > 1]
