"""Bytes and time of the checkpoint store as a run gets long. No model is needed.

    uv run python benchmarks/checkpoint_growth.py

A tool step is six nodes on the real state. It adds a 300-byte result, a fact, and a prompt that
repeats the latest results. The yardstick is five empty nodes on LangGraph's stock SqliteSaver.
"""

import random
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph

from onscope.checkpoints import open_saver
from onscope.state import Call, Event, Fact, Goal, LedgerEntry, State, Summary, Turn, Usage, digest

GOAL = "Find the unused files in this project and tidy them up"
COMPACT_EVERY = 10


def _text(seed: int, lines: int) -> str:
    """Lines of 50 bytes that no other seed repeats."""
    rng = random.Random(seed)
    return "".join(rng.randbytes(25).hex()[:49] + "\n" for _ in range(lines))


RULES = _text(-1, 30) + GOAL


def choose(state: State) -> dict[str, Any]:
    number = len(state.ledger) + 1
    facts = "\n".join(fact.text for fact in state.summary.facts[-30:])
    recent = "\n".join(entry.result for entry in state.ledger[max(state.summary.covers - 5, 0) :])
    prompt = [
        {"role": "system", "content": RULES},
        {"role": "user", "content": f"{facts}\n\n{recent}\nStep {number}: which call?\n{GOAL}"},
    ]
    call = Call(tool="read_file", args={"path": f"src/module_{number}.py"})
    turn = Turn(node="choose", prompt=prompt, reply=call.model_dump_json(), usage=Usage(calls=1))
    return {"pending": [call], "turns": [turn]}


def execute(state: State) -> dict[str, Any]:
    number, call = len(state.ledger) + 1, state.pending[0]
    result = _text(number, 6)
    entry = LedgerEntry(
        id=number,
        tool=call.tool,
        args=call.args,
        ok=True,
        result=result,
        result_hash=digest(result),
    )
    return {"ledger": [entry], "pending": []}


def compact(state: State) -> dict[str, Any]:
    if len(state.ledger) % COMPACT_EVERY:
        return {}
    new = [Fact(entry=e.id, text=e.result[:49]) for e in state.ledger[state.summary.covers :]]
    summary = Summary(facts=state.summary.facts + new, covers=len(state.ledger))
    return {"summary": summary, "events": [Event(guard="pressure", detail="compacted")]}


NODES = {
    "planner": lambda state: {"plan": state.plan.but(position=len(state.ledger))},
    "tool_router": lambda state: {"offered": ["read_file", "grep_code", "file_search"]},
    "choose": choose,
    "executor": execute,
    "verifier": lambda state: {"pressure": len(state.ledger) % COMPACT_EVERY / COMPACT_EVERY},
    "compactor": compact,
}


class Counter(TypedDict):
    count: int


def _cycle(schema: Any, nodes: dict[str, Any], start: Any, saver: Any, steps: int) -> list[float]:
    """The seconds that each lap took."""
    marks = [time.perf_counter()]
    first, *_, last = nodes

    def again(state: Any) -> str:
        marks.append(time.perf_counter())
        return first if len(marks) <= steps else END

    graph = StateGraph(schema).add_sequence(list(nodes.items())).add_edge(START, first)
    graph.add_conditional_edges(last, again, [first, END])
    config = {"configurable": {"thread_id": "0" * 36}, "recursion_limit": 10 * steps}
    graph.compile(checkpointer=saver).invoke(start, config, durability="sync")
    return [after - before for before, after in pairwise(marks)]


def measure(file: Path, steps: int) -> tuple[int, list[float]]:
    """The size of the file, and the seconds of each step."""
    with open_saver(file) as saver:
        laps = _cycle(State, NODES, State(goal=Goal(text=GOAL)), saver, steps)
    return file.stat().st_size, laps


def measure_stock(file: Path, steps: int) -> list[float]:
    from langgraph.checkpoint.sqlite import SqliteSaver

    nodes = dict.fromkeys("abcde", lambda state: {"count": state["count"] + 1})
    with SqliteSaver.from_conn_string(str(file)) as saver:
        return _cycle(Counter, nodes, {"count": 0}, saver, steps)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        stock = median(measure_stock(Path(folder, "stock"), 300))
        print(f"stock saver, five empty nodes: {stock * 1000:.1f} ms a cycle (median)")
        for steps in (100, 1000):
            size, laps = measure(Path(folder, str(steps)), steps)
            early, late = median(laps[:100]), median(laps[-100:])
            print(
                f"{steps} steps: {size / 1e6:.2f} MB, {sum(laps):.2f} s; a step takes "
                f"{early * 1000:.1f} ms in the first hundred, {late * 1000:.1f} ms in the last "
                f"({late / stock:.1f} times the stock cycle)"
            )


if __name__ == "__main__":
    main()
