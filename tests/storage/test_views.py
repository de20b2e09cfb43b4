"""The queries in docs/checkpoints.md, run as they are printed there."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from sample_run import GOAL, result_of, run

from onscope.checkpoints import open_saver
from onscope.checkpoints.views import VIEWS

PAGE = (Path(__file__).parents[2] / "docs" / "checkpoints.md").read_text(encoding="utf-8")
QUERIES = dict(re.findall(r"^-- (.+)\n([^;]+);", PAGE, re.MULTILINE))
(LEDGER_COMMAND,) = map(shlex.split, re.findall(r'^sqlite3 \S+ "[^"]+"', PAGE, re.MULTILINE))


def two_runs(saver):
    run(saver, "older", goal="other", steps=5)
    run(saver, "THREAD")


def test_the_documented_questions_get_their_answers(saver, sql):
    two_runs(saver)
    answers = {question: sql(query) for question, query in QUERIES.items()}
    [(scope,)] = answers.pop("What was the scope at step 7?")
    assert '"in_scope":["話題3"]' in scope
    assert answers == {
        "What has run here?": [("THREAD", "done", GOAL), ("older", "done", "other")],
        "What did the second call return?": [(result_of(2),)],
        "Why did it reset?": [(1, "窓が一杯")],
        "How full was the window, call by call?": [(1, 0.25), (2, 0.5), (3, 0.75)],
        "How large was each prompt?": [("executor", 100), ("executor", 200), ("executor", 300)],
    }
    ledger = [(n, tool, json.loads(args), ok) for n, tool, args, ok in sql(LEDGER_COMMAND[2])]
    assert ledger == [(n, "read_file", {"path": f"資料/{n}.txt"}, True) for n in (1, 2, 3)]


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="needs the sqlite3 program")
def test_the_sqlite3_program_lists_the_ledger_while_the_database_is_open(tmp_path):
    with open_saver(tmp_path / ".onscope" / "checkpoints.sqlite") as saver:
        two_runs(saver)
        printed = subprocess.check_output(LEDGER_COMMAND, cwd=tmp_path, encoding="utf-8")
    assert printed.splitlines() == [f'{n}|read_file|{{"path":"資料/{n}.txt"}}|1' for n in (1, 2, 3)]


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_has_the_documented_columns(saver, sql, view):
    run(saver)
    documented = re.search(rf"^\| `{view}` \|[^|]+\|(.+)\|$", PAGE, re.MULTILINE)[1]
    columns = ", ".join(["thread", *re.findall(r"`(\w+)`", documented)])
    assert sql(f"SELECT {columns} FROM {view}") == sql(f"SELECT * FROM {view}") != []


@pytest.mark.parametrize("goal", ["a\0b", "長い\0\n" * 200, r"a \u0000 b"])
def test_text_that_sql_cannot_hold_still_lists(saver, goal):
    run(saver, goal=goal)
    assert [thread.goal for thread in saver.threads()] == [goal.replace("\0", r"\u0000")]
