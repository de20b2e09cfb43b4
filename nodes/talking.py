"""The reply to a turn of conversation: checked for scope, numbers and verdict, and redone."""

import re
from collections.abc import Callable

from onscope.context import Context
from onscope.evidence import claims
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question, earlier
from onscope.scope.turn import is_order
from onscope.state import State
from onscope.talk.amounts import amounts_in
from onscope.talk.asked import Asked, question_in
from onscope.talk.figures import numbers_from
from onscope.talk.findings import findings
from onscope.talk.grammar import is_question, sentences
from onscope.talk.inference import focus_and_doubts, in_view
from onscope.talk.memory import messages_of
from onscope.talk.pastes import is_code_or_trace, narrow, own_words, pasted
from onscope.talk.sums import worked_out
from onscope.talk.withholding import veil_of
from onscope.words import NUMBER

RULES = "You are a helpful colleague. Answer briefly, and say why."
IN_JAPANESE = " Answer in Japanese."
# The second try must differ, and must not name what it is to avoid.
AGAIN = "\n\nAnswer in one sentence, from the facts above alone."
BARE = 60  # letters
RECALLS = re.compile(
    r"(?i)\b(?:what|how \w+)\b.*\b(?:my|our|did (?:i|we)|was)\b|でしたっけ|でしたか"
)
ADVICE = re.compile(
    r"(?i)\b(?:should|try|suggest|recommend|how (?:much|many|do|can))\b|べき|すれば|おすすめ"
)
PUTS_OFF = re.compile(
    r"(?i)\b(?:more|additional|further|enough) (?:information|context|details|data)\b|\?$"
    r"|\b(?:hard|difficult|impossible) to (?:say|tell|determine)|^it depends|判断でき|情報が"
)
PHRASES = {
    "en": {
        "yes": "Yes.", "no": "No.", "noted": "Noted.", "given": "What you gave:",
        "unchecked": "(Not from this conversation, and unchecked: {})",
        "uncounted": "Not counted: {0}. `/scope in {0}` adds it.",
        "aim": "Answer about {} alone.",
        "aimed": "Answering about {0}. Left aside, not withheld: {1}. `/scope in {2}` adds it.",
    },
    "ja": {
        "yes": "はい。", "no": "いいえ。", "noted": "承知しました。", "given": "いただいた値:",
        "unchecked": "(会話にない未確認の数値: {})",
        "uncounted": "{0} は計算に入れていません。`/scope in {0}` で加えます。",
        "aim": "{} についてだけ答えてください。",
        "aimed": "{0} について答えます。{1} は隠していません。`/scope in {2}` で考慮に入れます。",
    },
}  # fmt: skip


def talk(state: State, context: Context, asker: Asker) -> tuple[str, str]:
    """The reply, and why it is no answer if it is none."""
    turn, language, messages = state.goal.text, state.goal.language, messages_of(state)
    data = "\n".join(each for each in pasted(turn) if not is_code_or_trace(each))
    worked = worked_out(messages, state.scope, language)
    if worked and worked.text:
        for name in worked.left_out:
            if not veil_of(state.scope).hidden_in(f"{name}="):  # else the user has been told
                asker.note("focus", PHRASES[language]["uncounted"].format(name))
        return worked.text, worked.problem
    reply, problem = _by_the_model(state, context, asker, data)
    if not re.search(r"\w", reply):
        return "", problem or "the reply was empty"
    # Any figure of the paste would pass the check on numbers, whether or not it is the answer.
    if worked or _is_an_unread_sum(state, data):
        return reply, worked.problem if worked else "code could not read the figures to check this"
    return reply, problem


def _is_an_unread_sum(state: State, data: str) -> bool:
    messages = messages_of(state)
    turn = narrow(messages[-1]["content"])
    asked = Asked.of(question_in(own_words(turn)))
    if len(amounts_in(turn)) < 2 or is_code_or_trace(turn) or not asked.insists:
        return False
    if asked.total or asked.average:
        return True
    return not findings(data, state.scope, messages, state.goal.language).lines


def _by_the_model(state: State, context: Context, asker: Asker, data: str) -> tuple[str, str]:
    turn, language, messages = state.goal.text, state.goal.language, messages_of(state)
    say = PHRASES[language]
    # Where it is too unsure to withhold a topic, the reply is only pointed away from it.
    focus, doubts = focus_and_doubts(messages) if data else ([], [])
    aim = [say["aim"].format(", ".join(focus))] if focus else []
    if aim:
        asker.note("focus", say["aimed"].format(", ".join(focus), ", ".join(doubts), doubts[0]))
    found = findings(data, state.scope, messages, language, doubts)
    before = earlier(state, context.model)
    known = "\n".join([before, turn, *found.lines, *numbers_from(data)])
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

    def miss(reply: str) -> tuple[str, str] | None:
        if not re.search(r"\w", reply):
            return "reply", "discarded an empty reply"
        if found.are_denied_by(reply):
            return "grounding", "discarded a reply whose verdict goes against the figures"
        if found.lines and _evades(reply):
            return "reply", "discarded a reply that does not answer, though the figures are given"
        return None

    rules = RULES + IN_JAPANESE if language == "ja" else RULES
    text = "\n".join([*found.lines, turn, *aim])
    replies = []
    for asked in (text, text + AGAIN):
        if reply := (asker.say(Question(rules, asked, turn, reply_tokens=400)) or "").strip():
            if not (wrong := miss(reply) or fault(reply)):
                return _with_reason(reply, found.lines), ""
            asker.note(*wrong)
            replies += [] if miss(reply) else [reply]
    if sound := _sound_part(replies, fault):
        return _with_reason(sound, found.lines), ""
    if found.lines:
        opening = [] if found.answer is None else [say["yes" if found.answer else "no"]]
        return " ".join([*opening, *found.lines]), ""
    may_be_new = ADVICE.search(turn) or not (data or RECALLS.search(turn))
    if may_be_new and replies and not fault(replies[-1], numbers_too=False):
        # A value to try, or a piece of general knowledge, is not in the talk: it is marked.
        return f"{replies[-1]}\n{say['unchecked'].format(invented(replies[-1]))}", ""
    return _without_the_model(state, data)


def _evades(reply: str) -> bool:
    opening = "".join(sentences(reply)[:1])
    return bool(claims.GIVES_UP.search(opening) or PUTS_OFF.search(opening))


def _with_reason(reply: str, lines: list[str]) -> str:
    """A bare "Yes, keep it" is given the figures that it rests on."""
    is_bare = len(reply) < BARE and not NUMBER.search(reply)
    return " ".join([reply, *lines]) if is_bare else reply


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
