"""What a request for a chart says: of which table, of what kind, and to which file."""

import re
from itertools import count

from onscope.planning.on_request.tables import best_file
from onscope.scope.vocabulary import CHART
from onscope.state import Goal, Want
from onscope.tools.data.chart import FORMATS
from onscope.tools.data.table import is_table
from onscope.tools.workspace import Workspace, is_pattern

KINDS = {
    "pie": r"\bpie\b|円グラフ",
    "scatter": r"\bscatter|散布図",
    "line": r"\bline\b|\btrend\b|\bover time\b|折れ線|推移",
}


def asks_for_a_chart(want: Want) -> bool:
    """ "Write plot.py, which draws a chart" asks for a program."""
    only_fitting_files = all(is_table(path) or _is_image(path) for path in _paths(want))
    takes_files_away = want.action in ("trash", "move", "copy", "cut")
    return bool(CHART.search(want.clause)) and only_fitting_files and not takes_files_away


def only_names_the_image(goal: Goal, index: int) -> bool:
    """As "and save it as a.png" does, after a clause that asks for a chart."""
    if not 0 < index < len(goal.wants) or not asks_for_a_chart(goal.wants[index - 1]):
        return False
    want = goal.wants[index]
    return bool(_images(want)) and not want.topic and want.action in ("create", "add", "rewrite")


def named_image(goal: Goal, index: int) -> str:
    images = _images(goal.wants[index])
    if not images and only_names_the_image(goal, index + 1):
        images = _images(goal.wants[index + 1])
    return next(iter(images), "")


def chart_arguments(goal: Goal, index: int, workspace: Workspace) -> dict[str, str]:
    """Empty when no table can be told."""
    want = goal.wants[index]
    named = (p for each in goal.wants[index::-1] for p in _paths(each) if is_table(p))
    if not (path := next(named, "") or best_file(want.clause, workspace)):
        return {}
    names = (f"chart{f'-{number}' * (number > 1)}.png" for number in count(1))
    to = named_image(goal, index) or next(n for n in names if not (workspace.root / n).exists())
    kind = next(
        (kind for kind, words in KINDS.items() if re.search(words, want.clause, re.I)), "bar"
    )
    return {"path": path, "to": to, "kind": kind}


def _paths(want: Want) -> list[str]:
    return [path for path in [*want.sources, *want.targets] if not is_pattern(path)]


def _images(want: Want) -> list[str]:
    return [path for path in _paths(want) if _is_image(path)]


def _is_image(path: str) -> bool:
    return path.lower().endswith(FORMATS)
