"""What code found in the figures, in words, and whether a reply goes against it."""

from collections.abc import Sequence
from dataclasses import dataclass

from onscope.llm import Message
from onscope.state import Scope
from onscope.talk.cues import any_case
from onscope.talk.figures import Move, moves_in, verdict
from onscope.talk.grammar import is_question, sentences
from onscope.talk.pastes import narrow, own_words
from onscope.talk.spelling import Lexicon

MOST_MOVES = 6
CHOOSES = any_case(r"\bwhich\b.*\?|どちら|どっち|どれ")
# A yes to these means that the change was for the better.
ASKS_IF_GOOD = any_case(
    r"\b(?:good|better|improve\w*|work(?:ed|ing)?|success\w*|help(?:ed)?|progress|win|ready"
    r"|right (?:track|direction)|(?:keep|merge|ship|stick with) (?:it|this|that|the (?:change|new"
    r"|second)))\b|いい|良|よく|よかっ|成功|改善|効果|うまく"
)
ASKS_OTHERWISE = any_case(
    r"\b(?:why|what|how|or|not|wors\w+|bad|revert|back|old|first|before|enough|further|even|would)\b"
    r"|n't|悪|戻|なぜ|どう|ない"
)
SAYS = {
    True: any_case(r"^\W*(?:yes\b|はい)"),
    False: any_case(
        r"^\W*(?:no[,.!]|no$|いいえ)|(?:\bnot|n't) (?:\w+ ){0,2}(?:good|better|improve\w*|work"
        r"|success\w*|ready)\b"
    ),
}
PHRASES = {
    "en": {
        "up": "{} went up from {} to {}.", "down": "{} went down from {} to {}.",
        "options": "{} is {} in the first and {} in the last.",
        "met": "That meets the limit of {}.", "unmet": "That misses the limit of {}.",
        "better": "So the change is for the better.", "worse": "So the change is for the worse.",
        "last": "So the last is the better one.", "first": "So the first is the better one.",
    },
    "ja": {
        "up": "{} は {} から {} に上がりました。", "down": "{} は {} から {} に下がりました。",
        "options": "{} は前者が {}、後者が {} です。",
        "met": "基準の {} を満たしています。", "unmet": "基準の {} を満たしていません。",
        "better": "良い方向の変化です。", "worse": "悪い方向の変化です。",
        "last": "後者のほうが良い結果です。", "first": "前者のほうが良い結果です。",
    },
}  # fmt: skip


@dataclass(frozen=True)
class Findings:
    lines: list[str]
    answer: bool | None  # to the user's question, if it takes a yes or a no and the figures give it

    def are_denied_by(self, reply: str) -> bool:
        opening = "".join(sentences(reply)[:1])
        return self.answer is not None and bool(SAYS[not self.answer].search(opening))


def findings(
    data: str, scope: Scope, messages: Sequence[Message], language: str, doubts: Sequence[str] = ()
) -> Findings:
    """A topic in doubt gets no line. It can stop a verdict, but cannot give one by itself."""
    say, words = PHRASES[language], narrow(own_words(messages[-1]["content"]))
    moves, chooses = moves_in(data, scope, messages), bool(CHOOSES.search(words))
    is_good = verdict(moves, data, scope)
    in_doubt = Lexicon({name: [] for name in doubts})
    moves = [move for move in moves if not in_doubt.find(f"{move.name}=")]
    is_good = is_good if any(not m.is_knob for m in moves) else None
    lines = [_told(move, chooses, say) for move in moves[:MOST_MOVES]]
    if is_good is not None:
        good, bad = ("last", "first") if chooses else ("better", "worse")
        lines.append(say[good if is_good else bad])
    asked = " ".join(filter(is_question, sentences(words)))
    takes_yes = ASKS_IF_GOOD.search(asked) and not (chooses or ASKS_OTHERWISE.search(asked))
    return Findings(lines, is_good if takes_yes else None)


def _told(move: Move, chooses: bool, say: dict[str, str]) -> str:
    # Options side by side are no before and after.
    way = "options" if chooses else "up" if move.rose else "down"
    text = say[way].format(move.name, move.old, move.new)
    if move.aim.limit and not chooses:
        is_met = move.aim.is_met_by(move.values[1])
        return f"{text} {say['met' if is_met else 'unmet'].format(move.aim.limit)}"
    return text
