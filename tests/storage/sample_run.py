"""A small graph on the real state, for the storage tests. Run it to dump a sample database."""

import sqlite3
import tempfile
from contextlib import closing

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt

from onscope.checkpoints import open_saver
from onscope.state import Event, Goal, LedgerEntry, Report, Scope, State, Turn, Usage, digest

GOAL = "未使用ファイルを見つけて整理して"


def result_of(number: int) -> str:
    return "".join(f"ファイル {number} の {line} 行目\n" for line in range(40 * (number - 1) + 1))


def build(saver, steps=3, ask_at=None):
    def scoper(state: State):
        return {"goal": Goal(text=state.messages[-1].text), "report": None}

    def executor(state: State):
        number = len(state.ledger) + 1
        allowed = interrupt({"question": "よいですか"}) if number == ask_at else True
        result = result_of(number % 10)
        entry = LedgerEntry(
            id=number,
            tool="read_file",
            args={"path": f"資料/{number}.txt"},
            ok=allowed,
            result=result,
            result_hash=digest(result),
        )
        prompt = [{"role": "user", "content": state.goal.text}]
        usage = Usage(calls=1, prompt_tokens=100 * number)
        return {
            "ledger": [entry],
            "turns": [Turn(node="executor", prompt=prompt, reply="{}", usage=usage)],
        }

    def verifier(state: State):
        done = len(state.ledger)
        return {
            "pressure": done / 4,
            "scope": Scope(in_scope=[f"話題{done}"], relations=[("A", "B")]),
            "events": [Event(guard="reset", detail="窓が一杯")] if done == 2 else [],
        }

    def responder(state: State):
        return {"report": Report(status="done", answer="完了"), "messages": [AIMessage("完了")]}

    graph = StateGraph(State).add_sequence([scoper, executor, verifier]).add_node(responder)
    graph.add_edge(START, "scoper").add_edge("responder", END)
    graph.add_conditional_edges(
        "verifier", lambda state: "executor" if len(state.ledger) < steps else "responder"
    )
    return graph.compile(checkpointer=saver)


def on(thread: str):
    return {"configurable": {"thread_id": thread}, "recursion_limit": 10_000}


def run(saver, thread="t", goal=GOAL, **shape):
    request = {"messages": [HumanMessage(goal)]}
    return build(saver, **shape).invoke(request, on(thread), durability="sync")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with open_saver(f"{folder}/sample") as sample:
            run(sample, ask_at=3)
        with closing(sqlite3.connect(f"{folder}/sample")) as connection:
            print(*connection.iterdump(), sep="\n")
