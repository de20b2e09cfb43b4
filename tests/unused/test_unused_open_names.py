"""A name that is open-ended keeps what it could mean. Each case has a twin that must keep more."""

import pytest

from onscope.tools.unused import workers
from onscope.tools.unused.reading import read_facts

DEF = "def run():\n    return 1\n"
EXPORT = "export const a = 1;\n"
MAIL = {
    "templates/hello.html": "",
    "templates/other.html": "",
    "mail.py": "def send(to, page):\n    render(page + '.html')\n",
}
FORWARD = "def notify(page):\n    Thread(target=send, args=(a, page))\n"


@pytest.mark.parametrize(
    ("code", "is_known"),
    [
        ("enqueue(send, to=a, page='hello')", True),
        (FORWARD + "notify('hello')", True),
        ("def notify(page):\n    send(a, page)\nnotify('hello')", True),
        (FORWARD + "notify('hello')\nnotify(b)", False),
        (FORWARD + "send(a, 'hello')", False),
        ("@route\n" + FORWARD + "notify('hello')", False),
        ("def notify(page):\n    page = b\n    send(a, page)\nnotify('hello')", False),
        ("def notify(page):\n    send(a, page)\n    notify(page + b)\nnotify('hello')", False),
        ("later = partial(send, page='hello')", False),
        ("send(a, 'hello')\nenqueue(send, a, 'hello', b)", False),
        ("send(a, 'hello')\nenqueue(send, args=b)", False),
        ("send(a, 'hello')\njobs = [send]", False),
        ("send(a, 'hello')\nclass Job(run=send): pass", False),
    ],
)
def test_literals_are_followed_through_queues_and_callers(findings_for, code, is_known):
    files = MAIL | {"main.py": f"from mail import send\n{code}"}
    files["tests/test_mail.py"] = "with patch('mail.send') as send:\n    send.assert_called()"
    assert list(findings_for(files)[0]) == ["templates/other.html"] * is_known


LIBRARY = {"pyproject.toml": "[build-system]\n[project]\nname = 'kit'", "kit/_old.py": DEF}
LAZY = "from importlib import import_module\ndef load(n):\n    import_module(f'.{n}', where)\n"
WATCHES = "import subprocess\ndef watch():\n    observe(['*.py'])\n"


@pytest.mark.parametrize(
    ("code", "is_unused"),
    [
        (LAZY, True),
        (WATCHES, True),
        (LAZY + "LAZY = ['_old']", False),
        (LAZY + "LAZY = {'run': '._old'}", False),
        (LAZY + "def get(n):\n    load('_' + n)", False),
        (LAZY + "def get():\n    map(load, os.listdir(HERE))", False),
        ("import subprocess\ndef go(n):\n    subprocess.run([f'_{n}.py'])", False),
    ],
)
def test_an_open_name_is_not_that_of_a_private_module(findings_for, code, is_unused):
    unused, _ = findings_for(LIBRARY | {"kit/__init__.py": code, "kit/public.py": DEF})
    assert list(unused) == ["kit/_old.py"] * is_unused


def test_an_application_may_run_any_of_its_modules(findings_for):
    assert not findings_for({"main.py": WATCHES, "jobs/_old.py": DEF})[0]


SITE = {
    "manage.py": "import django.core\nsetdefault('DJANGO_SETTINGS_MODULE', 'shop.settings')",
    "shop/__init__.py": "",
    "shop/settings/__init__.py": "",
    "shop/settings/base.py": "INSTALLED_APPS = []",
}


@pytest.mark.parametrize(
    ("code", "is_unused"),
    [
        (DEF, True),
        ("DEBUG = False", False),
        ("from .base import *\n" + DEF, False),
        ("from .base import INSTALLED_APPS\n" + DEF, False),
        ("class Live(Base):\n    pass", False),
        ("", False),
    ],
)
def test_a_module_that_sets_nothing_is_not_settings(findings_for, code, is_unused):
    unused, _ = findings_for(SITE | {"shop/settings/live.py": code})
    assert list(unused) == ["shop/settings/live.py"] * is_unused


