"""`db` and `saver` run a test on SQLite and, when marked live, on a PostgreSQL of its own."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import pytest
from sqlalchemy import create_engine

from onscope.checkpoints import open_saver

PASSWORD = "tr0ub4dor-and-3"


def _postgres_programs() -> Path:
    on_path = shutil.which("pg_ctl")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    if not found:
        pytest.fail("PostgreSQL is not installed. On Debian: apt-get install postgresql")
    return found[-1].resolve().parent


@pytest.fixture(scope="session")
def postgres_server():
    """Yields a URL with {} for the database. The server listens only on a socket in its folder."""
    programs = _postgres_programs()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory(prefix="pg", dir="/tmp") as home:  # socket paths are short
        Path(home, "password").write_text(PASSWORD)
        if user:
            for path in (home, f"{home}/password"):
                shutil.chown(path, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{home}/data", *arguments]
            subprocess.run(command, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)

        login = ["-U", "onscope", "-A", "scram-sha-256", "--pwfile", "password"]
        run("initdb", *login, "-E", "UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-k {home} -h '' -p 5432 -F")
        try:
            yield f"postgresql://onscope:{PASSWORD}@/{{}}?host={home}&port=5432"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def _run_sql(db, statement):
    url = db.replace("postgresql:", "postgresql+psycopg:") if "://" in db else f"sqlite:///{db}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    try:
        with engine.connect() as connection:
            result = connection.exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else None
    finally:
        engine.dispose()


@pytest.fixture
def postgres_db(postgres_server):
    name = f"test_{uuid4().hex}"
    _run_sql(postgres_server.format("postgres"), f"CREATE DATABASE {name}")
    return postgres_server.format(name)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.live)])
def db(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_db")
    return str(tmp_path / "checkpoints.sqlite")


@pytest.fixture
def saver(db):
    with open_saver(db) as opened:
        yield opened


@pytest.fixture
def sql(db):
    """Runs a statement as an outside client would."""
    return lambda statement: _run_sql(db, statement)
