"""A thread as one HTML file that needs no script, server or network."""

import json
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from onscope.checkpoints import Saver
from onscope.graph import build_graph
from onscope.page.drawing import chart, diagram
from onscope.page.trail import trail
from onscope.result import Result
from onscope.settings import Settings

__all__ = ["render_page"]


def render_page(saver: Saver, result: Result, settings: Settings) -> str:
    graph = build_graph()
    run = trail(graph.compile(saver), result.thread)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["json"] = lambda value: json.dumps(value, ensure_ascii=False, default=str)
    return environment.get_template("run.html").render(
        result=result,
        run=run,
        diagram=diagram(graph, run),
        chart=chart(run, {"compact": settings.compact_at, "reset": settings.reset_at}),
    )
