"""What the opening of a talk lays out, found by the place of each name and not by its verb."""

import re
from itertools import pairwise

from onscope.talk.grammar import (
    CHANGES,
    ENGLISH_WORD,
    JAPANESE_NOUN,
    japanese_name,
    noun_phrases,
)
from onscope.talk.relations import ASKS, Group
from onscope.talk.relations_english import CAUSES, CLAUSE_END
from onscope.talk.relations_japanese import JAPANESE_CAUSE
from onscope.talk.spelling import Lexicon
from onscope.words import is_japanese

MOST_NAMES = 7  # an opening with more tells a story
# "In my tank" and "on route 9" say where, and not what.
PLACING = "(?:in|on|at|for|with|per|from|during|to|across)"
JAPANESE_SETTING = re.compile(
    rf"^[^、]{{0,6}}?{JAPANESE_NOUN}(?:で|では|なんですが)?、|^{JAPANESE_NOUN}は(?=.*で.*が)"
)
DROPPED_PARTICLE = re.compile(
    r"(?<=[一-龥ァ-ヶー]{2})(?=[上下][げが][るってた]|増[えや]|減[るらっ]|[よ良悪]くな)"
)
CAUSAL_VERB = re.compile(rf"\b(?:{CAUSES}|depend|help|make)(?:e?s)?\b")
PERSON = re.compile(r"(?i)(?:i|we)\b")
REMARK = re.compile(r"(?i)(?:who|what|(?:it|that)(?:'s| is) (?:like|all|just)|i (?:mean|guess))\b")
AGENDA = re.compile(
    r"(?i)\b(?:(?:two|three|four|few|couple of) \w+s|(?:need|ha(?:ve|s) to|got to)(?!.* with )"
    r"|behind on"
    r"|to (?:sort|do|decide|fix|plan)|left|still|haven't)\b|残って|まだ|決め|議題|課題|準備"
    r"|しないと|なきゃ|[2-4二三四]つ"
)
JOINS = re.compile(r"\b(?:and|but|plus)\b|[とやも](?![ぁ-ん])")
JAPANESE_MARKED = re.compile(
    rf"({JAPANESE_NOUN}) ?(?=[がをにはもとやの、,→]|で(?!き)|まで|(?<=[一-龥ァ-ヶー]{{2}})って"
    rf"|し(?:やす|にく)"
    r"|(?<=[一-龥]{3})[ぁ-ん](?<![しすさせ])"
    r"|(?<=[一-龥]{2})[ぁ-ん]{2}(?<![しすさせ].)(?<!.[るたて])[とやも]"
    r"|(?<=[一-龥ァ-ヶー]{2})$)"
)
JAPANESE_CHANGE = re.compile(
    r"増え|増や|減[るりっら]|[上下]が[るりっ]|[上下]げ[るてたれ]|変わ|伸び|ほど|落ち|縮|延び"
    r"|くな[るりっ]|にな[るりっ]|増加|減少|向上|低下|上昇|悪化|改善|かさ[むみん]|進[むみん]"
    r"|(?<=[ぁ-ん一-龥][うくすつぬぶむる])と(?![いしかのはも思言])"
)


def laid_out_in(sentences: list[str], groups: list[Group]) -> Group | None:
    """All that the opening names. `groups` are the relations and lists that were plain in it."""
    names: list[str] = []
    chain: list[str] = []
    related = {name for group in groups for edge in group.edges for name in edge}
    for sentence in sentences:
        found = [] if ASKS.match(sentence) else _names(sentence)
        is_causal = tells_of_change(sentence) or bool(related.intersection(found))
        if not is_causal and not JOINS.search(sentence):
            continue  # it sets the scene
        for name in found:
            alike = Lexicon({each: [] for each in names}).find(name)
            is_new = name in _all(groups) or all(len(each) == 1 < len(name) for each in alike)
            names += [name] * (is_new and name not in names)
        if is_causal and len(found) > 1:
            ends = [at for at, name in enumerate(names, 1) if _moves(name, sentence, related)]
            chain = names[: max(ends, default=0)]
    if not 1 < len(names) <= MOST_NAMES:
        return None
    if len(chain) < 3:
        return Group(tuple(names), loose=True)
    # A cause is told before its effects, so the last thing named is the far end of the chain.
    edges = [edge for edge in _links(chain, " ".join(sentences)) if not related.issuperset(edge)]
    return Group(tuple(names), tuple(edges), loose=True, far_end=chain[-1])


