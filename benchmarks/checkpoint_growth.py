"""Bytes and time of the real graph as a run gets long. A scripted model stands in for a real one.

    uv run python benchmarks/checkpoint_growth.py

Each tool step has a 300-byte result that no other step repeats.
"""

import itertools
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from onscope import Agent, Result, tool
from onscope.state import Call
from onscope.testing import Asked, ScriptedModel, call, plan

Job = Callable[[Path, int], Result]


def text(seed: int) -> str:
    rng = random.Random(seed)
    return "".join(rng.randbytes(25).hex()[:49] + "\n" for _ in range(6))


def model_picks_each_call(folder: Path, steps: int) -> Result:
    """Every step also stores a prompt, which repeats the latest results."""
    numbers = itertools.count(1)

    @tool(read_only=True)
    def fetch_page(number: int) -> str:
        """Fetch one page of the archive."""
        return text(number)

    def next_call(_: Asked) -> Call:
        number = next(numbers)
        return call("fetch_page", number=number) if number <= steps else call("step_done")

    model = ScriptedModel(plan("fetch_page"), next_call)
    agent = Agent([fetch_page], model=model, workspace=folder, max_steps=2 * steps)
    return agent.run("Keep fetching pages until the archive ends")


def code_reads_each_file(folder: Path, steps: int) -> Result:
    (folder / "notes").mkdir()
    for number in range(steps):
        (folder / "notes" / f"{number:04}.txt").write_text(text(number))
    agent = Agent(model=ScriptedModel(), workspace=folder, max_steps=2 * steps)
    return agent.run("Read every file in notes/")


JOBS: list[Job] = [model_picks_each_call, code_reads_each_file]


def measure(job: Job, steps: int) -> tuple[int, float]:
    """The size of the database, and the seconds of processor time."""
    with tempfile.TemporaryDirectory() as folder:
        started = time.process_time()
        result = job(Path(folder), steps)
        seconds = time.process_time() - started
        assert sum(entry.ok for entry in result.ledger) >= steps, result.answer
        return Path(folder, ".onscope", "checkpoints.sqlite").stat().st_size, seconds


def main() -> None:
    for job in JOBS:
        measure(job, 3)  # so that no import is timed
        short, long = measure(job, 100), measure(job, 1000)
        print(
            f"{job.__name__}: 100 steps {short[0] / 1e6:.2f} MB, {short[1]:.1f} s; "
            f"1,000 steps {long[0] / 1e6:.2f} MB, {long[1]:.1f} s; "
            f"{long[0] / short[0]:.1f} times the bytes, {long[1] / short[1]:.1f} times the time",
            flush=True,
        )


if __name__ == "__main__":
    main()
