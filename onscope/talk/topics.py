"""The things that a talk may be about. They are taken broadly, and the evidence sorts them out."""

import re
from collections.abc import Sequence

from onscope.talk.cues import MONEY, PLACES
from onscope.talk.grammar import JAPANESE_NOUN, japanese_name, noun_phrases
from onscope.talk.relations_english import CLAUSE_END, Edge
from onscope.talk.sentences import Sentence
from onscope.talk.spelling import Lexicon, adds_nothing
from onscope.talk.word_classes import NEVER_IN_A_NAME
from onscope.words import is_japanese

MOST_TOPICS = 200
MOST_GUESSES = 60  # beyond so many, a name must be laid out or dismissed
OPENING = 2  # turns; the first may be a greeting
DROPPED_PARTICLE = re.compile(
    r"(?<=[一-龥ァ-ヶー]{2})(?=[上下][げが][るってた]|増[えや]|減[るらっ]|[よ良悪]くな)"
)
NO_NOUN = re.compile(r"\w+ier|\w{3,}(?<!p)(?<!mi)(?<!mb)ly")
# A lone kanji is a noun before a particle, and else the stem of a verb.
JAPANESE_NAME = re.compile(
    rf"({JAPANESE_NOUN})(?:(?<=[^ぁ-ん、。 ]{{2}})|(?= ?[がをにはもとやので、→]))"
)
KEY = re.compile(r"\b([a-z]{4,30})\"?[ =:]{1,2}\W?\d")
QUALITY = re.compile(r"(?<=\w )how (?!much|many)([a-z]{3,}) (?:i|it|we|they) ")  # how loud it gets
KANA_NAME = re.compile(  # におい, そろばん
    r"(?<=、)(?![こそあど][れのちっこうん]|いつ|とて|でき|ひいて|なん|しか)[ぁ-ん]{2,5}?"
    r"(?=(?:[がもは]|から|にも?)[一-龥ァ-ヶ])"
)


class Topics:
    def __init__(self) -> None:
        self.spellings: dict[str, list[str]] = {}  # the other names of each
        self.edges: list[Edge] = []
        self.firm: set[str] = set()  # plainly laid out as the things under discussion
        self.listed: set[str] = set()
        self.lists: list[set[str]] = []
        self._turns = 0
        self._lexicon: Lexicon | None = None

    @property
    def lexicon(self) -> Lexicon:
        if self._lexicon is None:
            self._lexicon = Lexicon(self.spellings)
        return self._lexicon

    def find(self, text: str) -> list[str]:
        return self.lexicon.find(text)

    def meant_in(self, statement: str) -> list[str]:
        """By name, by place, or as "the money". In a question, "the last one" is a row of data."""
        noted = [name for name in self.spellings if name in self.firm | self.listed]
        noted = noted if len(noted) > 1 else list(self.spellings)
        places = (noted[place] for cue, place in PLACES.items() if cue.search(statement))
        costs = [name for name in self.spellings if MONEY.search(name) and MONEY.search(statement)]
        return self.find(statement) or next(places, costs if len(costs) == 1 else [])

    def add(self, phrase: str) -> str:
        """The name under which it is known."""
        for name, others in self.spellings.items():
            if any(adds_nothing(phrase, each) for each in (name, *others)):
                return name
        self.spellings[phrase], self._lexicon = [], None
        return phrase

    def read(self, turn: Sequence[Sentence], data: str) -> bool:
        """Whether the turn opens a subject. If so all its names count; else they need support."""
        groups = [group for sentence in turn for group in sentence.groups]
        firm = {name for group in groups if group.firm for name in group.names}
        is_chain = sum(not self.find(name) for name in firm) > 1
        self._turns += 1
        opens = is_chain or (self._turns <= OPENING and len(self.spellings) < 2)
        for sentence in turn:
            dismissed = " , ".join((*sentence.said.plainly_out, *sentence.said.maybe_out)).lower()
            if self.meant_in(dismissed) and not self.find(dismissed):
                dismissed = ""
            for phrase in names_in(sentence, data if opens else ""):
                if phrase in firm or (phrase.lower() in dismissed and not self.find(phrase)):
                    room = MOST_TOPICS
                else:
                    is_unit = re.search(rf"\d ?{re.escape(phrase)}", sentence.text)
                    is_key = phrase.lower() in data and not (is_unit or self.find(phrase))
                    is_guess = opens or is_key
                    room = MOST_GUESSES * is_guess
                if len(self.spellings) < room:
                    self.add(phrase)
            self._relate(sentence)
        return opens

    def _relate(self, sentence: Sentence) -> None:
        for group in sentence.groups:
            known = {phrase: name for phrase in group.names for name in self.find(phrase)[:1]}
            self.firm.update(known.values() if group.firm else ())
            self.listed.update(() if group.edges else known.values())
            if not group.edges and len(self.lists) < MOST_GUESSES:
                self.lists.append(set(known.values()))
            for cause, effect in group.edges:
                edge = known.get(cause, ""), known.get(effect, "")
                if all(edge) and edge[0] != edge[1] and not {edge, edge[::-1]} & set(self.edges):
                    self.edges.append(edge)
        for phrase, alias in sentence.aliases:
            for name in [] if self.find(alias) else self.find(phrase)[:1]:
                self.spellings[name].append(alias)
                self._lexicon = None


def names_in(sentence: Sentence, data: str) -> list[str]:
    """In the order of the text. A relation or a list knows best where its names end."""
    text = re.sub(r" ?\([^()]*\)", "", sentence.text)
    grouped = [name for group in sentence.groups for name in group.names]
    if is_japanese(text):
        nouns = JAPANESE_NAME.findall(DROPPED_PARTICLE.sub("を", text))
        nouns += KANA_NAME.findall(text)
        loose = [name for noun in nouns if (name := japanese_name(noun))]
    else:
        loose = [name for clause in CLAUSE_END.split(text) for name in noun_phrases(clause)]
        loose += QUALITY.findall(text)
        # Grammar may take a name for a verb or an adjective, but the data gives it figures.
        keys = (
            set(KEY.findall(data))
            - NEVER_IN_A_NAME
            - set(" ".join(grouped + loose).lower().split())
        )
        loose += [word for word in re.findall("[a-z]+", text) if word in keys]
    loose = [name for name in loose if not any(f" {each} " in f" {name} " for each in grouped)]
    names = [name for name in dict.fromkeys([*grouped, *loose]) if not NO_NOUN.fullmatch(name)]
    return sorted(names, key=lambda name: text.lower().find(name.lower()) % (len(text) + 1))
