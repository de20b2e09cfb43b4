"""The wiring, the conditional edges, the guards and the list of tools."""

from onscope.graph.toolbox import TOOLS
from onscope.graph.wiring import build_graph

__all__ = ["TOOLS", "build_graph"]
