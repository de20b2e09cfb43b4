"""The reply to a turn of conversation: checked for scope and numbers, and redone if need be."""

import re
from collections.abc import Callable

from onscope.context import Context
from onscope.evidence import claims
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question, earlier
from onscope.scope.turn import is_order
from onscope.state import State
from onscope.talk.grammar import is_question, sentences
from onscope.talk.inference import in_view
from onscope.talk.pastes import is_code_or_trace, own_words, pasted
from onscope.talk.tables import series_in
from onscope.talk.withholding import veil_of
from onscope.words import NUMBER

RULES = "You are a helpful colleague. Answer briefly, and give your reason."
IN_JAPANESE = " Answer in Japanese."
# The second try must differ, and must not name what it is to avoid.
AGAIN = "\n\nAnswer in one sentence, from the facts above alone."
MOST_COMPARISONS = 6
RECALLS = re.compile(
    r"(?i)\b(?:what|how \w+)\b.*\b(?:my|our|did (?:i|we)|was)\b|でしたっけ|でしたか"
)
ADVICE = re.compile(
    r"(?i)\b(?:should|try|suggest|recommend|how (?:much|many|do|can))\b|べき|すれば|おすすめ"
)
CHOOSES = re.compile(r"(?i)\bwhich\b.*\?|どちら|どっち|どれ")
PHRASES = {
    "en": {
        "up": "{} went up from {} to {}.", "down": "{} went down from {} to {}.",
        "noted": "Noted.", "given": "What you gave:",
        "unchecked": "(Not from this conversation, and unchecked: {})",
    },
    "ja": {
        "up": "{} は {} から {} に上がりました。", "down": "{} は {} から {} に下がりました。",
        "noted": "承知しました。", "given": "いただいた値:",
        "unchecked": "(会話にない未確認の数値: {})",
    },
}  # fmt: skip


def talk(state: State, context: Context, asker: Asker) -> tuple[str, str]:
    """The reply, and why it is no answer if it is none."""
    turn, language = state.goal.text, state.goal.language
    data = "\n".join(each for each in pasted(turn) if not is_code_or_trace(each))
    changes, worked_out = _comparisons(data, language)
    if CHOOSES.search(own_words(turn)):
        changes = []  # options side by side are no before and after
    before = earlier(state, context.model)
    known = "\n".join([before, turn, *worked_out])
    # Away from the user's own figures, a number may be general knowledge.
    about_figures = NUMBER.search(data) or state.scope.out_of_scope or state.scope.relations
    recalls = RECALLS.search(turn) and NUMBER.search(before)
    checks_numbers = (about_figures or recalls) and context.settings.guards("grounding")

    def invented(text: str) -> str:
        prose = re.sub(r"(?s)```.*?(?:```|$)|`[^`]*`", "", text) if checks_numbers else ""
        return ", ".join(n for n in claims.unsupported(prose, known) if NUMBER.fullmatch(n))

    def fault(text: str, numbers_too: bool = True) -> tuple[str, str] | None:
        if strayed := strays(text, state):
            return "context_check", f"discarded a reply that brought up {strayed}"
        if claims.CLAIMS_A_DEED.search(text) and not claims.CLAIMS_A_DEED.search(known):
            return "grounding", "discarded a reply that claims work which no tool did"
        if numbers_too and (missing := invented(text)):
            return "grounding", f"discarded a reply: {missing} is not in the conversation"
        return None

    rules, text = RULES + IN_JAPANESE * (language == "ja"), "\n".join([*changes, turn])
    replies = []
    for asked in (text, text + AGAIN):
        if reply := (asker.say(Question(rules, asked, turn, reply_tokens=400)) or "").strip():
            if not (found := fault(reply)):
                return reply, ""
            asker.note(*found)
            replies.append(reply)
    if sound := _sound_part(replies, fault) or " ".join(changes):
        return sound, ""
    if ADVICE.search(turn) and replies and not fault(replies[-1], numbers_too=False):
        # A value to try cannot be in the talk yet, so it is passed on, and marked.
        return f"{replies[-1]}\n{PHRASES[language]['unchecked'].format(invented(replies[-1]))}", ""
    return _without_the_model(state, data)


def strays(reply: str, state: State) -> str:
    """What is out of scope but was shown all the same, as in a traceback, may be spoken of."""
    veil = veil_of(state.scope)
    shown = "\n".join([state.goal.text, *(entry.result for entry in state.evidence)])
    named = veil.hidden_in(reply)
    return ", ".join(name for name in named if name not in veil.hidden_in(shown))


def _sound_part(replies: list[str], fault: Callable[[str], object]) -> str:
    """What came before the first bad sentence. A verdict with no reason left rested on that one."""
    for reply in replies:
        sound = []
        for sentence in sentences(reply):
            if fault(sentence):
                break
            sound.append(sentence)
        if len(" ".join(sound)) > 40:
            return " ".join(sound)
    return ""


def _without_the_model(state: State, data: str) -> tuple[str, str]:
    say, scope = PHRASES[state.goal.language], state.scope
    words = sentences(own_words(state.goal.text))
    if not any(is_question(each) or is_order(each) for each in words):
        return f"{say['noted']} {in_view(scope.in_scope, scope.relations)}".strip(), ""
    given = f"{say['given']}\n{data.strip()}" if data else ""
    return given, "no reply of the model's passed the checks"


def _comparisons(data: str, language: str) -> tuple[list[str], list[str]]:
    """Code compares, as a small model cannot. Also gives the numbers that follow from the data."""
    changes, numbers = [], []
    for name, figures in series_in(data).items():
        values = [float(figure.replace(",", "")) for figure in figures]
        derived = [100 * value for value in values if 0 < value < 1]
        if len(values) == 2 and values[0] != values[1]:
            old, new = values
            changes.append(PHRASES[language]["up" if new > old else "down"].format(name, *figures))
            derived += [abs(new - old), 100 * abs(new - old) * (max(values) <= 1)]
            derived += [100 * abs(new - old) / abs(old), new / old] if old else []
        numbers += [f"{round(value, digits):g}" for value in derived for digits in (0, 1, 2)]
    return changes[:MOST_COMPARISONS], numbers
