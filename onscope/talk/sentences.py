"""One turn of the user's, as sentences with what each lays out and what it says outright."""

import html
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from onscope.talk.grammar import noun_phrases, sentences
from onscope.talk.pastes import narrow, parts
from onscope.talk.relations import Group, groups_in
from onscope.talk.rulings import Said, said_in

LONGEST_TEXT = 4000
MOST_SENTENCES = 200  # of one turn
ALIAS = re.compile(r"(?<=[\wー]) ?\(`?([^\W\d][\w -]{0,30})`?\)")
TAG = re.compile(r"</?(?:[abip]|br|div|em|li|span|strong|ul)\b[^<>]{0,200}>")
# Figures and then a question, run together with a comma, are two sentences.
ASKS_AFTER_FIGURES = re.compile(
    r"(\d[^\d.?。\n]{1,80}\d[^\d.?。\n]{0,80})[,、] ?(?=[^\d,、.。\n]{1,80}\?)"
)
PATH = re.compile(r"\S*(?:\w/|\*\.|\w\.[a-z]{1,4}\b)[!-~]*", re.ASCII)
A_PATH = "…"  # what stands in its place, since a path is no topic
# Set out like a paste, but the user's own: a bare list of names, or a chain of them.
OUTLINE = re.compile(
    r"(?:\s*[-*・] ?[^\d\n:=]{1,30}(?:\n|$))+\s*|[^\d(){}=]{1,200}(?:→|->)[^\d(){}=]{1,200}"
)


@dataclass(frozen=True)
class Sentence:
    text: str
    groups: list[Group]
    said: Said
    aliases: list[tuple[str, str]]


@lru_cache(maxsize=4096)
def read_turn(turn: str) -> list[Sentence]:
    own = (p.text if not p.pasted or OUTLINE.fullmatch(p.text) else "\n" for p in parts(turn))
    words = narrow(html.unescape(TAG.sub(" ", "".join(own))))
    words = re.sub("[ｦ-ﾟ]+", lambda kana: unicodedata.normalize("NFKC", kana[0]), words)
    words = re.sub(r"[^\S\n]+", " ", words).strip().removeprefix("/scope ")
    # A list with one item to a line reads as the sentence that it stands for.
    words = re.sub(
        r":, ", ": ", re.sub(r"\n\s*(?:[-*・]|\d[.)]) ?(?=.{1,30}$)", ", ", words, flags=re.M)
    )
    words = re.sub("および|及び|ならびに|並びに", "と", words).replace("その分", "そのぶん、")
    words = ASKS_AFTER_FIGURES.sub(r"\1. ", words)
    texts = [PATH.sub(A_PATH, text[:1000]) for text in sentences(words)[:MOST_SENTENCES]]
    bare = [re.sub(r" ?\([^()]*\)|[`\"「」*]", "", text) for text in texts]
    return [
        Sentence(text, groups, said_in(plain), _aliases(text))
        for text, plain, groups in zip(texts, bare, groups_in(bare), strict=True)
    ]


def _aliases(text: str) -> list[tuple[str, str]]:
    """ "The proportional gain (Kp)" gives one topic two spellings."""
    pairs = ((noun_phrases(text[: m.start()])[-1:], m[1]) for m in ALIAS.finditer(text))
    return [(name[0], alias) for name, alias in pairs if name and len(noun_phrases(alias)) == 1]
