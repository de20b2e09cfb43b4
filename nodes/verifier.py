"""Decides, from the ledger alone, whether the step is done and what the run needs next."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from onscope.context import Context
from onscope.evidence.steps import current
from onscope.planning.completion import is_done, shortfall
from onscope.planning.scene import Scene
from onscope.planning.setbacks import dead_end, repair_plan
from onscope.prompt.render import label, pressure
from onscope.state import Event, Progress, Remedy, State, Update
from onscope.words import clip

LADDER: list[Remedy] = ["forbid", "replan", "reset", "stop"]
KEPT_SETBACKS = 6


@dataclass(frozen=True)
class Alarm:
    guard: str
    detail: str
    at_least: Remedy = "forbid"


Guard = Callable[[State, Context], Alarm | None]


def verifier(state: State, context: Context, *, trouble: Guard, crowding: Guard) -> Update:
    """The two guards come from graph/guards.py."""
    done = is_done(Scene(state, context))
    state = replace(state, progress=_counted(state, done), pressure=pressure(state, context.model))
    state, alarm = _move_on(state, context) if done else _stay(state, context, trouble)

    progress = state.progress.but(claim="")
    if state.plan.step and _is_out_of_steps(state, context.settings.max_steps):
        alarm = Alarm("steps", f"reached the limit of {progress.steps} steps (--max-steps)", "stop")
    if alarm and alarm.at_least in LADDER:
        progress = _escalated(progress, alarm, state.offered)
    elif state.plan.step and (alarm := alarm or crowding(state, context)):
        progress = progress.but(remedy=alarm.at_least)
    events = [Event(guard=alarm.guard, detail=alarm.detail)] if alarm else []
    return {"plan": state.plan, "progress": progress, "pressure": state.pressure, "events": events}


def _is_out_of_steps(state: State, most: int) -> bool:
    """A routine's calls do not count: they cannot loop, and half of them would leave a mess."""
    taken, plan = state.progress.steps, state.plan
    if taken < most or current(state).fixed:
        return False
    return taken - sum(step.fixed for step in plan.steps[: plan.position]) >= most


def _move_on(state: State, context: Context) -> tuple[State, Alarm | None]:
    """To the next step. A clause is left behind only when the ledger meets it."""
    step, plan = current(state), state.plan.advanced(len(state.ledger))
    if plan.step and plan.step.want == step.want:
        return replace(state, plan=plan), None
    if missing := shortfall(state, context, step.want):
        return state, Alarm("verifier", missing, "stop")
    progress = state.progress.but(alarms=0, setbacks=[], passed_over=[])
    return replace(state, plan=plan, progress=progress), None


def _stay(state: State, context: Context, trouble: Guard) -> tuple[State, Alarm | None]:
    scene = Scene(state, context)
    if reason := dead_end(scene):
        return state, Alarm("verifier", reason, "stop")
    if alarm := trouble(state, context):
        return state, alarm
    if plan := repair_plan(scene):  # a failing test is the job, and no setback
        progress = state.progress.but(failures=0, setbacks=state.progress.setbacks[:-1])
        return replace(state, plan=plan, progress=progress), None
    return state, None


def _counted(state: State, done: bool) -> Progress:
    progress = state.progress
    new = state.ledger[progress.verified :]
    failed = [f"{label(entry)}: {clip(entry.result, 200)}" for entry in new if not entry.ok]
    moved_on = done or any(entry.ok and entry.item for entry in new)
    return progress.but(
        steps=progress.steps + 1,
        verified=len(state.ledger),
        idle_turns=0 if new or done else progress.idle_turns + 1,
        failures=0 if moved_on else progress.failures + len(failed),
        setbacks=[*progress.setbacks, *failed][-KEPT_SETBACKS:],
        remedy="none",
    )


def _escalated(progress: Progress, alarm: Alarm, offered: list[str]) -> Progress:
    """Each alarm in a clause calls for a stronger remedy than the last."""
    rung = min(max(progress.alarms, LADDER.index(alarm.at_least)), len(LADDER) - 1)
    return progress.but(
        alarms=rung + 1,
        remedy=LADDER[rung],
        idle_turns=0,
        failures=0,
        passed_over=list(dict.fromkeys([*progress.passed_over, *offered])) if rung else [],
        setbacks=[*progress.setbacks, alarm.detail][-KEPT_SETBACKS:],
    )
