"""What an opening adds as a further consequence, and how it fades when nobody speaks of it.

People seldom go on calling things by their first names: "shot time" becomes "28 seconds". So the
sign that a talk has narrowed is often no more than silence about the last thing it laid out.
"""

import re

from onscope.talk.attention import ENOUGH
from onscope.talk.cues import any_case
from onscope.talk.grammar import is_question, noun_phrases
from onscope.talk.opening import tells_of_change
from onscope.talk.topics import Topics

SILENT_TURNS = 2
BORDER = any_case(r"(?=\b(?:and|but|though|although|which|while)\b)|(?<=[,;、→>])|(?<=けど)")
CONTRAST = any_case(
    r"\b(?:but|though|although|however)\b|けど|ですが|ますが|でも|反面|一方|そのぶん|その分"
)
AIMS = any_case(r"\b(?:want|need|goal|aim|care|matters?|worr\w+|problem|trying)\b|たい|目標|困|悩")
# A question in these words may be about a side effect under another name.
HARM = any_case(
    r"\b(?:hurt|harm\w*|safe\w*|risk\w*|damag\w+|suffer\w*|wors\w+|bad for|won't|worth the"
    r"|complain\w*|pain\w*)\b|悪影響|負担|危|痛|傷[むみん]|苦情|悪化|(?:ない|ません)(?:か|\?)"
)
THE_LAST = any_case(r"\b(?:last (?:part|bit|one|point|thing)|the latter)\b|後者|最後の")
BOTH = any_case(r"\b(?:th[oe]se two|the (?:other|last) two|both of (?:those|them))\b|その[2二]つ")
MONEY = any_case(
    r"\b(?:cost\w*|pric\w+|bills?|pay\w*|spend\w*|expens\w+|afford\w*|cheap\w*|budget|fees?|money)\b"
    r"|費|[^時年世交]代|料金|コスト|お金|値段|予算|高くつ|原価"
)


def mark(topics: Topics, opening: list[str]) -> None:
    """A side effect moves nothing else, and is named after the main relation or after a "but"."""
    causes = {cause for cause, _ in topics.edges}
    named: set[str] = set()
    contrasts = False
    for sentence in opening:
        for clause in BORDER.split(sentence):
            follows = any(set(edge) <= named for edge in topics.edges)
            for name in set(topics.find(clause)) - named - causes:
                topic, is_a_price = topics.by_name[name], contrasts or bool(CONTRAST.match(clause))
                topic.is_side_effect = bool(named) and (follows or is_a_price)
                # "But the tests pass" tells of no effect, since nothing happens to its subject.
                is_subject = re.match(rf"\W*but (?:the |my |our )?{re.escape(name)}", clause)
                is_moved = tells_of_change(clause, 1) or (topics.is_linked(name) and not is_subject)
                topic.is_side_effect &= is_moved
                topic.firm |= topic.is_side_effect and is_a_price
            named.update(topics.find(clause))
            contrasts |= bool(named and CONTRAST.search(clause))
            for name in topics.find(clause) if AIMS.search(clause) else ():
                topics.by_name[name].is_side_effect = False


def hinted_at(topics: Topics, sentence: str) -> list[str]:
    """The side effects that a question may be about, though it does not name them."""
    if not is_question(sentence):
        return []
    is_on_money = MONEY.search(sentence)
    return [
        name
        for name, topic in topics.by_name.items()
        if topic.is_side_effect
        and (
            (is_on_money and MONEY.search(name))
            or ((is_on_money or HARM.search(sentence)) and topic.passed_over < ENOUGH)
        )
    ]


def meant_by(topics: Topics, dismissal: str, by_name: bool) -> list[str]:
    """The side effects that a dismissal is about: by name, as "the latter", or as "the money"."""
    every = [name for name, topic in topics.by_name.items() if topic.is_side_effect]
    if named := topics.find(dismissal):
        return named if by_name and set(named) <= set(every) else []
    if THE_LAST.search(dismissal):
        return every[-1:]
    if BOTH.search(dismissal) and len(every) == 2:
        return every
    return [name for name in every if MONEY.search(name) and MONEY.search(dismissal)]


def fade(topics: Topics, said: list[str], named: list[str]) -> None:
    """Weighs a turn of the user's own words. "Thanks" and "is it good?" dwell on nothing."""
    if not any(noun_phrases(re.sub(r"\d+", "", sentence)) for sentence in said):
        return
    for name, topic in topics.by_name.items():
        if topic.is_side_effect and name not in named and not topic.was_focus:
            topic.silent_turns += 1
            topic.left |= topic.silent_turns >= SILENT_TURNS and topics.is_real(name)
