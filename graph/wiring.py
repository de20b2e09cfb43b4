"""The whole agent on one screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from onscope import nodes
from onscope.context import Context
from onscope.graph import edges, guards
from onscope.state import State, Update


def build_graph(
    context_schema: type = Context, to_context: Callable[[Any], Context] = lambda given: given
) -> StateGraph[State, Any]:
    """A server passes settings as the runtime context; `to_context` makes a Context of them."""
    graph: StateGraph[State, Any] = StateGraph(State, context_schema)

    def add(name: str, node: Callable[[State, Context], Update]) -> None:
        def run(state: State, runtime: Runtime[Any]) -> Update:
            return node(state, to_context(runtime.context))

        graph.add_node(name, run)

    add("scoper", nodes.scoper)
    add("planner", nodes.planner)
    add("tool_router", nodes.tool_router)
    add("executor", nodes.executor)
    add("applier", nodes.applier)
    add("verifier", partial(nodes.verifier, trouble=guards.trouble, crowding=guards.crowding))
    add("compactor", nodes.compactor)
    add("reset", nodes.reset)
    add("responder", nodes.responder)

    branch = graph.add_conditional_edges
    graph.add_edge(START, "scoper")
    branch(
        "scoper", edges.after_scoper, {"a task": "planner", "talk or a scope command": "responder"}
    )
    branch(
        "planner", edges.after_planner, {"has steps": "tool_router", "needs no tool": "responder"}
    )
    graph.add_edge("tool_router", "executor")
    branch("executor", edges.after_call, {"a change is pending": "applier", "ran": "verifier"})
    branch("applier", edges.after_call, {"a change is pending": "applier", "ran": "verifier"})
    branch(
        "verifier",
        edges.after_verifier,
        {
            "next step": "tool_router",
            "failed or looping": "planner",
            "pressure": "compactor",
            "stuck or window full": "reset",
            "finished or out of tries": "responder",
        },
    )
    graph.add_edge("compactor", "tool_router")
    graph.add_edge("reset", "planner")
    branch(
        "responder",
        edges.after_responder,
        {"reported": END, "the results do not answer": "planner"},
    )
    return graph
