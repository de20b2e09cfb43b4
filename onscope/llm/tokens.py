"""Token counts without a tokenizer: high at first, then closer as the server reports real ones."""

import math
import re
from collections import deque

# Each match is about one token. A cluster of consonants ends a piece, since it is seldom a word.
PIECE = re.compile(
    r" ?[A-Z]?(?:(?![b-df-hj-np-tv-xz]{4})[a-z]){1,7}| ?[a-z]{1,2}| ?[A-Z]{1,2}"
    r"| ?([-=#*_.])\1{1,7}| ?[!-/:-@\[-`{-~]|\n {0,16}| {1,16}"
)
ONE_EACH = re.compile(r"[0-9\x00-\x09\x0b-\x1f\x7f]")  # many tokenizers never join digits
LONG_RUN = re.compile(r"[A-Za-z0-9+]{16,}")  # with a digit in it: a hash, a key or base64
KANA = re.compile(r"[\u3041-\u30ff]")
# The fewest tokens that each match can cost, with the largest vocabularies.
LEAST_COSTS = {
    re.compile(r"[A-Za-z]+"): 0.9,
    re.compile(r"[0-9]{1,3}"): 0.7,
    re.compile(r"[!-/:-@\[-`{-~]{2,}"): 0.7,
    re.compile(r"([\u3041-\u9fff\uac00-\ud7a3])\1*"): 0.35,
}

FIRST_SCALE = 1.2
MARGIN = 1.08
SMALLEST_SAMPLE = 80  # pieces; in a shorter prompt the chat template outweighs the text
REMEMBERED = 12


class TokenEstimator:
    """ASCII and other scripts have a scale each: English says nothing about the cost of kanji."""

    def __init__(self) -> None:
        self._ascii: deque[float] = deque(maxlen=REMEMBERED)
        self._wide: deque[float] = deque(maxlen=REMEMBERED)

    def estimate(self, text: str) -> int:
        fixed, pieces, wide = _measure(text)
        ascii_scale = max(self._ascii) * MARGIN if self._ascii else FIRST_SCALE
        wide_scale = max(self._wide) * MARGIN if self._wide else 1.0
        return math.ceil(fixed + pieces * ascii_scale + wide * wide_scale)

    def learn(self, text: str, tokens: int) -> None:
        """Scales stay within what real tokenizers do, whatever a server reports."""
        fixed, pieces, wide = _measure(text)
        if wide >= SMALLEST_SAMPLE and wide * 4 > pieces:
            ascii_tokens = pieces * min(self._ascii, default=0.75)
            self._wide.append(min(max((tokens - fixed - ascii_tokens) / wide, 0.25), 1.5))
        elif pieces >= SMALLEST_SAMPLE:
            wide_tokens = wide * min(self._wide, default=0.5)
            self._ascii.append(min(max((tokens - fixed - wide_tokens) / pieces, 0.7), 3.0))


def fewest_tokens(text: str) -> int:
    """A server that reports fewer did not read the whole text."""
    return int(sum(len(kind.findall(text)) * cost for kind, cost in LEAST_COSTS.items()))


def _measure(text: str) -> tuple[int, int, int]:
    """Characters that cost a token each, ASCII pieces, and the most that the rest can cost."""
    words = LONG_RUN.sub(lambda run: run[0] if run[0].isalpha() else "", text)
    fixed = len(text) - len(words) + len(ONE_EACH.findall(words))
    wide_bytes = len(text.encode(errors="replace")) - len(text.encode("ascii", "ignore"))
    # Tokenizers join at least two of a kana's three bytes.
    return fixed, len(PIECE.findall(words)), wide_bytes - len(KANA.findall(text))
