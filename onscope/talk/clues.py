"""All that is known of each topic, as a set of short texts for the network to weigh.

A clue is "where it was seen: what was seen", such as "last clause: forget <it>".
"""

from collections.abc import Iterable, Iterator
from functools import cache

from onscope.talk.following import Talk, Turn
from onscope.talk.grammar import roots
from onscope.talk.wording import (
    IT,
    OTHER,
    Wording,
    Words,
    clause,
    neighbours,
    phrases,
    said_of_it,
    words_in,
)

RECENT = 4  # turns; the signs sum up the older ones
MOST_SENTENCES = 8  # the last of one turn

Seen = Iterator[tuple[str, Iterable[str]]]


class Clues:
    def __init__(self, talk: Talk) -> None:
        self._talk, self._turns = talk, talk.turns
        self._wording = cache(lambda sentence: Wording(sentence, talk.topics.lexicon))
        self._replies = [talk.topics.find(turn.after_reply) for turn in self._turns[:-3:-1]]

    def of(self, name: str, signs: set[str]) -> set[str]:
        named_in = self._talk.named_in(name)
        seen = [("sign", signs), ("name", _looks(name)), ("count", self._counts(name, named_in))]
        if named_in:
            seen += self._when_first_named(name, named_in)
            seen += self._when_last_named(name, named_in)
            seen += self._since(name, named_in[-1])
        return {f"{where}: {what}" for where, found in seen for what in found}

    def _counts(self, name: str, named_in: list[int]) -> Iterator[str]:
        names, turns, times = list(self._talk.trails), self._turns, len(named_in)
        yield f"{min(names.index(name), 5)} topics before it"
        yield f"{min(names[::-1].index(name), 5)} topics after it"
        yield f"{min(len(names), 8)} topics"
        yield f"{min(len(turns), 6)} turns"
        yield f"named in {min(times, 4)} turns"
        if named_in:
            since = len(turns) - 1 - named_in[-1]
            yield f"first named in turn {min(named_in[0], 2)}"
            yield f"{min(since, 5)} turns since"
            yield f"named in {min(times, 3)} turns, {min(since, 3)} since"
            on = ["it" if name in t.named else "others" if t.named else "none" for t in turns[-4:]]
            yield "turns on " + ", ".join(on)
            yield f"turns on {', '.join(on[-3:])}, ending in data {turns[-1].has_data}"
        for age, named in enumerate(self._replies):
            if name in named:
                yield f"one of {min(len(named), 3)} in reply {age}"

    def _when_first_named(self, name: str, named_in: list[int]) -> Seen:
        for words in self._sentences(self._turns[named_in[0]], name):
            if IT in words:
                yield "first neighbours", neighbours(words)
                yield "first clause", phrases(clause(words))
                yield "first sentence", words

    def _when_last_named(self, name: str, named_in: list[int]) -> Seen:
        turn = self._turns[named_in[-1]]
        sentences = self._sentences(turn, name)
        calls = [call for each in turn.sentences for call in self._wording(each).calls(name)]
        yield "count", [f"last called by {_share(call, name)} of its name" for call in calls]
        start = next((number for number, words in enumerate(sentences) if IT in words), 0)
        for number, words in enumerate(sentences):
            if len(named_in) == 1 and number <= start:
                continue  # that is where it was first named
            if IT in words:
                yield "last neighbours", neighbours(words)
                yield "last clause", phrases(clause(words))
                yield "last sentence", phrases(words)
                yield "said of it", phrases(said_of_it(words))
            else:
                side = "before it" if number < start else "after it"
                yield f"{side}, on others" if OTHER in words else side, phrases(words)

    def _since(self, name: str, last_named: int) -> Seen:
        for turn in self._turns[last_named + 1 :][-RECENT:]:
            when = "now" if turn is self._turns[-1] else "since"
            for words in self._sentences(turn, name):
                yield when, phrases(words)
            yield "count", [f"{when} on {min(len(turn.named), 3)} others, data {turn.has_data}"]
            if roots(name) & turn.roots:
                yield "count", [f"{when} a word of its root"]

    def _sentences(self, turn: Turn, name: str) -> list[Words]:
        return [self._wording(each).seen_from(name) for each in turn.sentences[-MOST_SENTENCES:]]


def _share(call: str, name: str) -> str:
    """The first word of a name is the likeliest to stand for something else."""
    if len(call) >= len(name) - 1:
        return "all"
    return "the start" if name.lower().startswith(call[:2].lower()) else "the end"


def _looks(name: str) -> set[str]:
    """These tell a thing from a verb or a date that grammar took for one."""
    words, is_english = words_in(name), name.isascii()
    ending = name[-3:] if is_english else name[-1]
    return {*words, f"ends in {ending}", f"{min(len(words), 4)} long, English {is_english}"}
