"""Shares the parsing of a large project, which takes most of the time, among processes.

`multiprocessing` would either fork a process that has threads, or run the caller's script again.
"""

import gc
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from onscope.tools.unused.facts import Facts
from onscope.tools.unused.reading import read_facts

MIN_FILES_PER_PROCESS = 1000  # fewer are read in about the time that a process takes to start
MAX_PROCESSES = 4


def read_all(root: Path, paths: list[str]) -> dict[str, Facts]:
    count = max(1, min(len(paths) // MIN_FILES_PER_PROCESS, os.cpu_count() or 1, MAX_PROCESSES))
    own, *shares = (paths[start::count] for start in range(count))
    with ThreadPoolExecutor() as waiters:
        others = waiters.map(lambda share: _read_in_worker(root, share), shares)
        facts = _read(root, own)
        for share in others:
            facts |= share
    return {path: facts.get(path) or read_facts(root, path) for path in paths}


def _read(root: Path, paths: list[str]) -> dict[str, Facts]:
    return {path: read_facts(root, path) for path in paths}


def _read_in_worker(root: Path, paths: list[str]) -> dict[str, Facts]:
    """Empty if the worker fails. The caller then reads those files itself."""
    # -I: the current folder may be the project, and none of its modules may be imported.
    command = [sys.executable, "-I", "-m", __name__]
    try:
        done = subprocess.run(
            command, input=pickle.dumps((root, paths)), capture_output=True, check=True
        )
        facts: dict[str, Facts] = pickle.loads(done.stdout)
    except (OSError, subprocess.CalledProcessError, pickle.UnpicklingError, EOFError):
        return {}
    return facts


if __name__ == "__main__":
    gc.disable()
    pickle.dump(_read(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
