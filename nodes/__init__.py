"""A file per node. Each is a function of the state and the context that returns an update.

Three files are no nodes, but hold a node's prompt: `calling` is the executor's, and `answering` and
`talking` are the responder's.
"""

from onscope.nodes.applier import applier
from onscope.nodes.compactor import compactor
from onscope.nodes.executor import executor
from onscope.nodes.planner import planner
from onscope.nodes.reset import reset
from onscope.nodes.responder import responder
from onscope.nodes.scoper import scoper
from onscope.nodes.tool_router import tool_router
from onscope.nodes.verifier import verifier

__all__ = [
    "applier",
    "compactor",
    "executor",
    "planner",
    "reset",
    "responder",
    "scoper",
    "tool_router",
    "verifier",
]
