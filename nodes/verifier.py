"""Decides, from the ledger alone, whether the step is done and what the run needs next."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from onscope.context import Context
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


AlarmCheck = Callable[[State, Context], Alarm | None]
PressureCheck = Callable[[State, Context], Alarm | None]


def verifier(
    state: State, context: Context, *, alarms: AlarmCheck, relief: PressureCheck
) -> Update:
    done = is_done(Scene(state, context))
    state = replace(state, progress=_counted(state, done), pressure=pressure(state, context.model))
    scene = Scene(state, context)
    plan, progress, alarm = state.plan, state.progress, None

    if done:
        plan = plan.advanced(len(state.ledger))
        if (
            plan.step is None
            or plan.step.want != scene.step.want
            or (plan.step.gate > scene.step.gate and not scene.is_repair)
        ):
            if missing := shortfall(state, context, scene.step.want):
                plan, alarm = state.plan, Alarm("verifier", missing, "stop")
            else:
                progress = progress.but(alarms=0, setbacks=[], passed_over=[])
    elif reason := dead_end(scene):
        alarm = Alarm("verifier", reason, "stop")
    elif not (alarm := alarms(state, context)) and (repair := repair_plan(scene)):
        plan, progress = repair, progress.but(failures=0, setbacks=progress.setbacks[:-1])

    if plan.step and progress.steps >= context.settings.max_steps:
        alarm = Alarm("steps", f"reached the limit of {progress.steps} steps (--max-steps)", "stop")
    if alarm:
        progress = _escalated(progress, alarm, state.offered)
    elif plan.step and (alarm := relief(state, context)):
        progress = progress.but(remedy=alarm.at_least)
    return {
        "plan": plan,
        "progress": progress.but(claim=""),
        "pressure": state.pressure,
        "events": [Event(guard=alarm.guard, detail=alarm.detail)] if alarm else [],
    }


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
