"""Where a turn takes the talk, as it bears on the topics that it does not name."""

import re
from collections.abc import Sequence

from onscope.talk import cues
from onscope.talk.grammar import is_question, noun_phrases
from onscope.talk.leaning import leaning
from onscope.talk.pastes import FIGURE
from onscope.talk.sentences import A_PATH, Sentence
from onscope.talk.signs import true
from onscope.talk.stance import CLAUSE
from onscope.talk.topics import Topics

BRIEF = 22  # bytes, so "Great, that's it." or 撮れました。


def steering(topics: Topics, turn: Sequence[Sentence], focus: set[str]) -> set[str]:
    turn = [sentence for sentence in turn if A_PATH not in sentence.text]  # "leave tests/ alone"
    texts = [sentence.text for sentence in turn]
    asked = " ".join(filter(is_question, texts))
    told = [text for text in texts if not is_question(text)]
    vague = [sentence for sentence in turn if not topics.find(sentence.text)]
    clauses = [c for text in told for c in CLAUSE.split(text) if not topics.find(c)]
    waved_off = [clause for clause in clauses if leaning(clause) < 0]
    return true({
        "only others": focus & named_with(cues.ONLY, topics, texts),
        "turns to others": focus & named_with(cues.TURNS_TO, topics, told),
        "moves on": any(map(cues.MOVES_ON.search, texts)),
        "accepts": len(texts) > 1 and texts[0] in told and len(texts[0].encode()) < BRIEF,
        "closes": any(map(cues.CLOSES.search, told)),
        "dismisses something": any(each.said.plainly_out or each.said.maybe_out for each in vague),
        "waves something off": waved_off,
        "asks of money": cues.MONEY.search(asked),
        "reports a deed": any(map(cues.DEED.search, told[:1])),
        "sets a goal": any(map(cues.GOAL.search, texts)),
        "only something": any(map(cues.ONLY.search, told)),
        "widens": any(cues.WIDENS.search(text) and not cues.ONLY.search(text) for text in texts),
        "goes back": any(cues.RETURNS.search(each.text) for each in vague),
        "doubts": any(cues.DOUBTS.search(each.text) and noun_phrases(each.text) for each in vague),
    })  # fmt: skip


def named_with(cue: re.Pattern[str], topics: Topics, texts: Sequence[str]) -> set[str]:
    return {name for text in texts if cue.search(text) for name in topics.find(text)}


def readout(topics: Topics, turn: Sequence[Sentence]) -> list[Sentence]:
    """Figures for several things in a row are data, even when they are typed as sentences."""
    figured, repeating, names = [], [], 0
    for sentence in turn:
        text, said = sentence.text, sentence.said
        if said.plainly_out or said.kept_in or is_question(text) or cues.RETURNS.search(text):
            continue
        cells = [name for cell in re.split("[,;、]", text) for name in topics.find(cell)]
        if re.search(FIGURE, text):
            figured.append(sentence)
            names += len(cells)
        elif ";" in text and len(cells) > len(set(cells)):
            repeating.append(sentence)
    figures = sum(len(re.findall(FIGURE, sentence.text)) for sentence in figured)
    return repeating + figured * (figures > (1 if names > 1 else 3))
