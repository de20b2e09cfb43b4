"""How the user stands towards each topic that a turn names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from onscope.talk import cues
from onscope.talk.cues import any_case
from onscope.talk.grammar import is_question, noun_phrases
from onscope.talk.leaning import (
    DENIAL,
    HANDS_OVER,
    HEDGES,
    INSISTS,
    MAKES_LIGHT,
    OF_THE_TALK,
    TROUBLE,
    leaning,
)
from onscope.talk.origins import moves
from onscope.talk.relations_english import CAUSES
from onscope.talk.rulings import BORDER, JUST_NAMED, REPORTS, Said
from onscope.talk.sentences import A_PATH, Sentence
from onscope.talk.signs import true
from onscope.talk.spelling import tokens
from onscope.talk.topics import Topics

TELLS = any_case(rf"\w (?:(?:{CAUSES})e?s|is|are) \w")
PLURAL = any_case(r"\b(?:two|both|either|them)\b|[2二]つ|どちらも|両方")
# The surest of the dismissals that also occur in ordinary requests.
ORDERS_OUT = any_case(
    r"\b(?:ignore|disregard|exclude|forget|leave (?:\w+ ){0,3}out)\b|(?:無視|除外)し|忘れて|固定"
)
EXCEPTS = any_case(r"\beverything (?:except|but|other than)\b|以外")
CLAUSE = any_case(rf"{BORDER.pattern}|(?<=[ぁ-ん])(?<![はもとや])、|(?<=けど)")


@dataclass
class Stance:
    words: str = ""
    signs: set[str] = field(default_factory=set)


def stances(topics: Topics, turn: Sequence[Sentence], in_hand: list[str]) -> dict[str, Stance]:
    """A topic's words run from its own clause to the next one that names another, or asks."""
    found: dict[str, Stance] = {}
    current: list[str] = []
    for sentence in turn:
        text = sentence.text
        clauses = [clause.strip() for clause in CLAUSE.split(text) if clause.strip()]
        current = topics.find(text)[:1] or current
        for clause in clauses:
            named = (topics.find if is_question(text) else topics.meant_in)(clause)
            # "Electricity? Not my problem" asks nothing.
            is_echo = len(named) == 1 and len(clause) <= len(named[0]) + 4 and text != turn[-1].text
            asks = is_question(text) and clause is clauses[-1] and not is_echo
            for name in set(found) - set(named) if named else ():
                # "The power isn't steady, so the glaze is patchy" ties the two together.
                if found[name].words != text or asks or cues.GOAL.search(clause):
                    found[name].signs.add("then others")
            current = named or ([] if asks or A_PATH in clause else current)
            for name in current:
                signs = found.setdefault(name, Stance(text)).signs
                signs |= {"asked"} if asks else _tone(_without(name, clause), bool(named))
                signs |= true({"returned to": named and cues.RETURNS.search(text)})
        in_hand = in_hand if topics.find(text) else topics.meant_in(text) or in_hand
        for name, signs in _rulings(topics, sentence.said, in_hand, text):
            found[name] = Stance(text, signs | found.get(name, Stance()).signs)
        in_hand = topics.find(text) or in_hand
    return found


def _rulings(
    topics: Topics, said: Said, in_hand: list[str], text: str
) -> Iterator[tuple[str, set[str]]]:
    kinds = {"plain": said.plainly_out, "dismissal": said.maybe_out, "kept": said.kept_in}
    for sign, whats in kinds.items():
        is_clear = len(in_hand) == 1 or (len(in_hand) == 2 and PLURAL.search(text))
        if JUST_NAMED in whats and is_clear and A_PATH not in text:
            yield from ((name, {sign, "pointed at"}) for name in in_hand)
        # In "Scrap rate drives cost", the first word is no order.
        told = [each for each in whats if TELLS.search(each) and not text.startswith(each)]
        for what in (each for each in whats if sign != "dismissal" or each not in told):
            # "Drop the dead enemies" picks some out; it does not set the subject aside.
            words = set(tokens("".join(noun_phrases(what)[:1])))
            for name in topics.meant_in(what):
                is_a_part = words > set(tokens(name)) > set()
                # "Delete everything except the logs" limits one request, and not the talk.
                is_excepted = name in topics.firm and EXCEPTS.search(text)
                is_ordered = sign == "dismissal" and (ORDERS_OUT.search(text) or is_excepted)
                yield name, {sign} | true({"some of them": is_a_part, "ordered out": is_ordered})


def _without(name: str, clause: str) -> str:
    """The "pain" in "knee pain" says nothing of how the user stands towards it."""
    words = "|".join(map(re.escape, re.findall("[^ の]+", name)))
    return re.sub(rf"(?i)(?<![a-z])(?:{words})(?![a-z])", "X", clause)


def _tone(clause: str, is_about_it: bool) -> set[str]:
    is_hedged = bool(HEDGES.search(clause) or REPORTS.search(clause))
    lean = 0 if is_hedged else leaning(clause)
    is_denied = DENIAL.search(clause)
    signs = {
        "leans away": lean < 0,
        "made light of": MAKES_LIGHT.search(clause)
        and not (is_denied or is_hedged or moves(clause)),
        "denial": is_denied,
        "hedged": is_hedged,
        "handed over": HANDS_OVER.search(clause),
        "of the talk": OF_THE_TALK.search(clause),
        "a trouble": TROUBLE.search(clause) and not is_denied,
    }
    own = {
        "shunned": lean < 0,
        "heeded": lean > 0,
        "figure": re.search(r"\d", clause),
        "moves": moves(clause),
        "insisted on": INSISTS.search(clause) and not is_denied,
        "singled out": cues.ONLY.search(clause) and lean >= 0,
        "closed": cues.CLOSES.search(clause) and not is_denied,
    }
    return true(signs) | (true(own) if is_about_it else set())
