"""How often the right tool is in the router's top 5, on BFCL with all its tools pooled.

    pip download --no-deps bfcl-eval
    python benchmarks/routing.py bfcl_eval-*.whl

The data and its labels are the Berkeley Function Calling Leaderboard's. None is copied here.
"""

import json
import sys
import zipfile
from typing import Any

from onscope.tools.tool import Tool
from onscope.tools.toolbox import Toolbox


def rows(wheel: zipfile.ZipFile, ending: str) -> list[dict[str, Any]]:
    name = next(name for name in wheel.namelist() if name.endswith(ending))
    return [json.loads(line) for line in wheel.read(name).splitlines() if line.strip()]


def main(path: str) -> None:
    wheel = zipfile.ZipFile(path)
    for name in ("multiple", "live_multiple"):
        cases = rows(wheel, f"data/BFCL_v4_{name}.json")
        answers = rows(wheel, f"possible_answer/BFCL_v4_{name}.json")
        right = {row["id"]: next(iter(row["ground_truth"][0])) for row in answers}
        pooled: dict[str, Tool] = {}
        for given in (function for case in cases for function in case["function"]):
            tool = Tool(given["name"], given["description"], given["parameters"], lambda *_: None)
            pooled.setdefault(tool.name, tool)
        toolbox, hits = Toolbox(pooled.values()), 0
        for case in cases:
            request = " ".join(m["content"] for m in case["question"][0] if m["role"] == "user")
            hits += right[case["id"]] in [tool.name for tool, _ in toolbox.ranked(request)[:5]]
        print(f"{name}: {hits} of {len(cases)} ({hits / len(cases):.1%}), {len(pooled)} tools")


if __name__ == "__main__":
    main(sys.argv[1])
