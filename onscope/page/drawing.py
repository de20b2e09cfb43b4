"""The geometry of the page's two pictures. Both follow the graph, so a fork's nodes show up."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from langgraph.graph import END, START, StateGraph

from onscope.page.trail import Trail, Visit

WIDTH = 1100
BOX_HEIGHT = 34
RISE = 17  # of an arc, for each node that it passes
CHART_LEFT, CHART_WIDTH, CHART_HEIGHT = 44, 1000, 130
GAUGED = ("verifier", "compactor", "reset")  # the nodes that measure the window


@dataclass(frozen=True)
class Box:
    name: str
    x: float
    width: float
    visits: int


@dataclass(frozen=True)
class Arc:
    ends: tuple[str, str]
    path: str
    label: str
    x: float
    y: float
    taken: int


@dataclass(frozen=True)
class Diagram:
    boxes: list[Box]
    arcs: list[Arc]
    top: float
    height: float


@dataclass(frozen=True)
class Bar:
    visit: Visit
    x: float
    width: float
    height: float


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    rules: list[tuple[str, float, float]]  # a name, a share of the window and its height


def diagram(graph: StateGraph[Any, Any], run: Trail) -> Diagram:
    """The nodes stand in a row. An edge that leads on arcs above, one that goes back below."""
    names = [START, *graph.nodes, END]
    path = [visit.node for visit in run.visits]
    # Each later goal of the thread starts again, after the one before it has ended.
    hops = [(a, END if b == START else b) for a, b in pairwise([*path, run.next])]
    taken, visits = Counter(hops), Counter(path)
    visits[END] = sum(target == END for _, target in hops)
    slot = WIDTH / len(names)
    boxes = [
        Box(name.strip("_"), (at + 0.5) * slot, slot * 0.84, visits[name])
        for at, name in enumerate(names)
    ]
    arcs = [
        _arc(ends, names.index(ends[0]), names.index(ends[1]), slot, label, taken[ends])
        for ends, label in _edges(graph).items()
    ]
    top, bottom = min(arc.y for arc in arcs) - 16, max(arc.y for arc in arcs) + 12
    return Diagram(boxes, sorted(arcs, key=lambda arc: arc.taken), top, bottom - top)


def _edges(graph: StateGraph[Any, Any]) -> dict[tuple[str, str], str]:
    labels = dict.fromkeys(sorted(graph.edges), "")
    for source, branches in graph.branches.items():
        for branch in branches.values():
            labels |= {(source, to): str(label) for label, to in (branch.ends or {}).items()}
    return labels


def _arc(ends: tuple[str, str], start: int, end: int, slot: float, label: str, taken: int) -> Arc:
    side, span = (-1 if end > start else 1), abs(end - start)
    inset = side * slot * (0.3 / span if span else -0.14)  # so that arcs nest and do not cross
    x1, x2 = (start + 0.5) * slot - inset, (end + 0.5) * slot + inset
    y, rise = side * BOX_HEIGHT / 2, side * RISE * (span + 1 if span > 1 else 1)
    pull = y + rise * 4 / 3  # such a curve gets three quarters of the way to its control points
    path = f"M{x1:.1f} {y} C{x1:.1f} {pull:.1f} {x2:.1f} {pull:.1f} {x2:.1f} {y}"
    return Arc(ends, path, label, (x1 + x2) / 2, y + rise + (11 if side > 0 else -4), taken)


def chart(run: Trail, thresholds: dict[str, float]) -> Chart:
    gauged = [visit for visit in run.visits if visit.node in GAUGED]
    scale = CHART_HEIGHT / max([1.0, *(visit.pressure for visit in gauged)])
    slot = min(40, CHART_WIDTH / max(len(gauged), 1))
    bars = [
        Bar(visit, CHART_LEFT + at * slot, slot * 0.8, visit.pressure * scale)
        for at, visit in enumerate(gauged)
    ]
    shares = {"": 0.0, **thresholds, "full": 1.0}
    return Chart(bars, [(name, share, share * scale) for name, share in shares.items()])
