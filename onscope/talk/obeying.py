"""Carries out what a sentence says outright, on the topics that it is about."""

import re

from onscope.talk import side_effects
from onscope.talk.grammar import noun_phrases
from onscope.talk.relations import Group
from onscope.talk.rulings import JUST_NAMED
from onscope.talk.sentences import LONGEST_TEXT, Around, Sentence
from onscope.talk.spelling import Lexicon, tokens
from onscope.talk.stance import waves_off
from onscope.talk.topics import Topics


def obey(
    topics: Topics, sentence: Sentence, around: Around, known: set[str], just_named: list[str]
) -> list[str]:
    """Returns the topics that it put out of scope."""
    said = sentence.said

    def named_by(what: str) -> list[str]:
        return just_named * (len(just_named) == 1) if what == JUST_NAMED else topics.find(what)

    def is_meant(name: str, what: str) -> bool:
        if topics.is_real(name):
            return True
        if name not in known and not around.opens:
            return False
        # "Drop the dead enemies" picks some of them out; it does not set the subject aside.
        extra = {t for phrase in noun_phrases(what)[:1] for t in tokens(phrase)} - set(tokens(name))
        is_a_task = around.is_about_code or (extra and len(what.split()) < 4)
        return what in said.plainly_out or not is_a_task

    dismissed = (*said.plainly_out, *said.maybe_out)
    kept = [name for what in said.kept_in for name in named_by(what)]
    out = [name for what in dismissed for name in named_by(what) if is_meant(name, what)]
    is_waved_off = not said.kept_in and not around.opens and waves_off(sentence.text)
    if is_waved_off or (dismissed and not out):
        out += side_effects.meant_by(topics, sentence.text, by_name=is_waved_off)
    for what in [] if out or said.kept_in else dismissed:
        for name in noun_phrases(what)[:3]:
            # A new name counts if the words are plain, or "ignore" points at something said before.
            points_back = re.search(r"(?i)ignor|forget|disregard|matter|無視|忘れ", sentence.text)
            points_back = points_back or re.search(
                rf"{re.escape(name)} (?:is|are)\b", sentence.text
            )
            is_plain, word = what in said.plainly_out, Lexicon({name: []})
            seen = any(word.find(text[:LONGEST_TEXT]) for text in (*around.before, *around.data))
            seen |= bool(around.measured.find(name))
            # A name that is new to the talk must be all that the words are about.
            is_whole = len(what.split()) <= len(name.split()) + 3
            is_said = (is_plain and (seen or (around.opens and is_whole))) or (points_back and seen)
            if is_said and (not around.is_about_code or (is_plain and seen)):
                out += topics.add(Group((name,))) or topics.find(name)
    out = [name for name in out if name not in kept]
    topics.rule(kept, "in")
    topics.rule(out, "out", sentence.text)
    return out
