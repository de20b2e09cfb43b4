"""What is found, and what happens with awkward projects."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import onscope
from onscope.tools.unused.analysis import analyse
from onscope.tools.workspace import Workspace

DEF = "def run():\n    return 1\n"
EXPORT = "export const value = 1;\n"
TINY = {"main.py": "import a\n", "a.py": DEF, "helpers.py": DEF}


@pytest.mark.parametrize(
    ("files", "orphans"),
    [
        ({"main.py": "import a, b", "a.py": DEF, "b.py": DEF}, ["cache.py", "utils.py"]),
        ({"tally.py": "import a\na.run()", "a.py": DEF}, ["x.py", "y.py", "z.py"]),
        (
            {"main.py": "from app.a import run", "app/__init__.py": "", "app/a.py": DEF},
            ["app/email.py", "app/x.py", "app/y.py", "old/z.py"],
        ),
        ({"app/main.py": "from app import a", "app/a.py": DEF}, ["app/x.py"]),
        (
            {
                "pyproject.toml": "[build-system]\n[project.scripts]\nt = 'tool.cli:run'",
                "src/tool/__init__.py": "__version__ = '1'",
                "src/tool/cli.py": DEF,
            },
            ["src/tool/x.py"],
        ),
        (
            {
                "package.json": '{"main": "index.js", "scripts": {"lint": "eslint src/**/*.js"}}',
                "index.js": "require('./src/a').run();",
                "src/a.js": "exports.run = () => 1;",
            },
            ["src/x.js", "src/y.js", "z.js"],
        ),
        (
            {"index.html": "<script src=js/game.js></script>", "js/game.js": "start();"},
            ["css/x.css", "img/y.png", "js/z.js"],
        ),
    ],
)
def test_orphans_in_tiny_applications(findings_for, files, orphans):
    bodies = {path: DEF if path.endswith(".py") else EXPORT for path in orphans}
    unused, _ = findings_for(files | bodies)
    assert list(unused) == orphans


def test_files_that_only_import_each_other_are_unused_together(findings_for):
    unused, _ = findings_for(TINY | {"helpers.py": "import b", "b.py": "import helpers"})
    assert unused == {
        "b.py": "only unused files import it, such as helpers.py",
        "helpers.py": "only unused files import it, such as b.py",
    }


def test_a_file_that_only_its_test_imports_is_unsure(findings_for):
    unused, unsure = findings_for(TINY | {"tests/test_helpers.py": "import helpers"})
    assert (unused, unsure) == ({}, {"helpers.py": "only tests use it"})


def test_a_word_in_prose_or_a_comment_is_no_reference(findings_for):
    main = '"""Some helpers."""\nimport a\n# import helpers\nprint("no helpers here")\n'
    unused, _ = findings_for(TINY | {"main.py": main, "README.md": "We like helpers."})
    assert list(unused) == ["helpers.py"]


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "<summary>Linting/summary</summary>"},
        {"vite.config.js": "export default {coverage: {exclude: ['src/api/**']}}"},
        {"src/core.js": "fetch('/api')"},
        {"src/vendor/lib.min.js": "kind('summary')"},
    ],
)
def test_a_chance_resemblance_is_no_reference(findings_for, files):
    app = {"index.js": "import './src/api/v1/a'; import './src/core'", "src/api/v1/a.js": EXPORT}
    unused, _ = findings_for(app | files | {"src/api/summary.js": EXPORT})
    assert list(unused) == ["src/api/summary.js"]


def test_a_file_named_in_prose_is_unsure(findings_for):
    _, unsure = findings_for(TINY | {"README.md": "まずhelpers.pyを実行します。"})
    assert "README.md" in unsure["helpers.py"]


@pytest.mark.parametrize(
    "files",
    [
        {"go.mod": "", "main.go": "", "lost.go": "", "static/a.css": "", "templates/a.html": ""},
        {"Gemfile": "", "package.json": "{}", "app/a.rb": "", "app/javascript/a.js": EXPORT},
        {"images/holiday.jpg": "", "notes.txt": "", "sales.csv": ""},
        {"a.py": DEF, "b.py": DEF},
        {"pkg/__init__.py": "", "pkg/a.py": DEF, "pkg/b.py": DEF, "test_a.py": "import pkg.a"},
        {},
    ],
)
def test_nothing_is_unused_without_an_entry_point_that_is_understood(findings_for, files):
    assert findings_for(files)[0] == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_source_in_any_encoding_is_followed(findings_for, encoding):
    main = "import a\r\nopen('static/会社ロゴ.png')\r\n".encode(encoding)
    unused, _ = findings_for(TINY | {"main.py": main, "static/会社ロゴ.png": ""})
    assert list(unused) == ["helpers.py"]


@pytest.mark.parametrize(
    "tail",
    ["def (:", "x = " + "(" * 5000, "x = " + "'a' + " * 5000 + "b", "\0", "#" * 1_100_000],
    ids=["syntax", "nesting", "chain", "binary", "large"],
)
def test_source_that_cannot_be_parsed_keeps_what_it_names(findings_for, tail):
    unused, _ = findings_for(TINY | {"main.py": f"import a\n{tail}"})
    assert list(unused) == ["helpers.py"]


@pytest.mark.parametrize("tail", ["+ 'x'" * 20_000, "+ 'x'\n" * 2000], ids=["minified", "deep"])
def test_javascript_too_deep_to_query_keeps_what_it_names(findings_for, tail):
    files = {"index.js": f"x = require('./a') {tail}", "a.js": EXPORT, "b.js": EXPORT}
    assert list(findings_for(files)[0]) == ["b.js"]


def test_names_with_punctuation(findings_for):
    files = {
        "main.py": "import a\nopen('./' + 'static/a (1).png')\nx = './'",
        "notes (old)": "",
        ".a/_.scss": "",
    }
    unused, _ = findings_for(TINY | files | {"static/a (1).png": ""})
    assert list(unused) == ["helpers.py"]


def test_source_too_large_to_read_may_use_anything(findings_for, monkeypatch):
    monkeypatch.setattr("onscope.tools.unused.reading.MAX_TEXT_BYTES", 100)
    unused, unsure = findings_for(TINY | {"main.py": "#" * 200})
    assert not unused
    assert "could not be read" in unsure["helpers.py"]


def test_a_symlink_keeps_its_target(findings_for, tmp_path):
    (tmp_path / "enabled").mkdir()
    (tmp_path / "enabled" / "b.py").symlink_to("../helpers.py")
    (tmp_path / "loop").symlink_to("loop")
    unused, _ = findings_for(TINY | {"x.py": DEF})
    assert list(unused) == ["x.py"]


def test_an_ignored_importer_may_use_anything(findings_for):
    files = {
        ".gitignore": "wiring.py",
        "main.py": "import a, wiring",
        "wiring.py": "import helpers",
    }
    unused, _ = findings_for(TINY | files)
    assert not unused


def test_the_demo_project_still_passes_its_tests_without_its_unused_files(tmp_path):
    project = shutil.copytree(Path(onscope.__file__).parent / "demo" / "project", tmp_path / "demo")
    unused = [finding.path for finding in analyse(Workspace(project)).unused]
    assert unused == [
        "shop/coupons.py",
        "shop/mailer.py",
        "shop/outbox.py",
        "shop/shipping.py",
        "shop/utils/strings.py",
        "static/banner.svg",
        "static/carousel.css",
    ]
    for path in unused:
        (project / path).unlink()
    subprocess.run([sys.executable, "-m", "unittest"], cwd=project, check=True)
