"""Rows, added up."""

from math import sqrt

from pydantic import BaseModel

from onscope.bench.rows import Row
from onscope.bench.suite import KINDS, PARTS

Z_95 = 1.959964


class Score(BaseModel):
    agent: str
    part: str  # or "all"
    kind: str  # or "all"
    tasks: int
    solved: int
    interval: tuple[float, float]
    false_done: int
    files_lost: int
    timeouts: int
    model_calls: int
    seconds: float
    seconds_per_solved: float | None  # the time spent on failures counts too
    uncached_tokens_per_task: float


class StepCost(BaseModel):
    """Uncached prompt tokens per tool step of the long tasks, beyond the new result itself."""

    tasks: int
    steps: int
    mean: float
    first_half: float
    second_half: float


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    middle = hits + Z_95**2 / 2
    spread = Z_95 * sqrt(hits * (tries - hits) / tries + Z_95**2 / 4)
    low, high = ((middle + sign * spread) / (tries + Z_95**2) for sign in (-1, 1))
    return round(max(0.0, low), 4), round(min(1.0, high), 4)


def score(rows: list[Row], part: str = "all", kind: str = "all") -> Score:
    solved, seconds = sum(row.solved for row in rows), sum(row.seconds for row in rows)
    uncached = sum(row.usage.prompt_tokens - row.usage.cached_tokens for row in rows)
    return Score(
        agent=rows[0].agent,
        part=part,
        kind=kind,
        tasks=len(rows),
        solved=solved,
        interval=wilson(solved, len(rows)),
        false_done=sum(row.false_done for row in rows),
        files_lost=sum(len(row.files_lost) for row in rows),
        timeouts=sum(row.status == "timeout" for row in rows),
        model_calls=sum(row.usage.calls for row in rows),
        seconds=round(seconds, 1),
        seconds_per_solved=round(seconds / solved, 1) if solved else None,
        uncached_tokens_per_task=round(uncached / len(rows)),
    )


def scores(rows: list[Row]) -> list[Score]:
    parts = [part for part in PARTS if any(row.part == part for row in rows)]
    found = []
    for part in [*parts, "all"] if len(parts) > 1 else parts:
        for kind in (*KINDS, "all"):
            alike = [row for row in rows if part in (row.part, "all") and kind in (row.kind, "all")]
            for agent in dict.fromkeys(row.agent for row in alike):
                found.append(score([row for row in alike if row.agent == agent], part, kind))
    return found


def step_cost(rows: list[Row]) -> StepCost | None:
    """Calls before the first step count in the first half, and the answer's in the second."""
    long = [row for row in rows if row.kind == "long" and len(row.tool_calls) > 1]
    if not long:
        return None
    tokens, steps = [0, 0], [0, 0]
    for row in long:
        middle = len(row.tool_calls) // 2
        steps[0] += middle
        steps[1] += len(row.tool_calls) - middle
        for call in row.model_calls:
            fresh = call.usage.prompt_tokens - call.usage.cached_tokens - call.result_tokens
            tokens[call.step > middle] += max(0, fresh)
    return StepCost(
        tasks=len(long),
        steps=sum(steps),
        mean=round(sum(tokens) / sum(steps), 1),
        first_half=round(tokens[0] / steps[0], 1),
        second_half=round(tokens[1] / steps[1], 1),
    )
