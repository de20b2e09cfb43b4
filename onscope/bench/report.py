"""The results as a table, as JSON and as a chart."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from onscope.bench.rows import Row
from onscope.bench.scores import Score, StepCost, scores, step_cost
from onscope.bench.store import Store
from onscope.tools.data.chart import NOT_INSTALLED, can_draw

TITLES = {"tuning": "Tuning tasks", "held_out": "Held-out tasks", "all": "All tasks"}
COLUMNS = [
    "Kind", "Agent", "Solved", "95% interval", "False done", "Files lost", "Timeouts",
    "Model calls", "Seconds per solved", "Uncached tokens per task",
]  # fmt: skip


class Report(BaseModel):
    setup: dict[str, Any]
    scores: list[Score]
    step_cost: StepCost | None  # onscope's own
    rows: list[Row]

    def as_json(self) -> str:
        return json.dumps(self.model_dump())

    def as_text(self) -> str:
        blocks = [f"Model: {self.setup.get('model')}"]
        for part in dict.fromkeys(score.part for score in self.scores):
            lines = [_cells(score) for score in self.scores if score.part == part]
            blocks.append(f"{TITLES[part]}\n\n{table(COLUMNS, lines)}")
        if cost := self.step_cost:
            blocks.append(
                f"Uncached prompt tokens per step of onscope's long tasks, beyond the new result: "
                f"{cost.mean:.0f} over {cost.steps} steps (first half {cost.first_half:.0f}, "
                f"second half {cost.second_half:.0f})"
            )
        return "\n\n".join(blocks)


def write_report(store: Store, rows: list[Row], notify: Callable[[str], None]) -> Report:
    own = [row for row in rows if row.agent == "onscope"]
    report = Report(setup=store.setup, scores=scores(rows), step_cost=step_cost(own), rows=rows)
    (store.folder / "results.md").write_text(report.as_text() + "\n", "utf-8")
    (store.folder / "results.json").write_text(report.as_json() + "\n", "utf-8")
    if can_draw():
        draw(report, store.folder / "results.png")
        notify(f"Wrote results.md, results.json and results.png in {store.folder}.")
    else:
        (store.folder / "results.png").unlink(missing_ok=True)  # it would show older results
        notify(f"Wrote results.md and results.json in {store.folder}. {NOT_INSTALLED}")
    return report


def table(columns: Sequence[str], lines: Sequence[Sequence[object]]) -> str:
    """Markdown that also lines up in a terminal."""
    cells = [list(map(str, line)) for line in (columns, *lines)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in cells)


def draw(report: Report, file: Path) -> None:
    from matplotlib.figure import Figure

    parts = [part for part in ("tuning", "held_out") if any(s.part == part for s in report.scores)]
    agents = list(dict.fromkeys(row.agent for row in report.rows))
    figure = Figure(figsize=(1 + 5 * len(parts), 4), layout="constrained")
    width, legend = 0.8 / len(agents), {}
    panels = figure.subplots(1, len(parts), sharey=True, squeeze=False)[0]
    for axes, part in zip(panels, parts, strict=True):
        shown = [score for score in report.scores if score.part == part]
        kinds = {score.kind: score.tasks for score in shown}
        for score in shown:
            number, share = agents.index(score.agent), score.solved / score.tasks
            place = list(kinds).index(score.kind) + (number - (len(agents) - 1) / 2) * width
            legend[score.agent] = axes.bar(place, share, width, color=f"C{number}")
            axes.vlines(place, *score.interval, color="0.25", linewidth=1)
        labels = [f"{kind.replace('_', ' ')}\nn={count}" for kind, count in kinds.items()]
        axes.set_xticks(range(len(kinds)), labels)
        axes.set(title=TITLES[part], ylim=(0, 1.02))
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=4, frameon=False)
    title = f"Tasks solved with {report.setup.get('model')}, and 95% intervals"
    figure.suptitle(title, parse_math=False)
    figure.savefig(file, dpi=130)


def _cells(score: Score) -> list[object]:
    return [
        score.kind,
        score.agent,
        f"{score.solved}/{score.tasks} ({score.solved / score.tasks:.0%})",
        f"{score.interval[0]:.0%}-{score.interval[1]:.0%}",
        score.false_done,
        score.files_lost,
        score.timeouts,
        score.model_calls,
        "-" if score.seconds_per_solved is None else score.seconds_per_solved,
        f"{score.uncached_tokens_per_task:.0f}",
    ]
