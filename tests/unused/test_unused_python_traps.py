"""Files that look unused and are not. Each project also has an orphan, which must be found."""

import pytest

DEF = "def run():\n    return 1\n"
APP = {
    "main.py": "from shop import core\n",
    "shop/__init__.py": "",
    "shop/core.py": "from . import money\n",
    "shop/money.py": DEF,
    "shop/orphan.py": DEF,
}


def main(code, *files):
    return {"main.py": f"from shop import core\n{code}\n", **dict.fromkeys(files, DEF)}


def plugins(code):
    """The folder also has a module that is imported the usual way."""
    code = f"import importlib, os, pkgutil\nfrom shop.extras import base\n{code}"
    return main(code, "shop/extras/__init__.py", "shop/extras/base.py", "shop/extras/gift.py")


TRAPS = {
    "django conventions": main(
        "import django",
        "shop/admin.py",
        "shop/migrations/0001_initial.py",
        "shop/templatetags/prices.py",
        "shop/management/commands/restock.py",
        "shop/templates/shop/order_list.html",
        "templates/admin/base_site.html",
        "templates/404.html",
    ),
    "dotted string in code": main("MIDDLEWARE = ['shop.audit.Audit']", "shop/audit.py"),
    "dotted string in yaml": {"log.yaml": "class: shop.audit.Handler\n", "shop/audit.py": DEF},
    "relative dotted string": {"shop/core.py": "LAZY = {'a': '.money'}\n"},
    "f-string import": plugins("importlib.import_module(f'shop.extras.{name}')"),
    "percent import": plugins("__import__('shop.extras.%s' % name)"),
    "format import": plugins("importlib.import_module('shop.extras.{}'.format(name))"),
    "added import": plugins("P = 'shop.extras.'\nimportlib.import_module(P + name)"),
    "joined import": plugins("importlib.import_module('.'.join(['shop', 'extras', name]))"),
    "package argument": plugins("importlib.import_module('.' + name, package='shop.extras')"),
    "module attribute": plugins("importlib.import_module(f'{extras.__name__}.{name}')"),
    "renamed importer": plugins(
        "from importlib import import_module as load\nload(f'shop.extras.{name}')"
    ),
    "prefix in another file": plugins("importlib.import_module(f'{core.PREFIX}.{name}')")
    | {"shop/core.py": "from . import money\nPREFIX = 'shop.extras'\n"},
    "name affix": main(
        "import importlib\nimportlib.import_module(f'shop.pay_{x}')", "shop/pay_a.py"
    ),
    "pkgutil": plugins("pkgutil.iter_modules(extras.__path__)"),
    "listdir and exec": plugins("for f in os.listdir('shop/extras'):\n    exec(open(f).read())"),
    "glob and loader": plugins(
        "for f in (ROOT / 'shop' / 'extras').glob('*.py'):\n    spec_from_file_location(f.stem, f)"
    ),
    "someone else's loader": main("scan('shop.crawl')", "shop/crawl/books.py"),
    "listed pictures": main("import os\nos.listdir('static/gallery')", "static/gallery/a.png"),
    "listed by a setting": main("import os\nos.listdir(core.TEMPLATE_DIR)", "templates/a.html")
    | {"shop/core.py": "from . import money\nTEMPLATE_DIR = 'templates'\n"},
    "computed template": main("render(f'mail/{kind}.html')", "templates/mail/hello.html"),
    "computed picture": main("load('coin%d.png' % n)", "assets/coin1.png"),
    "picture variant": main("play('assets/hit.ogg')", "assets/hit.ogg", "assets/hit-web.ogg"),
    "another back end": main(
        "from shop.backends import base\nBACKEND = 'shop.backends.redis.Store'",
        *(f"shop/backends/{name}.py" for name in ("base", "redis", "memory")),
    ),
    "page named by the visitor": main("render_template(page)", "templates/about.html"),
    "picture named by a database": main("render('a.html')", "static/tea.png")
    | {"templates/a.html": "{% static product.image %}"},
    "url prefix of another name": main("u = '/cdn/img/a.png'", "assets/a.png", "docs/img/a.png"),
    "picture in a stored post": main("render('a.html')", "static/tea.png")
    | {"templates/a.html": "{{ entry.body_html|truncatewords_html:'9'|safe }}"},
    "discovered by an installed app": main("INSTALLED_APPS = ['search_dsl']")
    | {"shop/documents.py": "from search_dsl import Document\n" + DEF},
    "dash assets": main("import dash", "assets/theme.css"),
    "test under another name": {"shop/verify.py": "def test_total():\n    assert 1\n"},
    "affix in tool settings": {"tox.ini": "python_files = check_*.py", "shop/check_a.py": DEF},
    "console script": {
        "pyproject.toml": "[project]\nname = 'shop'\n[project.scripts]\nshop = 'shop.cli:run'\n",
        "shop/cli.py": DEF,
    },
    "star import": {"shop/core.py": "", "shop/__init__.py": "__all__ = ['money']\n"},
    "found by name": main("", "gunicorn.conf.py", "docs/conf.py", "LICENSE", ".flake8"),
    "test runner": main("", "tests/test_a.py", "tests/data/a.png", "shop/tests.py", "conftest.py"),
    "makefile": {"Makefile": "seed:\n\tpython -m shop.seed\n", "shop/seed.py": DEF},
    "dockerfile": {"Dockerfile": 'CMD ["uvicorn", "shop.web:api"]\n', "shop/web.py": DEF},
    "procfile": {"Procfile": "worker: celery -A queue_app worker\n", "queue_app.py": DEF},
    "ci": {".github/workflows/ci.yml": "- run: python shop/seed.py\n", "shop/seed.py": DEF},
    "batch file": {"go.bat": "python shop\\seed.py\r\n", "shop/seed.py": DEF},
    "scripts": {
        "a.py": DEF + "if __name__ == '__main__':\n    run()\n",
        "b.py": "#!/usr/bin/env python\n" + DEF,
        "c.py": "import shop.only_c\nprint(1)\n",
        "shop/only_c.py": DEF,
    },
    "child process": main("Popen(['python', HERE / 'crunch.py'])", "shop/crunch.py"),
    "child module": main("import subprocess\nsubprocess.run([PY, '-m', 'crunch'])", "crunch.py"),
    "templates and styles": main("render('a.html')", "static/b.woff2", "static/my logo.png")
    | {
        "templates/a.html": "{% extends 'b.html' %}<img src='/static/my%20logo.png'>",
        "templates/b.html": "{{ url_for('static', filename='a.css') }}",
        "static/a.css": "@font-face { src: url(b.woff2?v=2#x) }",
    },
    "name built in a template": main("render('a.html')", "static/flags/de.png", "static/i/a.svg")
    | {"templates/a.html": "{% static 'flags/'|add:c|add:'.png' %} /static/i/{{ name }}.svg"},
    "sys.path": main("sys.path.append('shop')\nimport audit", "shop/audit.py"),
    "import inside a function": main("def f():\n    import shop.audit as a", "shop/audit.py"),
    "works by existing": main("", "shop/py.typed", "shop/money.pyi", "shop/empty/__init__.py"),
    "linked from outside": main("", "docs/guide.md", "docs/img/a.png", "logo.png", "public/a.svg"),
    "notebook": {"a.ipynb": '{"source": ["from shop import audit\\n"]}', "shop/audit.py": DEF},
    "python 2": {"old.py": "from shop import audit\nprint 'x'\n", "shop/audit.py": DEF},
    "python 2 names a folder": main("", "templates/a.html") | {"old.py": "print 'templates', x"},
    "import in the docs": {"README.md": "from shop.audit import run", "shop/audit.py": DEF},
    "another language": {"a.go": 'exec.Command("python", "shop/audit.py")', "shop/audit.py": DEF},
    "japanese names": main("import 集計\nopen('static/ロゴ.png')", "集計.py", "static/ロゴ.png"),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_only_the_orphan_is_unused(findings_for, trap):
    unused, _ = findings_for(APP | TRAPS[trap])
    assert list(unused) == ["shop/orphan.py"]


@pytest.mark.parametrize(
    "code",
    [
        "importlib.import_module(sys.argv[1])",
        "name = os.environ['BACKEND']\nimportlib.import_module(name)",
        "importlib.import_module(database.fetch_name())",
        "importlib.import_module('shop.' + name)",
        "importlib.import_module(name)\nprint 'python 2'",
        "pkgutil.walk_packages(shop.__path__)",
        "from shop.generated_routes import table",
    ],
)
def test_nothing_is_unused_when_any_module_could_be_loaded(findings_for, code):
    unused, unsure = findings_for(APP | main(code))
    assert not unused
    assert "shop/orphan.py" in unsure


def test_one_loader_does_not_explain_another(findings_for):
    files = plugins("importlib.import_module(f'shop.extras.{name}')")
    unused, _ = findings_for(APP | files | {"shop/money.py": "import_module(setting('engine'))"})
    assert not unused


def test_a_library_keeps_its_public_modules(findings_for):
    files = {"pyproject.toml": "[project]\nname = 'lib'\n", "src/lib/__init__.py": ""}
    unused, unsure = findings_for(files | {"src/lib/extra.py": DEF, "src/lib/_orphan.py": DEF})
    assert list(unused) == ["src/lib/_orphan.py"]
    assert "public API" in unsure["src/lib/extra.py"]


def test_a_sample_in_a_folder_that_no_import_can_name_is_kept(findings_for):
    sample = "class A:\n    pass\n\na = A()\n"
    files = {"my-app/main.py": "", "my-app/spare.py": sample, "lessons/1-classes/oop.py": sample}
    unused, unsure = findings_for(files)
    assert list(unused) == ["my-app/spare.py"]
    assert "by hand" in unsure["lessons/1-classes/oop.py"]
