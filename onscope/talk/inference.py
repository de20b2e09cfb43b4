"""The scope of a talk, worked out from the user's own words. When unsure, nothing is excluded.

It is a pure function of the messages, so nothing that compaction or a reset drops can change it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from onscope.llm import Message
from onscope.state import Scope
from onscope.talk import cues
from onscope.talk.grammar import is_question, noun_phrases, sentences
from onscope.talk.pastes import is_code_or_trace, narrow, own_words, parts, pasted
from onscope.talk.relations import Group, groups_in
from onscope.talk.spelling import Lexicon, same_topic
from onscope.talk.topics import Topics
from onscope.words import clip, is_japanese

MOST_SENTENCES = 200  # of one turn
MOST_KEYS = 40
ALIAS = re.compile(r"(?<=[\wー]) ?\(`?([^\W\d][\w -]{0,30})`?\)")
DATA_KEY = re.compile(
    r"([^\W\d][\w-]{0,30}(?: [a-z]+)?)\"?(?= ?[=:] ?\D?\d| \d|[,\t]| *\|| {2}|$)", re.M
)
PATH = re.compile(r"\S*(?:\w/|\*\.|\w\.[a-z]{1,4}\b)[!-~]*", re.ASCII)
# Set out like a paste, but the user's own: a bare list of names, or a chain of them.
OUTLINE = re.compile(
    r"(?:\s*[-*・] ?[^\d\n:=]{1,30}(?:\n|$))+\s*|[^\d(){}=]{1,200}(?:→|->)[^\d(){}=]{1,200}"
)
REASONS = {
    "en": ("the talk has narrowed to {}", "you said: {}"),
    "ja": ("話題が {} に絞られているため", "ユーザーの指定: {}"),
}


@dataclass(frozen=True)
class Sentence:
    text: str
    groups: list[Group]
    said: cues.Said
    aliases: list[tuple[str, str]]


def infer(messages: Sequence[Message]) -> Scope:
    turns = user_turns(messages)
    data = [text[:4000] for turn in turns for text in pasted(turn) if not is_code_or_trace(text)]
    found = (key for text in data[-10:] for key in DATA_KEY.findall(narrow(text)))
    keys = dict.fromkeys(n for key in found for n in noun_phrases(key.replace("_", " "))[:1])
    measured = Lexicon({key: [] for key in list(keys)[:MOST_KEYS]})
    topics = Topics("\n".join(data[-10:]))
    for number, message in enumerate(messages):
        turn = message["content"]
        if message["role"] != "user":
            continue
        if command := cues.COMMAND.fullmatch(narrow(turn).strip()):
            _obey(topics, command[1].lower(), command[2])
        else:
            before = [each["content"] for each in messages[max(0, number - 20) : number]]
            _follow(topics, _read(turn), measured, [*before, *pasted(turn)])
    return _scope(topics, language_of(turns))


def user_turns(messages: Sequence[Message]) -> list[str]:
    return [message["content"] for message in messages if message["role"] == "user"]


def language_of(turns: Sequence[str]) -> str:
    """That of the last turn with words to tell by. A command or a bare log has none."""
    for turn in reversed(turns):
        words = own_words(turn)
        if is_japanese(words):
            return "ja"
        if not words.startswith("/") and len(re.findall(r"[A-Za-z]{2,}", words)) > 2:
            return "en"
    return "en"


@lru_cache(maxsize=4096)
def _read(turn: str) -> list[Sentence]:
    own = (p.text if not p.pasted or OUTLINE.fullmatch(p.text) else "\n" for p in parts(turn))
    words = narrow("".join(own)).strip().removeprefix("/scope ")
    # A list with one item to a line reads as the sentence that it stands for.
    words = re.sub(
        r":, ", ": ", re.sub(r"\n\s*(?:[-*・]|\d[.)]) ?(?=.{1,30}$)", ", ", words, flags=re.M)
    )
    texts = [PATH.sub("…", text[:1000]) for text in sentences(words)[:MOST_SENTENCES]]
    bare = [re.sub(r" ?\([^()]*\)|[`\"「」*]", "", text) for text in texts]
    return [
        Sentence(text, groups, cues.said_in(plain), _aliases(text))
        for text, plain, groups in zip(texts, bare, groups_in(bare), strict=True)
    ]


def _aliases(text: str) -> list[tuple[str, str]]:
    """ "The proportional gain (Kp)" gives one topic two spellings."""
    pairs = ((noun_phrases(text[: m.start()])[-1:], m[1]) for m in ALIAS.finditer(text))
    return [(name[0], alias) for name, alias in pairs if name and len(noun_phrases(alias)) == 1]


def _follow(topics: Topics, turn: list[Sentence], measured: Lexicon, before: Sequence[str]) -> None:
    focus: list[str] = []
    laid_out: list[str] = []
    cue = 0
    for sentence in turn:
        text = sentence.text
        for group in sentence.groups:
            laid_out += topics.add(group)
        # However it was phrased, things named in one breath and later measured belong together.
        if len(keys := measured.find(text)) > 2 and len(topics.find(text)) < len(keys):
            known = Lexicon({name: [] for name in topics.find(text)})
            new = [key for key in keys if not known.find(key) and not topics.find(key)]
            laid_out += topics.add(Group((*topics.find(text), *new)))
        for name, alias in sentence.aliases:
            topics.spell(name, alias)
        ruled_on = _apply(topics, sentence, before)
        named = [name for name in topics.find(text) if name not in ruled_on]
        strength = 2 if cues.ONLY.search(text) else 1 if cues.TURNS_TO.search(text) else 0
        if is_question(text) or strength:
            topics.release(named)
        if cues.WIDENS.search(text) and strength < 2 and not ruled_on:
            topics.widen()
            focus, laid_out = [], list(topics.by_name)
        elif strength and named and (strength > 1 or not sentence.groups or not laid_out or focus):
            topics.note(focus)  # "a, b and c. Today it is only a and b."
            focus, cue, laid_out = [*focus, *named] if cue else named, max(cue, strength), []
        else:
            focus += named
    topics.attend(list(dict.fromkeys(focus)), cue, introduces=bool(laid_out) and not cue)


def _apply(topics: Topics, sentence: Sentence, before: Sequence[str]) -> list[str]:
    """Carries out what a sentence says outright. Returns the topics that it put out of scope."""
    said = sentence.said
    kept = [name for what in said.kept_in for name in topics.find(what)]
    out = [name for what in (*said.plainly_out, *said.maybe_out) for name in topics.find(what)]
    for what in (*said.plainly_out, *said.maybe_out):
        for name in [] if topics.find(what) or said.kept_in else noun_phrases(what)[:3]:
            # A new name counts if the words are plain, or "ignore" points at something said before.
            points_back = re.search(r"(?i)ignor|forget|disregard|matter|無視|忘れ", sentence.text)
            seen = any(Lexicon({name: []}).find(turn[:4000]) for turn in before)
            if what in said.plainly_out or (points_back and seen):
                out += topics.add(Group((name,)))
    out = [name for name in out if name not in kept]
    topics.rule(kept, "in")
    topics.rule(out, "out", sentence.text)
    return out


def _obey(topics: Topics, verb: str, rest: str) -> None:
    if verb == "reset":
        topics.rule(list(topics.by_name), "")
        topics.widen()
        return
    names = []
    for item in filter(None, map(str.strip, re.split(r"[,、→]|->| and ", PATH.sub("", rest)))):
        known = [name for name in topics.find(item) if same_topic(name, item)] or topics.find(item)
        names += known or topics.add(Group((item,))) or topics.find(item)
    topics.rule(names, "out" if verb == "out" else "in", f"/scope {verb} {rest}")
    if verb == "only":
        others = [name for name in topics.shown() if name not in names]
        topics.rule(others, "out", f"/scope only {rest}")


def _scope(topics: Topics, language: str) -> Scope:
    names = topics.shown()
    out = [name for name in names if topics.by_name[name].is_out]
    inside = [name for name in names if name not in out]
    relations = [edge for edge in topics.edges if set(edge) <= set(inside)]
    stated = [name for name in out if topics.by_name[name].ruling == "out"]
    narrowed, said = REASONS[language]
    reasons = [said.format(clip(topics.by_name[name].words, 120)) for name in stated]
    if stated != out:
        reasons.append(narrowed.format(in_view(inside, relations)))
    return Scope(
        in_scope=inside,
        relations=relations,
        out_of_scope=out,
        reason="; ".join(dict.fromkeys(reasons)),
        stated=stated,
        spellings={n: topics.by_name[n].spellings for n in names if topics.by_name[n].spellings},
    )


def in_view(names: Sequence[str], relations: Sequence[tuple[str, str]]) -> str:
    chains: list[list[str]] = []
    for cause, effect in relations:
        if chains and chains[-1][-1] == cause:
            chains[-1].append(effect)
        else:
            chains.append([cause, effect])
    alone = [name for name in names if not any(name in chain for chain in chains)]
    return ", ".join([*("→".join(chain) for chain in chains), *alone])