def test_including_urls_is_importing_them(findings_for):
    urls = "from django.urls import include\nurlpatterns = [include('blog.urls.feeds')]"
    files = {"shop/urls.py": urls, "blog/urls/feeds.py": DEF, "blog/urls/old.py": DEF}
    assert list(findings_for(SITE | files)[0]) == ["blog/urls/old.py"]


@pytest.mark.parametrize(("code", "is_manifest"), [(DEF, False), ("setup(name='core')", True)])
def test_a_module_called_setup_makes_no_library(findings_for, code, is_manifest):
    files = {"main.py": "import core.setup, core.db.used", "core/setup.py": code}
    files |= {"core/__init__.py": "", "core/db/used.py": DEF, "core/db/old.py": DEF}
    assert list(findings_for(files)[0]) == ["core/db/old.py"] * (not is_manifest)


@pytest.mark.parametrize(
    ("entry", "is_unused"),
    [
        ('"keywords": ["colors"]', True),
        ('"dependencies": {"colors": "^1.4.0"}', True),
        ('"scripts": {"paint": "node colors"}', False),
    ],
)
def test_keywords_and_dependencies_name_no_file(findings_for, entry, is_unused):
    files = {"package.json": f'{{"private": true, {entry}}}', "index.js": "", "colors.js": EXPORT}
    assert list(findings_for(files)[0]) == ["colors.js"] * is_unused


MODULES = {
    "src/main.js": "import './files/a'; import './files/b';",
    "src/files/b.js": EXPORT,
    "src/files/old.js": EXPORT,
}


@pytest.mark.parametrize(
    ("more", "is_unused"),
    [
        ({"src/files/a.js": "save('./files')"}, True),
        ({"src/files/a.js": "glob(pattern).forEach((file) => require(file))"}, True),
        ({"src/files/a.js": "autoload('./src/files')"}, False),
        ({"src/files/a.js": "autoload(path.join(SOURCE, './files'))"}, False),
        ({"src/files/a.js": "import '../b'", "src/b.js": "autoload('./files')"}, False),
        ({"src/files/a.js": "readdirSync(__dirname).forEach((file) => require(file))"}, False),
    ],
)
def test_a_folder_of_imported_modules_is_kept_only_by_its_path(findings_for, more, is_unused):
    # Without a plug-in to explain it, a loader could mean any module.
    plug_in = {"settings.yml": "load: jobs/nightly.js", "jobs/nightly.js": EXPORT}
    plug_in["src/main.js"] = MODULES["src/main.js"] + "read('settings.yml')"
    assert list(findings_for(MODULES | plug_in | more)[0]) == ["src/files/old.js"] * is_unused


@pytest.mark.parametrize("can_start", [True, False])
def test_workers_read_the_same_and_import_nothing_of_the_project(tmp_path, monkeypatch, can_start):
    files = {"a.py": "import b", "b.ts": "import './c'", "pickle.py": "open('ran', 'w')", "z": "a"}
    for path, text in files.items():
        (tmp_path / path).write_text(text)
    expected = {path: read_facts(tmp_path, path) for path in files}
    read_here = []
    monkeypatch.setattr(workers, "read_facts", lambda _, p: read_here.append(p) or expected[p])
    monkeypatch.setattr(workers, "MIN_FILES_PER_PROCESS", 2)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.chdir(tmp_path)
    if not can_start:
        monkeypatch.setattr("sys.executable", str(tmp_path / "missing"))
    assert workers.read_all(tmp_path, list(files)) == expected
    assert len(read_here) == (2 if can_start else 4)
    assert not (tmp_path / "ran").exists()


SET_UP = "import Auto from 'unplugin-auto-import/vite'; import 'unplugin-vue-components/vite';"


