"""The conditional edges: pure functions of the state. Each returns the label of the way to go."""

from onscope.state import State


def after_scoper(state: State) -> str:
    return "talk or a scope command" if state.goal.is_talk else "a task"


def after_planner(state: State) -> str:
    return "has steps" if state.plan.step else "needs no tool"


def after_call(state: State) -> str:
    return "a change is pending" if state.pending else "ran"


def after_verifier(state: State) -> str:
    remedy = state.progress.remedy
    if remedy == "stop" or state.plan.step is None:
        return "finished or out of tries"
    if remedy == "reset":
        return "stuck or window full"
    if remedy == "replan":
        return "failed or looping"
    return "pressure" if remedy == "compact" else "next step"


def after_responder(state: State) -> str:
    return "reported" if state.report else "the results do not answer"
