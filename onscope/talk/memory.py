"""Earlier turns as a prompt shows them: what the user still stands by, within a fixed budget.

Of the assistant's replies only the last is shown, and not even that once the user has corrected
it. A small model goes on defending whatever it sees that it said.
"""

import re
from collections.abc import Callable, Sequence

from onscope.llm import Message
from onscope.state import Scope, State
from onscope.talk.commands import shown_by
from onscope.talk.grammar import is_question, noun_phrases, sentences
from onscope.talk.pastes import own_words, parts
from onscope.talk.spelling import Lexicon
from onscope.talk.withholding import veil_of
from onscope.tools.excerpt import excerpt
from onscope.words import NUMBER, clip, overlap, terms

ROLES = {"human": "user", "ai": "assistant"}
RECENT_TURNS = 4
TURNS_LOOKED_AT = 400
CORRECTS = re.compile(
    r"^(?:no|nope|wait|sorry|oops)\b[,.!]|\b(?:actually|instead|i meant|make (?:it|that)|correction"
    r"|scratch that|changed my mind|that's wrong|on second thought|rather than)\b"
    r"|やっぱり|やはり|訂正|ではなく|じゃなく|違います|^いや|に変更",
    re.IGNORECASE,
)
REQUIRES = re.compile(
    r"\b(?:wants?|needs?|must|should|has to|goal|aim|target"
    r"|trying to|budget|limit|make (?:it|that))\b"
    r"|たい|ほしい|欲しい|必要|目標|予算|上限|べき",
    re.IGNORECASE,
)


def messages_of(state: State) -> list[Message]:
    return [{"role": ROLES.get(m.type, m.type), "content": str(m.text)} for m in state.messages]


def earlier_turns(state: State, budget: int, size: Callable[[str], int]) -> str:
    messages, veil = messages_of(state)[-2 * TURNS_LOOKED_AT :], veil_of(state.scope)
    if len(messages) < 2:
        return ""
    *said, now = standing(messages) or [""]
    wanted = set(terms(own_words(now)[:1000]))
    # The last few turns come first, then requirements and whatever bears on the new turn.
    order = sorted(
        range(len(said)),
        key=lambda at: (
            max(0, at - len(said) + RECENT_TURNS + 1),
            overlap(said[at][:500], wanted) + bool(REQUIRES.search(said[at][:500])),
            at,
        ),
        reverse=True,
    )
    reply = "" if CORRECTS.search(own_words(now)) else last_reply(messages)
    reply = " ".join(each for each in sentences(veil.data(reply)) if not veil.hidden_in(each))
    ending = [f"Your last reply: {excerpt(reply, now[:300], budget // 4, size)}"] * bool(reply)
    room = budget - sum(map(size, ending))
    shown: dict[int, str] = {}
    for at in order:
        text = excerpt(veil.message(said[at]).strip(), now[:300], budget // 2, size)
        if size(text) + 2 > room:
            break
        if text and text not in shown.values():
            shown[at], room = text, room - size(text) - 2
    lines = [f"- {shown[at]}" for at in sorted(shown)]
    return "\n".join(["The user said earlier:"] * bool(lines) + lines + ending)


def standing(messages: Sequence[Message]) -> list[str]:
    """The user's turns, less each requirement that a later one has replaced."""
    turns: list[str] = []
    for turn in (message["content"] for message in messages if message["role"] == "user"):
        words = sentences(own_words(turn))
        for new in (
            words[:20] if CORRECTS.search(own_words(turn)) else filter(_sets_a_figure, words)
        ):
            _replace_earlier(turns, new)
        turns.append("" if words and all(map(shown_by, words)) else turn)
    return turns


def current_goal(messages: Sequence[Message], scope: Scope) -> str:
    """What the user has said that they want, and the last thing that they asked."""
    said = [s for turn in standing(messages) for s in sentences(own_words(turn)) if not shown_by(s)]
    wishes = [each for each in said if REQUIRES.search(each) and not is_question(each)][-3:]
    # A bare "is it good?" says little without the sentence that named something.
    names_one = (
        Lexicon({name: [] for name in scope.in_scope}).find if scope.in_scope else noun_phrases
    )
    telling = [each for each in said[-20:] if names_one(each[:300])][-1:]
    return " ".join(clip(each, 160) for each in dict.fromkeys([*wishes, *telling, *said[-1:]]))


def last_reply(messages: Sequence[Message]) -> str:
    """Not counting the scope block and the context check, which code wrote."""
    replies = (each["content"] for each in reversed(messages) if each["role"] == "assistant")
    return next((reply for reply in replies if "SCOPE:\n" not in reply), "")


def _sets_a_figure(sentence: str) -> bool:
    return bool(REQUIRES.search(sentence) and NUMBER.search(sentence)) and not is_question(sentence)


def _replace_earlier(turns: list[str], new: str) -> None:
    """Strikes out the latest clause that gave the same thing another value."""
    about, figures = _subject(new), NUMBER.findall(new)
    refused = re.search(
        r"(?:instead of|rather than|, not) (\w+)|([^\Wぁ-ん]+)(?:では|じゃ)なく", new
    )
    for at in reversed(range(max(0, len(turns) - 30), len(turns))):
        prose = "\n".join(part.text for part in parts(turns[at]) if not part.pasted)
        for old in reversed(re.split(r"(?<=[.!?;,])\s+| and |(?<=[。、])|\n", prose)):
            if refused:
                is_replaced = (refused[1] or refused[2]).lower() in re.findall(
                    r"[^\Wぁ-ん]+", old.lower()
                )
            else:
                is_replaced = bool(figures) and NUMBER.findall(old) not in ([], figures)
                is_replaced &= bool(about & _subject(old)) or (not about and at == len(turns) - 1)
            if is_replaced and not is_question(old):
                # A bare "make it 800" or "use Go instead of Rust" needs the words around the value.
                value = re.compile(re.escape(refused[1] or refused[2]), re.I) if refused else NUMBER
                put = "…" if refused else figures[0]
                keeps_words = refused or (not about and len(NUMBER.findall(old)) == 1)
                turns[at] = turns[at].replace(old, value.sub(put, old) if keeps_words else "")
                return


def _subject(text: str) -> set[str]:
    names = " ".join(noun_phrases(re.sub(r"\d[\d,.]*[^\s\dぁ-ん]*", " ", CORRECTS.sub(" ", text))))
    return set(terms(names))
