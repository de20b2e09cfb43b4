"""Reads the user's newest message into a goal, before any tool result can have a say."""

from onscope.context import Context
from onscope.errors import OnscopeError
from onscope.scope.mentions import Names
from onscope.scope.request import read_request
from onscope.state import FILE_ACTIONS, Plan, Progress, State, Summary, Update

LONGEST_GOAL = 0.3  # of the window; it stands in every prompt


def scoper(state: State, context: Context) -> Update:
    text = state.messages[-1].text.strip() if state.messages else ""
    check_goal(text, context)
    workspace, settings = context.workspace, context.settings
    goal, spared = read_request(text, Names(workspace.files(), str(workspace.root)))
    return {
        "goal": goal.but(
            forbidden=list(FILE_ACTIONS) if settings.read_only else goal.forbidden,
            confirm=settings.confirm,
            first_entry=len(state.ledger),
            first_event=len(state.events),
            first_turn=len(state.turns),
        ),
        "scope": state.scope.but(excluded_paths=spared),
        "plan": Plan(since=len(state.ledger)),
        "progress": Progress(verified=len(state.ledger)),
        "summary": Summary(covers=len(state.ledger)),
        "pending": [],
        "report": None,
    }


def check_goal(text: str, context: Context) -> None:
    if not text.strip():
        raise OnscopeError('The goal is empty. Say what to do, as in "List the unused files".')
    size, limit = context.model.estimate(text), int(context.model.window * LONGEST_GOAL)
    if size > limit:
        raise OnscopeError(
            f"The goal takes about {size:,} tokens, and {limit:,} fit. "
            "Put the details in a file and name it, or raise --context-window."
        )
