"""The words around a topic, as clues. No list says what they mean: that is in the weights.

Names are masked, so that "forget <it>" is one clue whatever the subject.
"""

import re
import unicodedata
from itertools import pairwise, takewhile

from onscope.talk.spelling import Lexicon, Mention

IT, OTHER = "<it>", "<other>"
WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|\d[\d.,]*|[ァ-ヶー]+|\S")
CLAUSE_ENDS = frozenset(",;:、。.?!")
NEAR = (-3, -2, -1, 1, 2, 3)

Words = list[str]


class Wording:
    """One sentence, in words and mentions of topics."""

    def __init__(self, sentence: str, lexicon: Lexicon) -> None:
        text = self._text = unicodedata.normalize("NFKC", sentence).replace("’", "'")
        self._pieces: list[str | Mention] = ["^"]
        read = 0
        for mention in sorted(lexicon.mentions(text)):
            if mention.start >= read:
                self._pieces += [*words_in(text[read : mention.start]), mention]
                read = mention.end
        self._pieces += words_in(text[read:])

    def calls(self, topic: str) -> list[str]:
        """How the topic is written here."""
        mentions = (piece for piece in self._pieces if isinstance(piece, Mention))
        return [self._text[start:end] for start, end, name in mentions if name == topic]

    def seen_from(self, topic: str) -> Words:
        return [
            piece if isinstance(piece, str) else IT if piece.name == topic else OTHER
            for piece in self._pieces
        ]


def words_in(text: str) -> Words:
    """Japanese has no spaces, so all but katakana goes by the letter."""
    return ["0" if word[0].isdigit() else word for word in WORD.findall(text.lower())]


def phrases(words: Words) -> set[str]:
    """Each word and pair of words. Three Japanese letters say about as much as two words."""
    triples = (" ".join(words[at : at + 3]) for at in range(len(words) - 2))
    return {*words, *map(" ".join, pairwise(words)), *(t for t in triples if not t.isascii())}


def neighbours(words: Words) -> set[str]:
    at = words.index(IT)
    singly = {f"{step} {words[at + step]}" for step in NEAR if 0 <= at + step < len(words)}
    return singly | {" ".join(words[max(0, at - 2) : at + 1]), " ".join(words[at : at + 3])}


def clause(words: Words) -> Words:
    at = words.index(IT)
    ends = [place + 1 for place, word in enumerate(words) if word in CLAUSE_ENDS]
    start = max((end for end in ends if end <= at), default=0)
    return words[start : min((end for end in ends if end > at), default=len(words))]


def said_of_it(words: Words) -> Words:
    """From its name to that of the next topic."""
    return list(takewhile(lambda word: word != OTHER, words[words.index(IT) + 1 :]))
