"""`onscope demo`: an ordinary run, in a workspace made for it."""

import shlex
import sys
import tempfile
from pathlib import Path

from onscope.cli.parser import Options, settings_in, thread_in
from onscope.cli.running import print_result, watched_agent
from onscope.cli.text import plain
from onscope.demo import LONG_GOAL, TIDY_GOAL, lay_out_project, lay_out_stations

SMALL_WINDOW = 2048


def demo(options: Options) -> int:
    folder = options.workspace = _empty_folder(options.workspace)
    if options.long:
        lay_out_stations(folder)
        goal, defaults = LONG_GOAL, {"context_window": SMALL_WINDOW, "check": []}
    else:
        lay_out_project(folder)
        goal, defaults = TIDY_GOAL, {"check": [shlex.join([sys.executable, "-m", "unittest"])]}
    print(plain(f"Workspace: {folder}\nGoal: {goal}"), file=sys.stderr)
    with watched_agent(defaults | settings_in(options)) as agent:
        result = agent.run(goal, thread=thread_in(options))
    return print_result(result, options)


def _empty_folder(given: str | None) -> Path:
    """The demo never works among the user's own files."""
    if given:
        Path(given).mkdir(parents=True, exist_ok=True)
        if not any(Path(given).iterdir()):
            return Path(given).resolve()
    return Path(tempfile.mkdtemp(prefix="onscope-demo-", dir=given)).resolve()
