"""Hints that a turn is about a side effect after all, though it names none."""

from collections.abc import Sequence

from onscope.talk.cues import MONEY, cue
from onscope.talk.grammar import is_question, noun_phrases
from onscope.talk.leaning import TROUBLE
from onscope.talk.sentences import Sentence
from onscope.talk.signs import true
from onscope.talk.stance import CLAUSE
from onscope.talk.topics import Topics

HARM = cue(
    r"""hurt, harm\w*, safe\w*, risk\w*, damag\w+, suffer\w*, wors\w+, bad for, won't, worth the,
    complain\w*, pain\w*""",
    r"""悪影響, 負担, 危, 痛, 傷[むみん], 苦情, 悪化, (?:ない|ません)(?:か|\?)""",
)
WEIGHS_UP = cue(
    r"""trade\w*, exchange, compromise, balanc\w+, weigh(?:ing)?, middle, happy medium,
    (?<!tried )both, better off, worth (?:it|the), justif\w+, too far, overd\w+""",
    r"""バランス, 兼ね合い, 落とし(?:どころ|所), 折り合, 妥協, 見合, 割に合, やりすぎ""",
)
REFERS_BACK = cue(
    r"""i (?:mentioned|said|brought up|listed|raised|told you),
    (?:other|third|last) (?:thing|one|issue|problem|point),
    (?:at|from) the (?:start|outset|beginning|top)""",
    r"""最初[にの], 冒頭, 例の, 前に(?:言|話), もう(?:一つ|ひとつ)の, [3三]つ目""",
)
SETBACK = cue(
    r"""but, though, however, except, ugh, hmm, uh.oh, turns out""",
    r"""けど, のに, たら.*(?:た|て|で|…)。, ですが, ただ、""",
)
REMEDY = cue(
    r"""what (?:now|(?:can|should|do) (?:i|we) do),
    how (?:\w+ ){2}(?:handle|stop|avoid|prevent|ease), worr\w+, back off""",
    r"""どう(?:すれば|したら|しよう|防|抑え), 対[策処], 大丈夫""",
)


def misgivings(topics: Topics, turn: Sequence[Sentence]) -> set[str]:
    texts = [sentence.text for sentence in turn]
    asked = " ".join(filter(is_question, texts))
    vague = [c for text in texts for c in CLAUSE.split(text) if not topics.find(c)]
    told = (name for text in texts if not is_question(text) for name in noun_phrases(text))
    return true({
        "news": not all(map(topics.find, told)),
        "asks of harm": HARM.search(asked),
        "asks of cost": MONEY.search(asked),
        "tells of trouble": any(TROUBLE.search(c) for c in vague if c not in asked),
        "has a but": any(SETBACK.search(text) for text in texts),
        "asks for a remedy": REMEDY.search(asked),
        "weighs up": any(map(WEIGHS_UP.search, texts)),
        "refers back": any(map(REFERS_BACK.search, texts)),
    })  # fmt: skip