def _links(chain: list[str], text: str) -> list[tuple[str, str]]:
    """Each name follows from the one before, unless the two end the sentence side by side."""
    links: list[tuple[str, str]] = []
    for one, other in pairwise(chain):
        side_by_side = (
            rf"{re.escape(one)}(?: and (?:the |my |our )?|[とや]){re.escape(other)}"
            r"(?:(?: \w+)?(?:[.!,]|$)|[がもに])"
        )
        links.append((links[-1][0] if links and re.search(side_by_side, text) else one, other))
    return links


def _moves(name: str, sentence: str, related: set[str]) -> bool:
    """Its own clause tells of a change, or does no more than add it to one that does."""
    if name in related:
        return True
    if is_japanese(sentence):
        clauses = [each for each in sentence.split("、") if name in each]
        return any(
            tells_of_change(each, 1)
            or re.search(rf"{re.escape(name)} ?(?:[がもにをとや→]|$)", each)
            for each in clauses
        )
    clauses = [each for each in CLAUSE_END.split(sentence) if name.lower() in each.lower()]
    return any(
        _signs_of_change(each)
        or (len(_without_setting(each.strip())) == 1 and not REMARK.match(each.strip()))
        for each in clauses
    )


def _signs_of_change(text: str) -> int:
    words = ENGLISH_WORD.findall(text.lower())
    changes = sum(word in CHANGES or word == "gone" or word.endswith("ier") for word in words)
    return changes + len(CAUSAL_VERB.findall(text))


def _all(groups: list[Group]) -> set[str]:
    return {name for group in groups for name in group.names}


def tells_of_change(sentence: str, signs: int = 2) -> bool:
    """Of one thing that moves another, that is, and not of what somebody did or wants."""
    if is_japanese(sentence):
        changes = len(JAPANESE_CHANGE.findall(sentence))
        return bool(JAPANESE_CAUSE.search(sentence)) or changes >= signs
    is_general = CAUSAL_VERB.search(sentence) and not PERSON.match(sentence)
    return _signs_of_change(sentence) >= signs or bool(is_general)


def _names(sentence: str) -> list[str]:
    if is_japanese(sentence):
        sentence = DROPPED_PARTICLE.sub("を", sentence).replace("その分", "、")
        nouns = JAPANESE_MARKED.findall(JAPANESE_SETTING.sub("", sentence))
        return [name for noun in nouns if (name := japanese_name(noun))]
    # What leads up to a colon announces, and a word or two after the last comma is an afterthought.
    clauses = CLAUSE_END.split(
        re.sub(r"^[^:]*: |, (?!and |also |plus )\w+(?: \w+)?[.!?]*$", "", sentence)
    )
    return [name for clause in clauses for name in _without_setting(clause.strip())]


def _without_setting(clause: str) -> list[str]:
    clause = re.split(r"(?<=\w) (?:after|before|until) ", clause)[0]
    found = noun_phrases(clause)
    after_a_name = "".join(f"|{re.escape(name)} " for name in found)
    setting = (
        rf"(?i)(?:^|least {after_a_name}|(?:up|down) (?!to)){PLACING} (?:(?:the|an?|my|our|this) )?"
    )
    return [name for name in found if not re.search(setting + re.escape(name), clause)]


def is_agenda(text: str) -> bool:
    """Separate matters to get through, as opposed to the parts of one matter."""
    return bool(AGENDA.search(text))
