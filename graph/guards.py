"""The loop and pressure guards. Each is a pure function of the state; add your own to GUARDS."""

import re

from onscope.context import Context
from onscope.evidence.steps import current, in_clause, in_step, since_last_change
from onscope.nodes.verifier import Alarm, Guard
from onscope.prompt.render import label
from onscope.state import LedgerEntry, State

LONGEST_CYCLE = 5
SAME_ERRORS = 3
STALE_RESULTS = 3
FAILURES = 2


def same_call(state: State, context: Context) -> Alarm | None:
    """The same call gave the same result, and no file has changed in between."""
    calls = _watched(since_last_change(in_step(state)), context)
    if calls and _essence(calls[-1]) in map(_essence, calls[:-1]):
        return Alarm("loop", f"{label(calls[-1])} was called again for the same result")
    return None


def cycle(state: State, context: Context) -> Alarm | None:
    """A run of calls came round twice, as when one edit keeps undoing another."""
    calls = [_essence(entry) for entry in _watched(in_clause(state)[-2 * LONGEST_CYCLE :], context)]
    for length in range(2, LONGEST_CYCLE + 1):
        if len(calls) >= 2 * length and calls[-length:] == calls[-2 * length : -length]:
            return Alarm("loop", f"the last {length} calls came round twice")
    return None


def same_error(state: State, _: Context) -> Alarm | None:
    failed = [entry for entry in in_clause(state) if not entry.ok]
    errors = {re.sub(r"\d+\.\d+ ?s", "", entry.result) for entry in failed[-SAME_ERRORS:]}
    if len(failed) >= SAME_ERRORS and len(errors) == 1 and not state.ledger[-1].ok:
        return Alarm("loop", f"the same error came {SAME_ERRORS} times")
    return None


def no_news(state: State, context: Context) -> Alarm | None:
    """Different calls that keep bringing results it already has."""
    calls = [e for e in _watched(since_last_change(in_step(state)), context) if e.ok]
    known = {entry.result_hash for entry in calls[:-STALE_RESULTS]}
    if (
        current(state).repeat != "each"
        and known
        and all(e.result_hash in known for e in calls[-STALE_RESULTS:])
    ):
        return Alarm("loop", f"the last {STALE_RESULTS} calls brought nothing new")
    return None


def idle(state: State, context: Context) -> Alarm | None:
    """The model is talking to itself. Only a clean context gets it out."""
    turns = state.progress.idle_turns
    if turns >= context.settings.idle_turns:
        return Alarm("idle", f"{turns} model turns in a row ran no tool", at_least="reset")
    return None


def failing(state: State, _: Context) -> Alarm | None:
    progress, step = state.progress, current(state)
    if not step.tool:
        return Alarm("plan", "the model chose no tool that can do it", at_least="replan")
    if progress.claim in ("cannot", "replan"):
        return Alarm("plan", "the planned step cannot be carried out", at_least="replan")
    if progress.failures >= FAILURES * (2 if step.repeat == "until" else 1) and not step.gate:
        return Alarm("plan", f"the step failed {progress.failures} times", at_least="replan")
    return None


LOOP_GUARDS: list[Guard] = [same_call, cycle, same_error, no_news]
GUARDS: list[Guard] = [*LOOP_GUARDS, idle, failing]


def trouble(state: State, context: Context) -> Alarm | None:
    """The first alarm. A loop is told by its newest call, so with no new call there is none."""
    for guard in GUARDS:
        is_off = getattr(guard, "__name__", "") in context.settings.guards_off
        is_moot = guard in LOOP_GUARDS and state.progress.idle_turns
        if not (is_off or is_moot) and (alarm := guard(state, context)):
            return alarm
    return None


def crowding(state: State, context: Context) -> Alarm | None:
    """Compact first. Reset when the window is nearly full again straight after."""
    settings, progress = context.settings, state.progress
    if state.summary.covers >= len(state.ledger):
        return None  # there is nothing left to drop
    detail = f"the context would fill {state.pressure:.0%} of the window"
    no_relief = not settings.guards("compact") or progress.compacted_at == progress.steps - 1
    if settings.guards("reset") and state.pressure > settings.reset_at and no_relief:
        return Alarm("reset", detail, at_least="reset")
    if settings.guards("compact") and state.pressure > settings.compact_at:
        return Alarm("compact", detail, at_least="compact")
    return None


def _watched(entries: list[LedgerEntry], context: Context) -> list[LedgerEntry]:
    return [e for e in entries if not ((tool := context.tool(e.tool)) and tool.polled)]


def _essence(entry: LedgerEntry) -> tuple[object, ...]:
    return entry.tool, entry.args, entry.result_hash
