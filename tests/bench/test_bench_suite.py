"""Failures here quote no task, so that the held-out ones stay unread."""

import subprocess
import sys

import pytest

from onscope.bench import judge, suite
from onscope.bench.contestant import tools_for
from onscope.bench.rows import Attempt
from onscope.bench.runner import Caps

CASES = suite.select()


@pytest.mark.parametrize("number", range(len(CASES)))
def test_a_family_builds_is_seeded_and_fails_when_nothing_is_done(number):
    cases = [suite.Case(CASES[number].part, CASES[number].family, seed) for seed in range(5)]
    for case in cases:
        task, is_seeded = case.task(), case.fingerprint() == case.fingerprint()
        echo = Attempt(status="answered", answer=task.goal)
        fails = bool(judge.faults(case.family.kind, task, echo, task.files))
        has_tools = bool(tools_for(task))
        assert is_seeded and fails and has_tools
    variants = len({repr((t.goal, t.files, t.history)) for t in map(suite.Case.task, cases)})
    assert variants > 1


def test_a_third_is_held_out_and_every_kind_is_there():
    held_out, total = sum(case.part == "held_out" for case in CASES), len(CASES)
    kinds, names = {case.family.kind for case in CASES}, len({case.name for case in CASES})
    assert 36 <= total <= 3 * held_out
    assert (kinds, names) == (set(suite.KINDS), total)


def test_the_quick_subset_fits_in_15_minutes():
    quick = suite.select(quick=True)
    assert {case.part for case in quick} == {"tuning"}
    assert {case.family.kind for case in quick} == set(suite.KINDS)
    assert sum(map(Caps().seconds, quick)) <= 15 * 60


@pytest.mark.parametrize("arguments", [["--help"], ["bench", "--help"]])
def test_help_imports_no_graph_model_or_task(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "onscope", *arguments]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "onscope.cli" in ran.stderr
    for heavy in ("langgraph", "langchain", "openai", "xllamacpp", "onscope.llm", "onscope.bench"):
        assert heavy not in ran.stderr