@pytest.mark.parametrize(
    ("config", "is_unused"),
    [(SET_UP + "Auto({})", True), (SET_UP + "Auto({ dirs: [where] })", False), ("", False)],
)
def test_auto_imports_reach_only_components_unless_told_more(findings_for, config, is_unused):
    plug_ins = '"unplugin-auto-import": "1", "unplugin-vue-components": "1"'
    files = {"package.json": f'{{"private": true, "devDependencies": {{{plug_ins}}}}}'}
    files |= {"vite.config.js": config, "src/main.js": "", "src/Old.vue": "<p/>"}
    files["src/components/Card.vue"] = "<p/>"
    assert list(findings_for(files)[0]) == ["src/Old.vue"] * is_unused


@pytest.mark.parametrize(
    ("code", "is_unused"),
    [
        ("timing = 1  # the timing", True),
        ("import os, timing", False),
        ("if a: from timing import b", False),
        ("from . import (a,  # (first)\n    timing)", False),
        ("from . import a, \\\n    timing", False),
        ("color = ' #fff'; import timing", False),
        ("load('timing')", False),
        ("system('python -m timing')", False),
    ],
)
def test_python_that_does_not_parse_keeps_its_imports_and_strings(findings_for, code, is_unused):
    files = {"main.py": "import legacy", "legacy.py": f"print 'a'\n{code}", "timing.py": DEF}
    assert list(findings_for(files)[0]) == ["timing.py"] * is_unused


@pytest.mark.parametrize(
    ("path", "is_unused"),
    [
        ("FONT-LICENSE", True),
        ("releasenotes/notes/a.yaml", True),
        ("fixtures/paid.json", True),
        ("jobs.json", False),
        ("RUN", False),
    ],
)
def test_a_word_in_a_licence_or_a_sample_names_no_module(findings_for, path, is_unused):
    files = {"main.py": "", path: '["currency"]', "currency.py": DEF}
    assert list(findings_for(files)[0]) == ["currency.py"] * is_unused


@pytest.mark.parametrize(
    ("code", "is_unused"),
    [
        ("upload_to = f'reports/{year}/q{name}'", True),
        ("import subprocess\nsubprocess.run([f'reports/{year}q{name}'])", False),
        ("upload_to = f'reports/q{name}.py'", False),
    ],
)
def test_a_path_with_no_extension_keeps_no_module_of_a_package(findings_for, code, is_unused):
    files = {"main.py": f"import reports.views\n{code}", "reports/views.py": DEF}
    files["reports/quarter.py"] = DEF
    assert list(findings_for(files)[0]) == ["reports/quarter.py"] * is_unused


def test_a_name_joined_with_dots_is_not_relative(findings_for):
    code = "from importlib import import_module\ndef load(p):\n    import_module('.'.join(p))"
    unused, _ = findings_for(LIBRARY | {"kit/__init__.py": "", "kit/load.py": code})
    assert list(unused) == ["kit/_old.py"]


@pytest.mark.parametrize(("module", "is_unused"), [("report.py", True), ("report/a.py", False)])
def test_a_function_called_gen_is_no_generated_module(findings_for, module, is_unused):
    files = {"main.py": "import shop.views", "shop/views.py": "from .report import gen_links"}
    files |= {f"shop/{module}": DEF, "shop/old.py": DEF}
    assert ("shop/old.py" in findings_for(files)[0]) is is_unused


@pytest.mark.parametrize("is_package", [True, False])
def test_a_package_called_website_is_not_served_as_it_is(findings_for, is_package):
    files = {"main.py": "import website.views", "website/views.py": DEF, "website/old.py": DEF}
    files |= {"website/templates/old.html": "", "website/static/old.png": ""}
    files |= {"website/__init__.py": ""} if is_package else {}
    orphans = ["website/old.py", "website/templates/old.html"]
    assert list(findings_for(files)[0]) == orphans * is_package
