"""The file tools by themselves, and the fence around the workspace."""

import pytest

from onscope.tools.command import run_command, run_shell
from onscope.tools.editing import (
    add_lines,
    edit_file,
    remove_lines,
    replace_text,
    set_value,
    write_file,
)
from onscope.tools.excerpt import excerpt
from onscope.tools.moving import copy_file, move_file, trash_files
from onscope.tools.reading import file_search, grep_code, read_file
from onscope.tools.workspace import Workspace


@pytest.fixture
def use(project):
    return lambda tool, **args: tool.run(args, Workspace(project.root))


@pytest.mark.parametrize(
    "path",
    ["../out.txt", "/etc/hostname", "link/out.txt", ".git/config", ".onscope/x", "x.secret", "a\0"],
)
def test_no_tool_reaches_past_the_fence(project, use, path):
    project.write(
        {".git/config": "x", ".onscope/x": "x", ".gitignore": "*.secret", "x.secret": "x"}
    )
    project.write({"a.txt": "x", "../out.txt": "x"})
    (project.root / "link").symlink_to(project.root.parent)
    outputs = [
        use(read_file, path=path),
        use(write_file, path=path, content="y"),
        use(edit_file, path=path, old="x", new="y"),
        use(move_file, path="a.txt", to=path),
        use(copy_file, path=path, to="b.txt"),
        use(trash_files, paths=[path]),
    ]
    assert not any(output.ok or output.changes for output in outputs)
    assert use(file_search, pattern="*").items == [".gitignore", "a.txt"]
    assert use(grep_code, text="x").items == ["a.txt"]


def test_a_symlink_is_not_trashed_in_place_of_its_target(project, use):
    (project.write({"a.txt": "x"}).root / "alias").symlink_to("a.txt")
    assert "symlink" in use(trash_files, paths=["alias"]).text


@pytest.mark.parametrize(
    ("name", "text", "key", "value", "expected"),
    [
        ("a.ini", "[a]\nn = 1\n[b]\nn = 1 # x\n", "b.n", "2", "[a]\nn = 1\n[b]\nn = 2 # x\n"),
        ("a.yaml", "a:\n  n: 1\nb:\n  n: 1\n", "a.n", "2", "a:\n  n: 2\nb:\n  n: 1\n"),
        ("a.json", '{"m": "x", "n": 1}\n', "n", "2", '{"m": "x", "n": 2}\n'),
        ("a.json", '{\n "m": "x",\n "n": 1\n}', "m", 'a"b', '{\n "m": "a\\"b",\n "n": 1\n}'),
        ("a.json", '{"a": {"n": 1}, "b": {"n": 1}}', "b.n", "2", '{"a": {"n": 1}, "b": {"n": 2}}'),
        ("a.py", "DEBUG: bool = True\n", "DEBUG", "false", "DEBUG: bool = False\n"),
        ("a.toml", "n = 1\n", "n", "one", 'n = "one"\n'),
        ("a.env", "export URL=http://a:1\n", "URL", "b", "export URL=b\n"),
    ],
)
def test_set_value_changes_the_value_alone(project, use, name, text, key, value, expected):
    project.write({name: text})
    assert use(set_value, path=name, key=key, value=value).changes[0].after == expected


@pytest.mark.parametrize(
    ("encoding", "end"), [("cp932", "\r\n"), ("utf-16", "\n"), ("utf-8-sig", "\r\n")]
)
def test_an_edit_keeps_encoding_line_ends_and_mode(project, encoding, end):
    text = f"# 設定ファイル{end}port = 80{end}"
    (project.write({"a.ini": text.encode(encoding)}).root / "a.ini").chmod(0o750)
    assert project.run("Set port in a.ini to 81").status == "done"
    assert project.snapshot()["a.ini"] == text.replace("80", "81").encode(encoding)
    assert (project.root / "a.ini").stat().st_mode & 0o777 == 0o750


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("return os.sep", "return (", "syntax error"),
        ("import os", "", "still uses os"),
        ("o", "0", "occurs 3 times"),
        ("missing", "x", "occurs 0 times"),
    ],
)
def test_an_edit_that_is_unclear_or_breaks_the_file_is_refused(project, use, old, new, problem):
    project.write({"a.py": "import os\ndef f():\n    return os.sep\n"})
    assert problem in use(edit_file, path="a.py", old=old, new=new).text


def test_the_other_edits(project, use):
    project.write({"a.sh": "#!/bin/sh\n  id=1\nwidth=id"})

    def after(tool, **args):
        return use(tool, path="a.sh", **args).changes[0].after.removeprefix("#!/bin/sh\n")

    assert after(edit_file, old="id=1", new="id=2") == "  id=2\nwidth=id"
    assert after(replace_text, old="id", new="key") == "  key=1\nwidth=key"
    assert after(add_lines, text="# top", at="start") == "# top\n  id=1\nwidth=id"
    assert after(add_lines, text="end") == "  id=1\nwidth=id\nend\n"
    assert after(remove_lines, containing="width") == "  id=1\n"


def test_pages_add_up_to_the_whole_file(project, use):
    text = "\n".join(f"line {number}" for number in range(5000))
    project.write({"a.txt": text})
    pages, start = [], 1
    while start:
        page, _, more = use(read_file, path="a.txt", from_line=start).text.partition("\n[more")
        pages.append(page)
        start = int(more.split()[-1][:-1]) if more else 0
    assert len(pages) > 1
    assert "\n".join(pages) == text


def test_an_excerpt_keeps_to_its_budget_and_marks_each_gap():
    text = "\n".join(["filler"] * 50 + ["the ferry leaves at 9"] + ["filler"] * 50)
    short = excerpt(text, "When does the ferry leave?", 120)
    assert len(short) <= 120
    assert short.startswith("filler\n[lines 2-")
    assert "the ferry leaves at 9" in short


def test_a_command_is_stopped_at_its_time_limit_and_its_output_is_bounded(project):
    output = run_shell("yes", project.root, 0.3)
    assert not output.ok
    assert output.text.endswith("[stopped after 0.3 seconds]")
    assert "bytes not shown]" in output.text
    assert len(output.text) < 17_000


def test_what_a_command_did_to_files_is_read_from_the_disk(project, use):
    project.write({"a": "1", "b": "1"})
    effects = use(run_command, command="rm a; echo 2 >> b; touch c").effects
    assert {e.path: e.action for e in effects} == {"a": "deleted", "b": "edited", "c": "created"}
