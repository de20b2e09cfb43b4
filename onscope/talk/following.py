"""Follows one turn of the user's: what it lays out, rules on, keeps naming and passes over."""

import re
from dataclasses import replace

from onscope.talk import attention, cues, side_effects
from onscope.talk.grammar import is_question, noun_phrases
from onscope.talk.obeying import obey
from onscope.talk.opening import laid_out_in
from onscope.talk.pastes import FIGURE, own_words
from onscope.talk.relations import Group
from onscope.talk.rulings import BORDER, Said
from onscope.talk.sentences import LONGEST_TEXT, Around, Sentence
from onscope.talk.spelling import Lexicon
from onscope.talk.topics import Topics
from onscope.words import is_japanese

NEAR = 14  # letters between だけ and what it singles out; English gets four times as many


def follow(topics: Topics, turn: list[Sentence], around: Around) -> None:
    known = set(topics.by_name)
    offered, earlier = ([*(_named_in(topics, each) for each in around.before[:-3:-1]), [], []])[:2]
    just_named = offered or earlier
    asks = any(is_question(sentence.text) for sentence in turn)
    focus: list[str] = []
    closed: list[str] = []
    ruled_on: list[str] = []
    laid_out: list[str] = []
    cue, widened = 0, False
    # Figures in one sentence after another are a table in prose.
    figured = sum(len(re.findall(FIGURE, s.text)) > 0 and not is_question(s.text) for s in turn) > 1
    for sentence in turn:
        text = sentence.text
        is_readout = _is_readout(topics, text) and not around.opens
        laid_out += [] if is_readout else _lay_out(topics, sentence, turn, around)
        ruled_on += (ruled := obey(topics, sentence, around, known, just_named))
        named = [name for name in topics.find(text) if name not in ruled_on]
        named = [name for name in named if not (is_readout and topics.is_fading(name))]
        if figured and re.search(FIGURE, text) and not is_question(text):
            named = [name for name in named if topics.by_name[name].ruling != "out"]
        settled = [] if around.opens else _settled(topics, text, just_named)
        named = [name for name in named if name not in settled]
        closed = [name for name in (*closed, *settled) if name not in named]
        just_named = topics.find(text) or just_named
        strength = _strength(topics, text)
        returns = bool(cues.RETURNS.search(text)) and not ruled
        topics.release([n for n in _spoken_of(topics, text) if n in named], commanded_too=False)
        if is_question(text) or strength or asks or returns:
            topics.release(named, commanded_too=is_question(text) or bool(strength))
        if returns and not named:  # to something that has no name here, so it may be any of them
            topics.release([n for n in topics.by_name if n not in ruled_on], commanded_too=False)
        if strength < 2 and not ruled and _looks_wider(topics, text):
            topics.widen()
            focus, laid_out, widened = [], list(topics.by_name), True
        elif strength and named and (strength > 1 or not sentence.groups or not laid_out or focus):
            topics.note(focus)  # "a, b and c. Today it is only a and b."
            focus, cue, laid_out = [*focus, *named] if cue else named, max(cue, strength), []
        else:
            focus += named
    moves_on = any(cues.MOVES_ON.search(sentence.text) for sentence in turn)
    if moves_on and not around.opens and focus and not closed:
        # "Next, b" closes the matter that was in hand, whatever the words for its end.
        closed = [name for name in earlier * (len(earlier) == 1) if name not in focus]
    if around.is_agenda:
        attention.decline(topics, offered or earlier * moves_on, focus)
    insists = any(sentence.said.kept_in for sentence in turn)  # which drops nothing else
    attention.attend(
        topics, list(dict.fromkeys(focus)), cue, introduces=bool(laid_out or insists) and not cue
    )
    if around.opens and not around.is_about_code:
        side_effects.mark(topics, [sentence.text for sentence in turn])
    elif not (around.data or insists or widened or figured):
        side_effects.fade(topics, [sentence.text for sentence in turn], focus)
    topics.note([name for each in turn for name in side_effects.hinted_at(topics, each.text)])
    if not around.is_about_code and (focus or moves_on):
        for name in closed:
            attention.close(topics, name)


def _looks_wider(topics: Topics, text: str) -> bool:
    """A doubt about something that has no known name may be an old topic under a new one."""
    wanders = cues.RETURNS.search(text) or (cues.DOUBTS.search(text) and noun_phrases(text))
    return bool(cues.WIDENS.search(text) or (wanders and not topics.find(text)))


def _spoken_of(topics: Topics, text: str) -> list[str]:
    """To take a thing up again in words, with no figure and no "not", is to take it back."""
    clauses = (each for each in BORDER.split(text) if not cues.NEGATES.search(each))
    return [name for each in clauses if not re.search(r"\d", each) for name in topics.find(each)]


def _named_in(topics: Topics, message: str) -> list[str]:
    return topics.find(own_words(message)[:LONGEST_TEXT])


def _is_readout(topics: Topics, text: str) -> bool:
    """Figures for several things in a row are data, even when they are typed as a sentence."""
    figures, names = len(re.findall(FIGURE, text)), len(topics.find(text))
    is_labelled = bool(re.match(r"[^:]{1,20}:.*\d.*[,、]", text))
    cells = [name for cell in re.split("[,;、]", text) for name in topics.find(cell)]
    repeats = len(cells) > len(set(cells)) and (figures > 1 or ";" in text)
    is_row = repeats or (
        figures > (1 if names > 1 else 3) and bool(re.search(r"[,、]| and ", text))
    )
    return (is_row or is_labelled) and not is_question(text) and not cues.RETURNS.search(text)


def _lay_out(topics: Topics, sentence: Sentence, turn: list[Sentence], around: Around) -> list[str]:
    text = sentence.text
    new = [name for group in sentence.groups for name in topics.add(group, around.opens)]
    if around.opens and sentence is turn[-1]:
        groups = [group for each in turn for group in each.groups]
        told = [re.sub(r" ?\([^()]*\)", "", each.text) for each in turn if each.said == Said()]
        if whole := laid_out_in(told, groups):
            new += topics.add(replace(whole, far_end="") if around.is_about_code else whole, True)
    # However it was phrased, things named in one breath and later measured belong together.
    if len(keys := around.measured.find(text)) > 2 and len(topics.find(text)) < len(keys):
        known = Lexicon({name: [] for name in topics.find(text)})
        others = [key for key in keys if not known.find(key) and not topics.find(key)]
        new += topics.add(Group((*topics.find(text), *others)), around.opens)
    for name, alias in sentence.aliases:
        topics.spell(name, alias)
    return new


def _strength(topics: Topics, text: str) -> int:
    """2 if the sentence singles a topic out, and 1 if it turns to one."""
    for only in cues.ONLY.finditer(text):
        start, end = only.span()
        near = (
            text[max(0, start - NEAR) : start]
            if is_japanese(text) or only[0].lower() == "only"
            else text[start : end + 4 * NEAR]
        )
        if topics.find(re.split("[をはが]", near.rstrip("をはが"))[-1]):
            return 2
    return int(bool(cues.TURNS_TO.search(text) or cues.MOVES_ON.search(text)))


def _settled(topics: Topics, text: str, just_named: list[str]) -> list[str]:
    done = cues.MOVES_ON.split(text)[0]
    if not cues.CLOSES.search(done) or is_question(text) or cues.DENIES.search(done):
        return []
    names = topics.find(done) or just_named
    return names if len(names) == 1 and not topics.is_linked(names[0]) else []
