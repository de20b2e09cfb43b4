"""The causes and effects that a Japanese sentence tells of."""

import re
from itertools import product

from onscope.talk.grammar import JAPANESE_NOUN, japanese_name, noun_phrases

JAPANESE_CAUSE = re.compile(
    r"影響|効[いきく]|左右|決ま[りるっ](?!てい?[なま])|を決め[、るてま]|つなが|繋が|連動|依存|作用"
    r"|比例|駆動|動かし|波及|響[いきく]"
    r"|によって|そのぶん|に応じて|(?:[上下]が|[上下]げ|増え|増や|減|変え|変わ|高め|伸び|くな"
    r"|くす)[ぁ-ん]{0,3}(?:と|ば|ほど)"
)
# The effect is told first: "CはBに左右される".
BACKWARDS = re.compile(
    rf"({JAPANESE_NOUN})[はが]、?({JAPANESE_NOUN}(?:と{JAPANESE_NOUN})*)"
    r"(?:に(?:依存|左右され|影響され|連動|比例)|の影響を受け|(?:で|によって)決ま|次第)[ぁ-ん]*"
)
JAPANESE_ROLE = re.compile(
    rf"(?P<back>けど|一方)|(?P<noun>{JAPANESE_NOUN}) ?(?P<role>[がをにはもへとや]|で(?![はす、]))"
)


def edges_in_japanese(sentence: str) -> list[tuple[str, str]]:
    backwards = [
        (cause, effect)
        for told, causes in BACKWARDS.findall(sentence)
        for cause, effect in product(noun_phrases(causes), noun_phrases(told))
    ]
    return backwards + _in_order(BACKWARDS.sub("", sentence))


def _in_order(sentence: str) -> list[tuple[str, str]]:
    """Causes come before effects, so the nouns in their order give the chain."""
    if not JAPANESE_CAUSE.search(sentence):
        return []
    sentence = re.split(r"という|(?<=[する])(?=[一-龥ァ-ヶ]+[をでがの])", sentence.split(":")[-1])[
        0
    ]
    steps: list[list[str]] = []
    edges: list[tuple[str, str]] = []
    causes: list[str] = []
    joined = False
    for match in JAPANESE_ROLE.finditer(sentence):
        name, role = japanese_name(match["noun"] or ""), match["role"]
        if match["back"] and steps:  # "…, but c goes up" is another effect of the first cause
            steps.append(steps[0])
        if not name or (role == "で" and not re.search("決ま|変わ|変化", sentence)):
            joined = False
            continue
        if joined:
            steps[-1].append(name)
        else:
            is_known = any(name in seen for step in steps for seen in step)
            causes = [] if is_known or not steps else steps[-1]
            steps.append([name])
        edges += product(causes, [name])
        joined = role in "とや"
    return edges
