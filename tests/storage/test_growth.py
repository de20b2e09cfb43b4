"""Growth is linear. Time is left to benchmarks/checkpoint_growth.py; this counts bytes and work."""

import runpy
from pathlib import Path

from sample_run import run

from onscope.checkpoints import blobs
from onscope.state import LedgerEntry

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "checkpoint_growth.py"


def test_each_further_step_of_the_real_graph_takes_under_20_kilobytes():
    benchmark = runpy.run_path(str(BENCHMARK))
    job = benchmark["model_picks_each_call"]
    short, long = (benchmark["measure"](job, steps)[0] for steps in (20, 100))
    assert (long - short) / 80 < 20_000
    assert long < 5 * short


def test_old_entries_are_not_encoded_again(saver, monkeypatch):
    encoded, encode = [], blobs.encode
    monkeypatch.setattr(blobs, "encode", lambda value: encoded.append(value) or encode(value))
    run(saver, steps=20)
    entries = [value.id for value in encoded if isinstance(value, LedgerEntry)]
    assert sorted(entries) == sorted([*range(1, 21)] * 2)  # as a node's write, and in the state


def test_a_resumed_run_and_a_repeated_result_store_nothing_twice(saver, sql):
    run(saver, steps=12)  # results repeat after ten
    run(saver, steps=13)
    values = [value for (value,) in sql("SELECT value FROM blobs")]
    assert sum('"LedgerEntry"' in value for value in values) == 13
    assert sum("ファイル 2 の 20 行目" in value for value in values) == 1


def test_prompts_that_mostly_agree_share_most_of_their_bytes():
    lines = [f"result line {number} of some file\n" for number in range(500)]
    writer = blobs.Writer()
    for turn in range(100):  # a window that slides, so nothing stays at the same offset
        writer.add(f"Step {turn}\n" + "".join(lines[turn : turn + 400]))
    assert sum(map(len, writer.rows.values())) < 0.2 * 100 * len("".join(lines[:400]))
