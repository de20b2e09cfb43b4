"""The reply to a turn of conversation: checked for scope and numbers, and redone if need be."""

import re
from collections.abc import Callable

from onscope.context import Context
from onscope.evidence import claims
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question, earlier
from onscope.state import State
from onscope.talk.grammar import is_question, sentences
from onscope.talk.inference import in_view
from onscope.talk.pastes import is_code_or_trace, own_words, pasted
from onscope.talk.tables import series_in
from onscope.talk.withholding import veil_of
from onscope.words import NUMBER

RULES = "You are a helpful colleague. Answer the user's last message briefly, and give your reason."
IN_JAPANESE = " Answer in Japanese."
# The second try must differ, and must not name what it is to avoid.
AGAIN = "\n\nAnswer in one sentence, from the facts above alone."
MOST_COMPARISONS = 6
PHRASES = {
    "en": ("{} went up from {} to {}.", "{} went down from {} to {}.", "Noted.", "What you gave:"),
    "ja": ("{} は {} から {} に上がりました。", "{} は {} から {} に下がりました。",
           "承知しました。", "いただいた値:"),
}  # fmt: skip


def talk(state: State, context: Context, asker: Asker) -> tuple[str, str]:
    """The reply, and why it is no answer if it is none."""
    turn, language = state.goal.text, state.goal.language
    data = "\n".join(each for each in pasted(turn) if not is_code_or_trace(each))
    changes, worked_out = _comparisons(data, language)
    known = "\n".join([earlier(state, context.model), turn, *worked_out])
    # Away from the user's own figures, a number may be general knowledge.
    about_figures = bool(NUMBER.search(data) or state.scope.out_of_scope or state.scope.relations)
    checks_numbers = about_figures and context.settings.guards("grounding")

    def fault(text: str) -> tuple[str, str] | None:
        if strayed := strays(text, state):
            return "context_check", f"discarded a reply that brought up {strayed}"
        if claims.CLAIMS_A_DEED.search(text) and not claims.CLAIMS_A_DEED.search(known):
            return "grounding", "discarded a reply that claims work which no tool did"
        prose = re.sub(r"(?s)```.*?(?:```|$)|`[^`]*`", "", text)
        missing = [n for n in claims.unsupported(prose, known) if NUMBER.fullmatch(n)]
        if checks_numbers and missing:
            return (
                "grounding",
                f"discarded a reply: {', '.join(missing)} is not in the conversation",
            )
        return None

    rules, text = RULES + IN_JAPANESE * (language == "ja"), "\n".join([*changes, turn])
    replies = []
    for asked in (text, text + AGAIN):
        reply = (asker.say(Question(rules, asked, turn, reply_tokens=400)) or "").strip()
        if reply and not (found := fault(reply)):
            return reply, ""
        if reply and found:
            asker.note(*found)
            replies.append(reply)
    return _without_the_model(state, data, changes, _sound_part(replies, fault))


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


def _without_the_model(state: State, data: str, changes: list[str], sound: str) -> tuple[str, str]:
    *_, noted, given = PHRASES[state.goal.language]
    if sound or changes:
        return sound or " ".join(changes), ""
    if not any(map(is_question, sentences(own_words(state.goal.text)))):
        return f"{noted} {in_view(state.scope.in_scope, state.scope.relations)}".strip(), ""
    return f"{given}\n{data.strip()}" if data else "", "no reply of the model's passed the checks"


def _comparisons(data: str, language: str) -> tuple[list[str], list[str]]:
    """Code compares, as a small model cannot. Also gives the numbers that follow from the data."""
    rose, fell, *_ = PHRASES[language]
    changes, numbers = [], []
    for name, figures in series_in(data).items():
        values = [float(figure.replace(",", "")) for figure in figures]
        derived = [100 * value for value in values if 0 < value < 1]
        if len(values) == 2 and values[0] != values[1]:
            old, new = values
            changes.append((rose if new > old else fell).format(name, *figures))
            derived += [abs(new - old), 100 * abs(new - old) * (max(values) <= 1)]
            derived += [100 * abs(new - old) / abs(old), new / old] if old else []
        numbers += [f"{round(value, digits):g}" for value in derived for digits in (0, 1, 2)]
    return changes[:MOST_COMPARISONS], numbers
