"""Whether a real model fixes a one-line bug, given a failing test. The tests run in bubblewrap.

python benchmarks/fix_tests.py
"""

import shlex
import sys
import tempfile
from pathlib import Path

from onscope import Agent
from onscope.context import open_model
from onscope.graph import TOOLS
from onscope.settings import load_settings
from onscope.tools.toolbox import Toolbox

BUGS = [
    ("def add(a, b):\n    return a - b\n", "add(2, 3), 5"),
    ("def is_even(n):\n    return n % 2 == 1\n", "is_even(4), True"),
    ("def largest(values):\n    return min(values)\n", "largest([1, 9, 4]), 9"),
    (
        "def greet(name):\n    text = 'Hello, ' + nmae\n    return text\n",
        "greet('Bo'), 'Hello, Bo'",
    ),
    ("def last(items):\n    return items[len(items)]\n", "last([1, 2]), 2"),
]
TEST = """import unittest

from shop import {name}


class Test(unittest.TestCase):
    def test_{name}(self):
        self.assertEqual({case})
"""
SANDBOX = ["bwrap", "--ro-bind", "/", "/", "--dev", "/dev", "--unshare-all", "--die-with-parent"]


def main() -> None:
    tools = [tool for tool in Toolbox(TOOLS) if tool.undoable or "read" in tool.does]
    check = shlex.join([*SANDBOX, sys.executable, "-m", "unittest"])
    with open_model(load_settings({"context_window": 2048}, print), print) as model:
        for source, case in BUGS:
            name = case.partition("(")[0]
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "shop.py").write_text(source)
                Path(folder, "test_shop.py").write_text(TEST.format(name=name, case=case))
                agent = Agent(
                    tools, model=model, workspace=folder, check=check, repair_tries=2, max_steps=10
                )
                result = agent.run("Fix the failing test")
            edits = [
                call.args
                for call in result.ledger
                if "path" in call.args and call.args.keys() - {"path"}
            ]
            print(name, result.status, result.usage.calls, edits, flush=True)


if __name__ == "__main__":
    main()
