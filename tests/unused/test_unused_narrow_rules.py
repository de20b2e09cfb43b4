"""Each rule keeps what its evidence covers, and no more."""

import pytest

DEF = "def run():\n    return 1\n"
PAGES = {"templates/hello.html": "", "templates/other.html": ""}
SEND = "def send(to, page):\n    render(page + '.html')\n"


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": "from mail import send\nsend(a, 'hello')", "mail.py": SEND},
        {"main.py": "import mail\nmail.send(page='hello', to=a)", "mail.py": SEND},
        {"main.py": "for page in ('hello', 'gone'):\n    render(f'templates/{page}.html')"},
        {"main.py": "[render(f'{page}.html') for page in ['hello']]"},
    ],
)
def test_a_name_built_from_literals_keeps_only_those(findings_for, files):
    assert list(findings_for(PAGES | files)[0]) == ["templates/other.html"]


@pytest.mark.parametrize(
    "more",
    [
        {"main.py": "from mail import send\nsend(a, 'hello')\nsend(a, b)"},
        {"main.py": "from mail import send\nsend(a, 'hello')\nsend(*b, 'hello')"},
        {"main.py": "from mail import send\nsend(a, 'hello')\nsend(**b)"},
        {"main.py": "from mail import send\nsend(a, 'hello')\nqueue(send, a, b)"},
        {"main.py": "from mail import send, send as s\nsend(a, 'hello')\ns(a, b)"},
        {"main.py": "import mail\nmail.send(a, 'hello')\ngetattr(mail, 'send')(a, b)"},
        {"main.py": "import mail"},
        {"jobs.yml": "task: mail.send"},
        {"old.py": "print send(a, b)"},
        {"mail.py": "@route('/<page>')\n" + SEND},
        {"mail.py": "def send(to, page):\n    page = pick(page)\n    render(page + '.html')"},
        {"mail.py": "def send(to, page):\n    return lambda page: render(page + '.html')"},
        {"mail.py": "def send(to, page):\n    render(f'{to}{page}.html')"},
        {"mail.py": "class A:\n  def send(to, page):\n    render(page + '.html')"},
        {"mail.py": "for page in ['hello', b]:\n    render(page + '.html')"},
        {"mail.py": "for page in ['hello']:\n    page += b\n    render(page + '.html')"},
        {"mail.py": "[page for page in ['hello']]\nrender(page + '.html')"},
    ],
)
def test_a_name_that_could_be_anything_keeps_all(findings_for, more):
    files = {"main.py": "from mail import send\nsend(a, 'hello')", "mail.py": SEND}
    assert not findings_for(PAGES | files | more)[0]


@pytest.mark.parametrize(
    ("values", "unused"),
    [("range(3)", ["3", "x"]), ("range(1, 4)", ["x"]), ("range(n)", []), ("range(9, 0, 1)", [])],
)
def test_numbered_pictures(findings_for, values, unused):
    files = {f"assets/{name}.png": "" for name in ("1", "2", "3", "x")}
    code = f"for n in {values}:\n    load(f'assets/{{n}}.png')"
    assert list(findings_for(files | {"main.py": code})[0]) == [f"assets/{n}.png" for n in unused]


def test_a_built_name_may_get_a_prefix_later(findings_for):
    code = "for n in range(2):\n    name = f'{n}.png'\n    load(prefix + name)"
    files = {"main.py": code, "assets/coin1.png": "", "assets/x.png": ""}
    assert list(findings_for(files)[0]) == ["assets/x.png"]


@pytest.mark.parametrize("folder", ["steps", "tools", "scripts", "dags", "cogs"])
def test_a_folder_name_alone_keeps_no_plain_module(findings_for, folder):
    files = {"etl.py": f"from {folder} import a\na.run()", f"{folder}/a.py": DEF}
    scripts = {f"{folder}/b.py": DEF + "run()", f"{folder}/c.py": DEF + "result = run()"}
    assert list(findings_for(files | scripts | {f"{folder}/x.py": DEF})[0]) == [f"{folder}/x.py"]


