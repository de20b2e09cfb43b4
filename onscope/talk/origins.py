"""What the place where a thing was first named says of it: a side effect, the aim, or scenery.

People tell causes before effects and the price last, whatever verbs they use.
"""

import re
from collections.abc import Sequence

from onscope.talk.cues import MONEY, any_case
from onscope.talk.grammar import ENGLISH_WORD, is_question
from onscope.talk.relations_english import CAUSES
from onscope.talk.relations_japanese import JAPANESE_CAUSE
from onscope.talk.sentences import A_PATH, Sentence
from onscope.talk.signs import true
from onscope.talk.topics import Topics
from onscope.talk.word_classes import CHANGES

PIECE = any_case(r"(?=\b(?:and|but|though|although|which|while|so)\b)|(?<=[,;:、→>])|(?<=けど)")
CONTRAST = any_case(
    r"\b(?:but|though|although|however|yet|downside|catch|(?:price|cost|expense) of)\b"
    r"|けど|[するい]が|でも|反面|一方|他方|そのぶん|ただ|[代か]わり"
)
MOVES = any_case(
    rf"\b(?:{CAUSES}|depend|help|make)(?:e?s)?\b|ier\b|→|>|{JAPANESE_CAUSE.pattern}|増|減|[上下]げ"
    r"|[上下]が[るりっ]|変わ|伸び|ほど|落ち|縮|延び|くな|にな[るりっ]|向上|低下|上昇|悪化|改善|かさ[むみん]"
)
SETTING = any_case(r"\b(?:in|on|at|for|with|per|from|during|across|like|after|while) (?:\w+ )?$")
JAPANESE_SETTING = re.compile("[でのしす]|に(?!も|影響|効|響)")
AND = r"(?:,? and (?:the |my |our |how \w+ )?|, |[とや・も])"
ORDER = {"after another", "after a change", "last of note", "last key", "before a key"}
MANY = 6  # an opening with more names tells a story


def moves(text: str) -> int:
    """How many of its words tell of something changing."""
    return sum(w in CHANGES for w in ENGLISH_WORD.findall(text.lower())) + len(MOVES.findall(text))


class Origin:
    """The turn in which some names first came up."""

    def __init__(self, topics: Topics, turn: Sequence[Sentence], names: list[str]) -> None:
        self.topics, self.names = topics, names
        # Each clause, between its sentence and the topics that it names.
        pieces = ((each.text, piece) for each in turn for piece in PIECE.split(each.text))
        self.pieces = [(text, piece, set(topics.find(piece))) for text, piece in pieces]

    def signs(self, name: str, measured: list[str]) -> set[str]:
        signs = self._of_its_rank(name, measured) | self._of_its_words(name)
        # The order of options, or of jobs to do, says nothing.
        is_one_of_a_kind = "listed" in signs and not signs & {"causal", "after a but"}
        return signs - ORDER | {"one of a kind"} if is_one_of_a_kind else signs

    def sets_apart(self, one: str, other: str) -> bool:
        """As two matters, and not as cause and effect."""
        first, second = (
            next((text for text, _, named in self.pieces if name in named), "")
            for name in (one, other)
        )
        if not first or first != second:
            return bool(first and second)
        is_one_clause = any({one, other} <= named for _, _, named in self.pieces)
        return moves(first) < 2 and ({one, other} <= self.topics.listed or not is_one_clause)

    def _of_its_rank(self, name: str, measured: list[str]) -> set[str]:
        topics = self.topics
        causes, effects = ({edge[end] for edge in topics.edges} for end in (0, 1))
        later = set(self.names[self.names.index(name) + 1 :])
        keys = [key for key in measured if key in self.names]
        return true({
            "last of note": not later & {*keys, *causes, *effects, *topics.listed},
            "one of many": len(self.names) > MANY,
            "cause": name in causes,
            "effect": name in effects - causes,
            "laid out": name in topics.firm,
            "listed": name in topics.listed,
            "measured": name in keys,
            "last key": keys[1:][-1:] == [name],
            "before a key": later.intersection(keys),
            "no key": keys and name not in keys,
        })  # fmt: skip

    def _of_its_words(self, name: str) -> set[str]:
        places = [at for at, (_, _, named) in enumerate(self.pieces) if name in named]
        if not places:
            return set()
        sentence, piece, named = self.pieces[places[0]]
        earlier, following = self.pieces[: places[0]], self.pieces[places[0] + 1 :]
        told = {each for _, _, names in earlier for each in names}
        lead_up = " ".join(text for _, text, _ in earlier) * bool(told)
        later = set(self.names[self.names.index(name) + 1 :])
        again = [text for text, _, names in following if name in names]
        is_later = sentence != self.pieces[0][0]
        before, _, after = piece.lower().partition(name.lower())
        others = "|".join(map(re.escape, self.names[1:])) or "(?!)"
        pair = f"{re.escape(name)}{AND}(?:{others})|(?:{others}){AND}{re.escape(name)}"
        is_paired = re.search(rf"(?:{pair})(?! (?:of|{CAUSES}|\w+s)\b)", sentence)
        return true({
            "causal": moves(sentence) > 1 or any(name in edge for edge in self.topics.edges),
            "an afterthought": is_later and moves(lead_up) and not moves(sentence),
            "after another": told,
            "after a change": moves(lead_up),
            "after a but": told and CONTRAST.search(lead_up + piece),
            "ends its clause": not named & later,
            "one of a pair": name != self.names[0] and is_paired,
            "more follows": any(names & later and moves(text) for _, text, names in following),
            "unmoved": CONTRAST.match(piece) and piece.isascii() and not moves(piece),
            "a link": len(places) > 1,
            "stressed": any(text != sentence and not moves(text) for text in again),
            "in a question": is_question(sentence) and not sentence.endswith("."),
            "about a file": A_PATH in sentence,
            "a setting": SETTING.search(before) or JAPANESE_SETTING.match(after),
            "a proper name": f" {name.capitalize()}" in sentence and name.isascii(),
            "compound": " " in name or (len(name) > 2 and not name.isascii()),
            "one kanji": len(name) == 1 and not name.isascii(),
            "money": MONEY.search(name),
        })  # fmt: skip
