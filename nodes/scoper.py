"""Reads the user's newest message into a scope and a goal, before any tool result has a say."""

from functools import partial
from itertools import takewhile

from onscope.context import Context
from onscope.errors import OnscopeError
from onscope.llm import Message
from onscope.planning.own.clauses import with_own_tools
from onscope.planning.routines import with_routines
from onscope.scope.mentions import Names, find_mentions
from onscope.scope.request import read_request
from onscope.scope.spared import scope_of
from onscope.scope.turn import Reader, scope_of_a_job
from onscope.state import FILE_ACTIONS, Event, Goal, Plan, Progress, Scope, State, Summary, Update
from onscope.talk.block import check_is_due, context_check, held_back, scope_block
from onscope.talk.grammar import is_question, sentences
from onscope.talk.memory import messages_of
from onscope.talk.pastes import own_words, parts, pasted
from onscope.talk.withholding import veil_of
from onscope.tools.excerpt import excerpt

LONGEST_GOAL = 0.3  # of the window; it stands in every prompt


class GoalTooLongError(OnscopeError):
    pass


def scoper(state: State, context: Context) -> Update:
    messages = messages_of(state)
    is_users = messages and messages[-1]["role"] == "user"
    text = messages[-1]["content"].strip() if is_users else ""
    check_goal(text, context)
    workspace, settings = context.workspace, context.settings
    names = Names(workspace.files(), str(workspace.root))
    scope = scope_of(messages, names)
    if len(messages) == 1 and _suits_own_tool(own_words(text), context):
        scope = scope_of_a_job(scope, text)
    goal = _goal(messages, scope, names, state, context)
    if not goal.is_talk:  # what the files hold and which tools there are say more of what is meant
        goal = with_own_tools(with_routines(goal, names, context), context.toolbox)
    # What one request excepts, as in "all but a.log", is left alone for that request only.
    spared = [] if goal.is_talk else read_request(goal.text, names)[1]
    events = _notes(messages, scope, goal, state)
    return {
        "goal": goal.but(
            text=_fitted(goal.text, context),
            forbidden=list(FILE_ACTIONS) if settings.read_only else goal.forbidden,
            confirm=settings.confirm or goal.confirm,
            first_entry=len(state.ledger),
            first_event=len(state.events),
            first_turn=len(state.turns),
        ),
        "scope": scope.but(excluded_paths=list(dict.fromkeys(scope.excluded_paths + spared))),
        "plan": Plan(since=len(state.ledger)),
        "progress": Progress(verified=len(state.ledger)),
        "summary": Summary(covers=len(state.ledger)),
        "events": events,
        "pending": [],
        "report": None,
    }


def check_goal(text: str, context: Context) -> None:
    """A paste does not count, since a conversation can show the model a part of one."""
    if not text.strip():
        raise OnscopeError('The goal is empty. Say what to do, as in "List the unused files".')
    _check_size(own_words(text), context)


def _check_size(text: str, context: Context) -> None:
    size, limit = context.model.estimate(text), int(context.model.window * LONGEST_GOAL)
    if size > limit:
        raise GoalTooLongError(
            f"The goal takes about {size:,} tokens, and {limit:,} fit. "
            "Put the details in a file and name it, or raise --context-window."
        )


def _suits_own_tool(text: str, context: Context) -> bool:
    return any(score and tool.is_custom for tool, score in context.toolbox.ranked(text))


def _goal(
    messages: list[Message], scope: Scope, names: Names, state: State, context: Context
) -> Goal:
    suits_own_tool = partial(_suits_own_tool, context=context)
    text, is_alone = messages[-1]["content"].strip(), len(messages) == 1
    if is_alone:
        _check_size(text, context)
    reader = Reader(scope, context.workspace, names, suits_own_tool, has_run=bool(state.ledger))
    goal = reader.goal(messages)
    # A message with none before it is a task, unless it plainly opens a conversation.
    opens_talk = goal.is_talk and (scope.relations or scope.out_of_scope or goal.shows)
    names_a_file = any(
        path in names.files for m in find_mentions(own_words(text), names) for path in m.paths
    )
    if is_alone and (names_a_file or not opens_talk):
        return read_request(text, names)[0]
    if not goal.is_talk:
        return goal
    return goal.but(text=veil_of(scope).message(text).strip() or "…") if goal.wants else goal


def _fitted(text: str, context: Context) -> str:
    """The text with each long paste cut down to the lines that bear on the user's words."""
    size, limit = context.model.estimate, int(context.model.window * LONGEST_GOAL)
    if size(text) <= limit:
        return text
    words = own_words(text)
    share = max(limit - size(words), limit // 3) // max(1, len(pasted(text)))
    cut = (excerpt(p.text, words, share, size) + "\n" if p.pasted else p.text for p in parts(text))
    return excerpt("".join(cut), words, limit * 4 // 3, size)


def _notes(messages: list[Message], scope: Scope, goal: Goal, state: State) -> list[Event]:
    """Tells the user what changed and what is held back. It never asks for leave to go on."""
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
