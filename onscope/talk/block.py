"""The scope block, the context check and the notes about scope, in the user's language."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from onscope.llm import Message
from onscope.state import Event, Goal, Scope, State
from onscope.talk.grammar import is_question, sentences
from onscope.talk.inference import in_view, user_turns
from onscope.talk.memory import current_goal, last_reply, messages_of
from onscope.talk.pastes import own_words
from onscope.talk.withholding import veil_of
from onscope.words import terms

LONG_TALK = 10  # turns from one automatic check to the next
SWITCHES = 4  # turns in a row that each share no word with the one before
PHRASES = {
    "en": {
        "in": "In scope", "out": "Held fixed / out of scope", "reason": "Reason", "none": "(none)",
        "open": "(not narrowed)", "goal": "Goal", "paths": "you said to leave {} alone",
        "strayed": "The last reply strayed: it brought up {}.",
        "stayed": "The last reply stayed in scope.", "no reply": "There is no reply to check yet.",
        "held": "Held back from the model: {0}. `/scope in {1}` brings it back.",
    },
    "ja": {
        "in": "対象 (今見ている関係)", "out": "固定・対象外 (今は見ない)", "reason": "除外の理由",
        "none": "(なし)", "open": "(絞り込みなし)", "goal": "目的",
        "paths": "{} は触らないという指定",
        "strayed": "直前の回答は対象外の {} に触れており、逸脱しています。",
        "stayed": "直前の回答は対象の範囲内です。", "no reply": "確認する回答はまだありません。",
        "held": "対象外のためモデルに見せていません: {0}。`/scope in {1}` で戻せます。",
    },
}  # fmt: skip


def scope_block(scope: Scope, language: str) -> str:
    say, paths = PHRASES[language], ", ".join(scope.excluded_paths)
    out = ", ".join([*scope.out_of_scope, *scope.excluded_paths])
    reasons = filter(None, [scope.reason, paths and say["paths"].format(paths)])
    return (
        f"SCOPE:\n- {say['in']}: {in_view(scope.in_scope, scope.relations) or say['open']}\n"
        f"- {say['out']}: {out or say['none']}\n"
        f"- {say['reason']}: {'; '.join(reasons) or say['none']}"
    )


def context_check(messages: Sequence[Message], scope: Scope, language: str) -> str:
    say, reply, veil = PHRASES[language], last_reply(messages), veil_of(scope)
    strayed = ", ".join(veil.hidden_in(reply))
    verdict = say["strayed" if strayed else "stayed" if reply else "no reply"].format(strayed)
    goal = veil.prose(current_goal(messages, scope)).strip()
    goal = goal or in_view(scope.in_scope, scope.relations)
    return f"{say['goal']}: {goal or say['none']}\n{scope_block(scope, language)}\n{verdict}"


def asked_to_see(state: State) -> str:
    if state.goal.shows == "check":
        return context_check(messages_of(state), state.scope, state.goal.language)
    return scope_block(state.scope, state.goal.language) if state.goal.shows else ""


def check_is_due(messages: Sequence[Message], since_last: Sequence[Event]) -> bool:
    """The talk has grown long, or keeps switching topic."""
    turns = user_turns(messages)
    if len(turns) % LONG_TALK == 0 or sum(event.guard == "scope" for event in since_last) > 2:
        return True
    words = [set(terms(own_words(turn))) for turn in turns[-SWITCHES - 1 :]]
    switching = all(len(new) > 1 and not old & new for old, new in pairwise(words))
    return switching and len(turns) % SWITCHES == 1 and len(turns) > SWITCHES


def held_back(names: Sequence[str], language: str) -> list[Event]:
    if not names:
        return []
    detail = PHRASES[language]["held"].format(", ".join(dict.fromkeys(names)), names[0])
    return [Event(guard="withheld", detail=detail)]


def notes_on_scope(state: State, goal: Goal, scope: Scope) -> list[Event]:
    """Tells the user what changed and what is held back. It never asks for leave to go on."""
    messages = messages_of(state)
    if len(messages) == 1 or not goal.wants:
        return []
    events, veil, text = [], veil_of(scope), messages[-1]["content"]
    is_new = scope.out_of_scope != state.scope.out_of_scope
    if is_new or not set(scope.excluded_paths) <= set(state.scope.excluded_paths):
        events.append(Event(guard="scope", detail=scope_block(scope, goal.language)))
    held = veil.hidden_in(text) if veil.message(text) != text else []
    since = list(takewhile(lambda event: event.guard != "context_check", reversed(state.events)))
    concludes = held and any(map(is_question, sentences(own_words(text))))
    if concludes or check_is_due(messages, since):
        detail = context_check(messages, scope, goal.language)
        events.append(Event(guard="context_check", detail=detail))
    return events + held_back(held or (scope.out_of_scope if is_new else []), goal.language)
