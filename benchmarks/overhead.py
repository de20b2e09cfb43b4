"""What the agent costs beside the model: time per tool step, memory, and fresh prompt tokens.

    uv run python benchmarks/overhead.py            time and memory, with a scripted model
    uv run python benchmarks/overhead.py RESULTS    fresh tokens, from a folder of `onscope bench`

The yardstick is a cycle of five nodes that do nothing, on LangGraph's stock SQLite saver. One turn
of it stands for one tool step. Its state never grows, and like onscope it saves after each node.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple, TypedDict

from checkpoint_growth import JOBS, text
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph

from onscope.bench.report import table
from onscope.bench.scores import step_cost
from onscope.bench.store import Store
from onscope.bench.suite import PARTS

LENGTHS = (100, 1000)
NODES = ["plan", "route", "call", "apply", "verify"]


class Cycle(TypedDict):
    visits: int
    result: str


class Cost(NamedTuple):
    processor_ms: float  # per step
    clock_ms: float  # with the waits for the disk, and for other processes
    peak_mb: float


def bare_cycle(folder: Path, steps: int) -> None:
    graph, result, visits = StateGraph(Cycle), text(0), steps * len(NODES)
    for earlier, name in zip([START, *NODES], NODES, strict=False):
        graph.add_node(name, lambda state: {"visits": state["visits"] + 1, "result": result})
        graph.add_edge(earlier, name)
    graph.add_conditional_edges(NODES[-1], lambda s: END if s["visits"] == visits else NODES[0])
    config = {"configurable": {"thread_id": "bare"}, "recursion_limit": visits + 1}
    with SqliteSaver.from_conn_string(str(folder / "bare.sqlite")) as saver:
        graph.compile(saver).invoke({"visits": 0, "result": ""}, config, durability="sync")


def measure(job, steps: int) -> Cost:
    for module in ("onscope.llm.connect", "onscope.llm.embedded"):  # as a real run would load
        import_module(module)
    for length in (3, steps):  # the short run takes the imports off the clock
        with tempfile.TemporaryDirectory() as folder:
            processor, clock = time.process_time(), time.perf_counter()
            result = job(Path(folder), length)
            processor, clock = time.process_time() - processor, time.perf_counter() - clock
        assert result is None or sum(call.ok for call in result.ledger) >= length, result.answer
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak *= 1 if sys.platform == "darwin" else 1024
    return Cost(1000 * processor / steps, 1000 * clock / steps, peak / 1e6)


def time_and_memory() -> str:
    lines = []
    # Each run has a process of its own, so that its peak is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for steps in LENGTHS:
            costs = {job: pool.submit(measure, job, steps).result() for job in (bare_cycle, *JOBS)}
            bare = costs[bare_cycle]
            lines += [
                [
                    job.__name__,
                    steps,
                    f"{cost.processor_ms:.1f} ({cost.processor_ms / bare.processor_ms:.1f}x)",
                    f"{cost.clock_ms:.1f} ({cost.clock_ms / bare.clock_ms:.1f}x)",
                    f"{cost.peak_mb:.0f}",
                ]
                for job, cost in costs.items()
            ]
    return table(["Job", "Steps", "Processor ms per step", "Clock ms per step", "Peak MB"], lines)


def fresh_tokens(folder: Path) -> str:
    """Held-out tasks are given only as a sum."""
    rows = [row for row in Store(folder) if row.agent == "onscope"]
    groups = {row.name: [row] for row in rows if row.part == "tuning"}
    groups |= {f"all {part}": [row for row in rows if row.part == part] for part in PARTS}
    lines = [
        [name, cost.steps, cost.mean, cost.first_half, cost.second_half]
        for name, group in groups.items()
        if (cost := step_cost(group))
    ]
    if not lines:
        sys.exit(f"{folder} has no long task. Run: onscope bench --only long --out {folder}")
    return table(["Task", "Steps", "Fresh tokens per step", "First half", "Second half"], lines)


if __name__ == "__main__":
    print(fresh_tokens(Path(sys.argv[1])) if sys.argv[1:] else time_and_memory())
