"""What no tool can read gets a short answer from each, and an edit keeps how a file was saved."""

import pytest

from onscope.graph import TOOLS
from onscope.tools import reading
from onscope.tools.workspace import Workspace

BY_NAME = {tool.name: tool for tool in TOOLS}
ARGUMENTS = {
    "read_file": {},
    "write_file": {"content": "x"},
    "set_value": {"key": "a", "value": "1"},
    "replace_text": {"old": "a", "new": "b"},
    "add_lines": {"text": "x"},
    "remove_lines": {"containing": "a"},
    "edit_file": {"old": "a", "new": "b"},
    "csv_parse": {},
    "sql_query": {"sql": "SELECT 1"},
    "visualize": {"sql": "SELECT 1, 2", "to": "a.png"},
}
CAUSES = {
    "binary.csv": ["binary"],
    "huge.csv": ["1024 MB"],
    "loop.csv": ["not a usable path", "does not exist"],  # by the version of Python
}


@pytest.fixture
def awkward(project):
    project.write({"binary.csv": bytes(range(256)) * 9, "long.txt": "a" * 50_000 + "!"})
    for name in ("huge.csv", "huge.db", "huge.py"):
        with (project.root / name).open("wb") as file:
            file.truncate(1024**3)
    (project.root / "loop.csv").symlink_to("loop.csv")
    (project.root / "again").symlink_to(".")
    return Workspace(project.root)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_cause_is_named(awkward, name):
    for path, causes in CAUSES.items():
        output = BY_NAME[name].run({"path": path, **ARGUMENTS[name]}, awkward)
        assert not output.ok and any(cause in output.text for cause in causes)


def test_a_file_that_is_no_database(awkward):
    assert (
        "cannot be read as an SQLite" in BY_NAME["csv_parse"].run({"path": "huge.db"}, awkward).text
    )


def test_searches_pass_over_them(awkward, monkeypatch):
    monkeypatch.setattr(reading, "REGEX_SECONDS", 0.05)
    assert BY_NAME["grep_code"].run({"text": "a!"}, awkward).items == ["long.txt"]
    assert "takes too long" in BY_NAME["grep_code"].run({"text": "(a|aa)+$"}, awkward).text
    assert BY_NAME["grep_code"].run({"text": "((a{999}){999}){9}|b"}, awkward).ok
    assert len(BY_NAME["file_search"].run({"pattern": "*"}, awkward).items) == 5


@pytest.mark.parametrize(
    ("encoding", "end"),
    [
        ("utf-8", "\r"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("cp932", "\r\n"),
        ("euc_jp", "\n"),
    ],
)
def test_an_edit_keeps_encoding_line_ends_and_mode(project, encoding, end):
    text = f"name = 東京支店{end}port = 80{end}"
    file = project.write({"app.ini": text.encode(encoding)}).root / "app.ini"
    file.chmod(0o750)
    assert project.run("Set port to 81 in app.ini").status == "done"
    assert file.read_bytes() == text.replace("80", "81").encode(encoding)
    assert file.stat().st_mode & 0o777 == 0o750
