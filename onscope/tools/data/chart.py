"""Draws the result of a query. Like every file tool, it only proposes the file."""

import io
import threading
import warnings
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from onscope.errors import ToolError
from onscope.tools.changes import Change
from onscope.tools.data.query import as_text, shown
from onscope.tools.data.sql import MOST_ROWS, Rows, select
from onscope.tools.roles import ChartFile, ChartKind, Sql, TableFile
from onscope.tools.tool import Output, tool
from onscope.tools.workspace import Workspace
from onscope.words import clip

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
MOST_POINTS = {"bar": 200, "pie": 30, "line": MOST_ROWS, "scatter": MOST_ROWS}
MOST_LABELS = 40
NOT_INSTALLED = 'Charts need an extra: uv run --extra charts ..., or pip install ".[charts]"'
_drawing = threading.Lock()  # matplotlib's settings belong to the whole process


@tool(group="data", does=["chart"], keywords="plot chart graph draw グラフ 可視化")
def visualize(
    workspace: Workspace, path: TableFile, sql: Sql, to: ChartFile, kind: ChartKind = "bar"
) -> Output:
    """Draw a chart of a SELECT that gives a label column and then a number column."""
    target = workspace.locate(to)
    if not to.lower().endswith(FORMATS) or target.is_dir():
        raise ToolError(f"Give a file that ends in {', '.join(FORMATS)}.")
    if not can_draw():
        raise ToolError(NOT_INSTALLED)
    result = select(workspace, path, sql)
    _check_shape(result, kind)
    image = _image(result, kind, PurePosixPath(to).suffix[1:].lower())
    change = Change("created", workspace.relative(target), data=image)
    change = replace(change, action="edited") if target.exists() else change
    return Output(f"{to} is a {kind} chart of:\n{as_text(result)}", changes=[change])


def can_draw() -> bool:
    return bool(find_spec("matplotlib") and find_spec("matplotlib_fontja"))


def _check_shape(result: Rows, kind: str) -> None:
    values = [cell for row in result.rows for cell in row[1:] if cell is not None]
    if not result.rows:
        raise ToolError("No row matches, so there is nothing to draw.")
    if not values or any(isinstance(value, str) for value in values):
        raise ToolError("Select a label and a number: SELECT a, SUM(b) FROM t GROUP BY a.")
    if len(result.rows) > MOST_POINTS[kind]:
        raise ToolError(f"A {kind} chart holds {MOST_POINTS[kind]} rows. Use GROUP BY or LIMIT.")
    if kind != "scatter" and len({row[0] for row in result.rows}) < len(result.rows):
        raise ToolError(f"A label comes twice. Use SUM and GROUP BY {result.names[0]}.")
    if kind == "pie" and (len(result.names) > 2 or min(map(float, values)) < 0):
        raise ToolError("A pie shows one column with no negative number. Use a bar chart.")


def _image(result: Rows, kind: str, file_format: str) -> bytes:
    from matplotlib import font_manager, rc_context
    from matplotlib.figure import Figure

    # The package is there for its font. Importing it would change the user's own charts.
    package = find_spec("matplotlib_fontja")
    font = next(Path(str(package and package.origin)).parent.glob("fonts/*.ttf"))
    image = io.BytesIO()
    with _drawing, warnings.catch_warnings(action="ignore"):
        family = font_manager.FontProperties(fname=font).get_name()
        if family not in font_manager.get_font_names():
            font_manager.fontManager.addfont(font)
        with rc_context({"font.family": ["DejaVu Sans", family], "text.parse_math": False}):
            figure = Figure(figsize=(8, 4.5), dpi=150, layout="constrained")
            _draw(figure.subplots(), result, kind)
            figure.savefig(image, format=file_format)
    return image.getvalue()


def _draw(axes: "Axes", result: Rows, kind: str) -> None:
    firsts, *columns = zip(*result.rows, strict=True)
    labels = [clip(shown(cell), 30) for cell in firsts]
    series = [[float("nan" if cell is None else cell) for cell in column] for column in columns]
    if kind == "pie":
        axes.pie([cell or 0 for cell in columns[0]], labels=labels, autopct="%1.0f%%")
        axes.set_title(result.names[1])
        return
    is_a_scale = kind != "bar" and all(isinstance(cell, int | float) for cell in firsts)
    slots = {label: at for at, label in enumerate(dict.fromkeys(firsts))}
    places = list(firsts) if is_a_scale else [slots[cell] for cell in firsts]
    for at, (name, values) in enumerate(zip(result.names[1:], series, strict=True)):
        if kind == "bar":
            width = 0.8 / len(series)
            shifted = [place - 0.4 + width * (at + 0.5) for place in places]
            axes.bar(shifted, values, width, label=name)
        else:
            axes.plot(places, values, "o" if kind == "scatter" else ".-", label=name)
    if not is_a_scale:
        ticks = list(dict(zip(places, labels, strict=True)).items())
        ticks = ticks[:: len(ticks) // MOST_LABELS + 1]
        is_crowded = sum(len(label.encode()) + 2 for _, label in ticks) > 90
        tilt = {"rotation": 45, "ha": "right"} if is_crowded else {}
        axes.set_xticks([at for at, _ in ticks], [label for _, label in ticks], minor=False, **tilt)
    axes.ticklabel_format(axis="y", style="plain", useOffset=False)
    axes.set_xlabel(result.names[0])
    if len(series) > 1:
        axes.legend()
    else:
        axes.set_ylabel(result.names[1])