@pytest.mark.parametrize(
    ("path", "sign"),
    [
        ("steps/x.py", {"a.py": "import behave"}),
        ("steps/x.py", {"pay.feature": ""}),
        ("pages/x.py", {"a.py": "import streamlit"}),
        ("dags/x.py", {"a.py": "from airflow import DAG"}),
        ("cogs/x.py", {"a.py": "from discord.ext import commands"}),
        ("spiders/x.py", {"a.py": "import scrapy"}),
        ("versions/x.py", {"a.py": "from alembic import op"}),
        ("scripts/x.py", {"a.py": "INSTALLED_APPS = ['django_extensions']"}),
        ("templates/registration/x.html", {"a.py": "INSTALLED_APPS = ['registration']"}),
    ],
)
def test_a_convention_needs_a_sign_of_its_framework(findings_for, path, sign):
    folder = path.partition("/")[0]
    main = f"import django, a\nfrom {folder} import base"
    files = {"main.py": main, "a.py": "", f"{folder}/base.py": DEF, path: DEF}
    assert list(findings_for(files)[0]) == [path]
    assert not findings_for(files | sign)[0]


def test_a_folder_of_scripts_that_nothing_imports_from_stays(findings_for):
    assert not findings_for({"main.py": "", "tools/x.py": DEF})[0]


def test_django_renders_its_login_pages(findings_for):
    names = ("login", "logged_out", "password_reset_email", "x")
    files = {f"templates/registration/{name}.html": "" for name in names}
    unused, _ = findings_for(files | {"main.py": "import django"})
    assert list(unused) == ["templates/registration/x.html"]


@pytest.mark.parametrize(
    ("test", "unused"),
    [
        ("os.listdir('templates')", ["templates/other.html"]),
        ("glob('templates/*.html')", ["templates/other.html"]),
        ("render(f'oth{x}.html')", []),
        ("for name in ['other']: check(name)", []),
    ],
)
def test_a_test_that_sweeps_the_templates_keeps_none(findings_for, test, unused):
    files = {"main.py": "render('hello.html')", "tests/test_a.py": test}
    assert list(findings_for(PAGES | files)[0]) == unused


@pytest.mark.parametrize(
    ("page", "unused"), [("{{ cart.total }}", ["cart.py"]), ("{% call 'cart.total' %}", [])]
)
def test_an_attribute_in_a_page_is_no_module(findings_for, page, unused):
    files = {"main.py": "render('a.html')", "templates/a.html": page, "cart.py": DEF}
    assert list(findings_for(files)[0]) == unused


@pytest.mark.parametrize(
    ("files", "unused"),
    [
        ({"app.yml": "# Turn on the audit\ndebug: true"}, ["audit.py"]),
        ({"app.yml": "# Extras go here\nextras:\n  - audit"}, []),
        ({"app.yml": "extras:\n  # - audit"}, []),
        ({"app.yml": "# First run audit.py"}, []),
        ({"tests/reply.json": '{"kind": "audit"}'}, ["audit.py"]),
        ({"tests/reply.json": '{"file": "audit.py"}'}, []),
        ({"extras.json": '{"kind": "audit"}'}, []),
    ],
)
def test_a_bare_word_names_a_module_only_as_a_setting(findings_for, files, unused):
    assert list(findings_for({"main.py": "", "audit.py": DEF} | files)[0]) == unused


@pytest.mark.parametrize(
    ("code", "unused"),
    [
        ("goto('/cart')", ["src/routes/cart/x.js"]),
        ("load('./routes/cart')", []),
        ("readdirSync('src/routes/cart')", []),
        ("import.meta.glob('/src/routes/cart/*.js')", []),
    ],
)
def test_a_link_to_a_route_does_not_load_its_folder(findings_for, code, unused):
    files = {
        "package.json": '{"private": true, "dependencies": {"@sveltejs/kit": "2"}}',
        "src/index.js": code,
        "src/routes/cart/+page.svelte": "",
        "src/routes/cart/x.js": "export const x = 1;",
    }
    assert list(findings_for(files)[0]) == unused
