"""Builds every prompt afresh from the state, within a budget of tokens.

What rarely changes comes first, so that the server's prefix cache hits. Results are shown as plain
facts and never as the model's own turns, which it would take for a pattern to go on with.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from onscope.llm import Message, Model, PromptTooLongError
from onscope.state import LedgerEntry, State
from onscope.talk.memory import earlier_turns
from onscope.talk.withholding import as_seen, seen
from onscope.tools.excerpt import excerpt
from onscope.words import clip

PER_MESSAGE = 8  # tokens that a chat template adds
SMALLEST_RESULT = 60  # tokens; under this an excerpt says nothing
SHOWN_SETBACKS = 3
EARLIER_TURNS = 0.125  # of the window


@dataclass(frozen=True)
class Question:
    rules: str
    text: str  # the offered tools and what is asked; always shown whole
    clause: str  # the part of the goal that is being worked on
    results: Sequence[LedgerEntry] = ()  # the most important last
    examples: Sequence[tuple[str, str]] = ()
    with_summary: bool = True
    stands_alone: bool = False  # it needs neither the goal nor the progress, which cost tokens
    reply_tokens: int = 200


def render(state: State, question: Question, model: Model, budget: int) -> list[Message]:
    question = replace(question, results=[seen(entry, state) for entry in question.results])
    state = as_seen(state)
    needs_no_goal = question.stands_alone or state.goal.is_talk  # a talk's goal is the question
    goal = "" if needs_no_goal else f"Goal: {state.goal.text}"
    if question.stands_alone:
        state = State(scope=state.scope)
    # Examples are the same for every goal, so nothing that varies may come before them.
    opening = [question.rules, *([] if question.examples else [earlier(state, model), goal])]
    prompt = [_message("system", "\n".join(filter(None, opening)))]
    for asked, answered in question.examples:
        prompt += [_message("user", asked), _message("assistant", answered)]
    aim = [goal] if goal and question.examples and state.goal.text not in question.text else []
    closing = "\n".join([*aim, *_setbacks(state), *_progress(state), question.text])
    room = budget - sum(model.estimate(each["content"]) + PER_MESSAGE for each in prompt)
    room -= model.estimate(closing) + PER_MESSAGE
    if room < (SMALLEST_RESULT if question.results else 0):
        raise PromptTooLongError
    facts = _facts(state, question) if question.with_summary else ""
    if model.estimate(facts) > room // 2:
        facts = ""
    results = _results(question, room - model.estimate(facts) - 4, model.estimate)
    return [*prompt, _message("user", "\n\n".join(filter(None, [facts, *results, closing])))]


def earlier(state: State, model: Model) -> str:
    return earlier_turns(state, int(model.window * EARLIER_TURNS), model.estimate)


def pressure(state: State, model: Model) -> float:
    """The share of the window that goal, summary and recent results take, before any trimming."""
    recent = state.ledger[max(state.summary.covers, state.goal.first_entry) :]
    parts = [state.goal.text, *(fact.text for fact in state.summary.facts), *map(shown, recent)]
    return round((OVERHEAD + sum(map(model.estimate, parts))) / model.window, 3)


OVERHEAD = 300  # tokens for the rules, the tools and the question


def label(entry: LedgerEntry) -> str:
    values = (
        v if isinstance(v, str) else json.dumps(v, ensure_ascii=False) for v in entry.args.values()
    )
    return clip(f"{entry.tool} {', '.join(values)}", 120)


def shown(entry: LedgerEntry, result: str | None = None) -> str:
    return f"{'Result of' if entry.ok else 'Failed:'} {label(entry)}:\n{result or entry.result}"


def _results(question: Question, room: int, size: Callable[[str], int]) -> list[str]:
    """The most important gets room first. What has to be left out is named."""
    blocks: list[str] = []
    waiting = list(question.results)
    room -= 16
    while waiting and (room >= SMALLEST_RESULT or not blocks):
        entry = waiting.pop()
        share = (room * 2 // 3 if waiting else room) - size(shown(entry, " "))
        blocks.insert(0, shown(entry, excerpt(entry.result, question.clause, share, size)))
        room -= size(blocks[0]) + 2
    return [f"[{len(waiting)} earlier results not shown]"] * bool(waiting) + blocks


def _facts(state: State, question: Question) -> str:
    whole = {entry.id for entry in question.results}
    facts = [f"- {fact.text}" for fact in state.summary.facts if fact.entry not in whole]
    return "\n".join(["Known so far:", *facts]) if facts else ""


def _setbacks(state: State) -> list[str]:
    recent = state.progress.setbacks[-SHOWN_SETBACKS:]
    return [f"Tried and failed: {clip(setback, 220)}" for setback in recent]


def _progress(state: State) -> list[str]:
    plan = state.plan
    return [f"Steps done: {plan.position} of {len(plan.steps)}."] if plan.step else []


def _message(role: str, content: str) -> Message:
    return {"role": role, "content": content}
