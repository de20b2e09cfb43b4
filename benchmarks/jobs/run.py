"""Runs a set of tasks on a real model in a 2,048-token window, and judges each by code.

    python benchmarks/jobs/run.py SET RESULTS.jsonl [FAMILY_OR_NUMBER ...]

The model is the embedded one, or the server in ONSCOPE_BASE_URL. A task that is already in the
results is skipped. File changes are approved; a command never is, so nothing that the model wrote
is ever run.
"""

import json
import sys
import tempfile
import time
from collections import Counter
from importlib import import_module
from pathlib import Path
from typing import Any

from task import Task

from onscope import Agent
from onscope.context import open_model
from onscope.graph import TOOLS
from onscope.llm import Model
from onscope.settings import load_settings
from onscope.tools.toolbox import Toolbox

UNDOABLE = {tool.name for tool in Toolbox(TOOLS) if tool.undoable}


def attempt(task: Task, model: Model) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, text in task.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        started = time.monotonic()
        agent = Agent(model=model, workspace=folder, approve=lambda asked: asked.tool in UNDOABLE)
        result = agent.run(task.goal)
        files = {
            file.relative_to(folder).as_posix(): file.read_text("utf-8", "replace")
            for file in folder.rglob("*")
            if file.is_file() and ".onscope" not in file.parts
        }
    return {
        "family": task.family,
        "goal": task.goal,
        "faults": task.faults(result.status, result.answer, files),
        "status": result.status,
        "answer": result.answer,
        "calls": [[call.tool, call.args, call.ok] for call in result.ledger],
        "model_calls": result.usage.calls,
        "seconds": round(time.monotonic() - started, 1),
    }


def main(name: str, results: str, *only: str) -> None:
    file = Path(results)
    rows = [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []
    with open_model(load_settings({"context_window": 2048}, print), print) as model:
        for number, task in enumerate(import_module(name).TASKS):
            chosen = not only or task.family in only or str(number) in only
            if chosen and all(row["number"] != number for row in rows):
                rows.append({"number": number, **attempt(task, model)})
                with file.open("a") as out:
                    print(json.dumps(rows[-1], ensure_ascii=False), file=out)
    solved = Counter(row["family"] for row in rows if not row["faults"])
    for family, count in Counter(row["family"] for row in rows).items():
        print(f"{family:20} {solved[family]} of {count}")
    false_done = sum(bool(row["faults"]) and row["status"] == "done" for row in rows)
    print(f"solved {solved.total()} of {len(rows)}; done on a failed task: {false_done}")


if __name__ == "__main__":
    main(*sys.argv[1:])
