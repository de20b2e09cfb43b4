"""Databases that are old, new, damaged or somebody else's."""

import shutil
import sqlite3
import subprocess
import sys
import tempfile
import traceback
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from langgraph.types import Command
from sample_run import GOAL, build, on, result_of, run
from sqlalchemy import NullPool, create_engine, make_url

from onscope.checkpoints import migrate, open_saver
from onscope.checkpoints.tables import FORMAT, schema
from onscope.errors import OnscopeError


def refusal(db) -> str:
    """The one-line error, having checked that a file was left as it was."""
    file = Path(db)
    before = file.read_bytes() if file.is_file() else None
    with pytest.raises(OnscopeError) as raised, open_saver(db):
        pass
    assert (file.read_bytes() if file.is_file() else None) == before
    assert "\n" not in str(raised.value)
    return "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_database_of_each_format_opens_and_resumes(tmp_path, version):
    dump = Path(__file__).parent / "formats" / f"{version}.sql"
    with closing(sqlite3.connect(tmp_path / "old")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    with open_saver(tmp_path / "old") as saver:
        assert [(t.goal, t.status) for t in saver.threads()] == [(GOAL, "waiting")]
        final = build(saver, ask_at=3).invoke(Command(resume=True), on("t"))
    assert [entry.result for entry in final["ledger"]] == [result_of(n) for n in (1, 2, 3)]
    with create_engine(f"sqlite:///{tmp_path}/old", poolclass=NullPool).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema) == []


def test_the_newest_revision_is_the_format():
    assert ScriptDirectory(migrate.MIGRATIONS).get_current_head() == str(FORMAT)


def test_an_upgrade_happens_whole_or_not_at_all(db, sql, tmp_path, monkeypatch):
    with open_saver(db) as saver:
        run(saver)
    folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(migrate, "MIGRATIONS", folder)
    monkeypatch.setattr(migrate, "FORMAT", FORMAT + 1)
    revision = (
        f"from alembic import op\nrevision, down_revision = '{FORMAT + 1}', '{FORMAT}'\n"
        "def upgrade():\n    op.execute('ALTER TABLE blobs ADD COLUMN note TEXT')\n"
    )
    (folder / "versions" / "next.py").write_text(revision + "    op.execute('nonsense')\n")
    assert "nonsense" in refusal(db)
    assert sql("SELECT status FROM threads") == [("done",)]
    (folder / "versions" / "next.py").write_text(revision)
    with open_saver(db) as saver:
        assert saver.threads()[0].goal == GOAL
    assert sql("SELECT DISTINCT note, version_num FROM blobs, onscope_format") == [
        (None, str(FORMAT + 1))
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("UPDATE onscope_format SET version_num = '99'", "format 99, newer"),
        ("UPDATE onscope_format SET version_num = 'x'", "damaged"),
        ("DELETE FROM onscope_format", "damaged"),
        ("DROP VIEW threads", "damaged"),
    ],
)
def test_a_newer_or_altered_database_is_refused(db, sql, change, message):
    with open_saver(db):
        pass
    sql(change)
    assert message in refusal(db)


def test_another_programs_database_is_refused(db, sql):
    sql("CREATE TABLE checkpoints (thread_id TEXT)")
    assert "another program" in refusal(db)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"notes, not a database\n" * 20,
        lambda data: data[: len(data) // 2],
        lambda data: data[:-8192] + b"\xff" * 8192,
    ],
)
def test_a_corrupt_file_is_refused(tmp_path, damage):
    file = tmp_path / "db"
    with open_saver(file) as saver:
        run(saver)
    file.write_bytes(damage(file.read_bytes()))
    assert "damaged or not a database" in refusal(file)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("change", ["DELETE FROM blobs", "UPDATE blobs SET value = '{'"])
def test_a_damaged_value_is_an_error_rather_than_an_empty_state(saver, sql, change):
    run(saver)
    sql(change)
    with pytest.raises(OnscopeError, match="damaged"):
        saver.get_tuple(on("t"))


OPEN_WITHOUT_RIGHTS = """
import os, sys
from onscope.checkpoints import open_saver
from onscope.errors import OnscopeError
with open_saver(sys.argv[1]):
    assert "alembic" not in sys.modules
os.chmod(sys.argv[1], 0o444)
before = open(sys.argv[1], "rb").read()
if os.geteuid() == 0:  # root may write to anything
    os.setuid(65534)
try:
    with open_saver(sys.argv[1]):
        pass
except OnscopeError as error:
    print(error)
assert open(sys.argv[1], "rb").read() == before
"""


def test_a_read_only_file_is_refused_and_opening_needs_no_alembic():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        command = [sys.executable, "-c", OPEN_WITHOUT_RIGHTS, f"{folder}/db"]
        assert "read-only" in subprocess.check_output(command, text=True)
        assert [file.name for file in Path(folder).iterdir()] == ["db"]


def test_a_full_disk_stops_the_run_and_loses_nothing(tmp_path):
    with open_saver(tmp_path / "db") as saver:
        run(saver, ask_at=2)
        with saver._database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")  # no larger than it is now
        with pytest.raises(OnscopeError, match="Free some disk space"):
            build(saver, steps=20).invoke(None, on("t"), durability="sync")
    with open_saver(tmp_path / "db") as saver:
        final = build(saver, steps=20).invoke(None, on("t"))
    assert [entry.id for entry in final["ledger"]] == list(range(1, 21))


def test_paths_that_cannot_be_a_database(tmp_path):
    (tmp_path / "file").write_text("text")
    for db in (tmp_path, tmp_path / "file" / "db"):
        assert "Check the path" in refusal(db)


def test_a_path_may_be_odd_or_a_url(tmp_path):
    with open_saver(tmp_path / "新しい 50%?#" / "db") as saver:
        run(saver)
    with open_saver(f"sqlite:///{tmp_path}/url/db"):
        assert (tmp_path / "url" / "db").is_file()


@pytest.mark.parametrize(
    "url",
    [
        "",
        ":memory:",
        "sqlite://",
        "mysql://me:HUSH@/runs",
        "postgresql://me:HUSH@:port/runs",
        "postgresql://me:x@HUSH@/runs",
        "postgresql:/me:HUSH@/runs",
        "dbname=runs password=HUSH",
        "postgresql://me:HUSH@/runs?host={nowhere}",
        "postgres://me@/runs?password=HUSH&host={nowhere}",
        "postgresql://me:HUSH@/runs?host={nowhere}&port=x",
    ],
)
def test_a_bad_url_is_refused_without_its_password(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "HUSH" not in refusal(url.format(nowhere=tmp_path))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.live
def test_postgres_explains_a_wrong_password_and_a_read_only_database(postgres_db):
    said = refusal(postgres_db.replace(make_url(postgres_db).password, "HUSH"))
    assert "password authentication failed" in said
    assert "HUSH" not in said
    with open_saver(postgres_db):
        pass
    assert "read-only" in refusal(postgres_db + "&options=-cdefault_transaction_read_only%3Don")
