"""Reads the user's newest message into a scope and a goal, before any tool result has a say."""

from onscope.context import Context
from onscope.planning.goal import read_turn
from onscope.prompt.goal_size import check_goal, fitted
from onscope.state import FILE_ACTIONS, State, Update
from onscope.talk.block import notes_on_scope
from onscope.talk.memory import messages_of


def scoper(state: State, context: Context) -> Update:
    messages, settings = messages_of(state), context.settings
    is_users = messages and messages[-1]["role"] == "user"
    check_goal(messages[-1]["content"] if is_users else "", context.model)
    goal, scope, spared = read_turn(messages, context, has_run=bool(state.ledger))
    goal = goal.but(
        text=fitted(goal.text, context.model),
        forbidden=list(FILE_ACTIONS) if settings.read_only else goal.forbidden,
        confirm=settings.confirm or goal.confirm,
    )
    return {
        **state.begun(goal),
        "scope": scope.but(excluded_paths=list(dict.fromkeys(scope.excluded_paths + spared))),
        "events": notes_on_scope(state, goal, scope),
    }
