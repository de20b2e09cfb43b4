"""Text that looks as if it loaded a whole folder, each beside a look-alike that really does."""

import pytest

DEF = "def run():\n    return 1\n"
EXPORT = "export const value = 1;\n"
MODULE, VIEW, STYLE = "src/users/spare.js", "views/users/spare.pug", "src/skin/spare.css"
PAGE, PICTURE = "templates/spare.html", "src/users/spare.png"
APP = {
    "package.json": '{"private": true}',
    "index.js": "import './src/users'; import './src/core'; res.render('home');",
    "src/users/index.js": "export * from './list';",
    "src/users/list.js": EXPORT,
    "src/core.js": EXPORT,
    "views/home.pug": "",
    "main.py": "import shop",
    "shop.py": DEF,
}
JS, PY, PUG = "src/core.js", "shop.py", "views/home.pug"
MINIFIED = "f(function(){});" * 30
PLOP = "export default {templateFile: 'a.hbs', "

# The file at stake, the file that speaks, what leaves it unused, and what keeps it.
CASES = {
    "link in code": (VIEW, JS, "go(`/users/${id}`)", "res.render(`users/${id}`)"),
    "link to a view": (VIEW, JS, "go('/users/' + id)", "load('/views/users/' + id)"),
    "link in a view": (VIEW, PUG, "a(href='/users/' + id)", "include /users/#{id}"),
    "link in python": (VIEW, PY, "go(f'/users/{a}')", "render_template(f'/users/{a}')"),
    "host": (MODULE, JS, "get(`${env.API_URL}/users`)", "load(`${env.ROOT}/users`)"),
    "host in python": (MODULE, PY, "get(BASE_URL + '/users')", "load(BASE_DIR + '/users')"),
    "word for a source folder": (PICTURE, JS, "go('/users')", "show(`/users/${a}.png`)"),
    "word for a folder of styles": (STYLE, JS, "get('skin')", "get(`skin/${a}.css`)"),
    "file type": ("static/js/spare.js", PY, "kind('js')", "os.listdir('js')"),
    "static root": ("static/a/spare.js", PY, "A = [B / 'static']", "os.walk(B / 'static')"),
    "copied folder": (PAGE, PY, "A = B / 'templates'", "copytree(B / 'templates', a)"),
    "copied in node": (VIEW, JS, "set('views')", "fs.cpSync('views', a)"),
    "mdx sample": (MODULE, "a.mdx", "```js\n'src/users/*.js'\n```", "<A of='src/users/*.js'/>"),
    "mdx sentence": (VIEW, "a.mdx", "Import spare parts.", "---\nlayout: spare\n---"),
    "sentence in a view": (VIEW, PUG, "p A spare part", "include spare"),
    "handlebars": (VIEW, "views/index.hbs", "A spare part", "{{> spare}}"),
    "sentence in data": (VIEW, "a.csv", "1,A spare part", "1,spare,A part"),
    "linter": (
        STYLE,
        "Makefile",
        "a:\n\tnpx prettier src/skin",
        "a:\n\tprettier a && cp src/skin b",
    ),
    "linter's rules": (MODULE, "a.sh", "eslint src/users/*.js", "eslint --plugin src/users/*.js"),
    "formatter": (
        "spare.py",
        PY,
        "import subprocess\nrun('isort -rc *.py')",
        "import subprocess\nrun('python *.py')",
    ),
    "download": (PAGE, PY, "send(download_name=f'{a}.html')", "send(name=f'{a}.html')"),
    "download's function": (
        PAGE,
        PY,
        "def download_name(a):\n    return f'{a}.html'",
        "def download(a):\n    return f'{a}.html'",
    ),
    "download's source": (
        PAGE,
        PY,
        "send(a, attachment_filename=f'{b}.html')",
        "download_name = f'{b}.html'\nsend('templates', download_name)",
    ),
    "download's header": (PAGE, PY, "h(f'attachment; filename={a}.html')", "h(f'page={a}.html')"),
    "download's link": (PICTURE, JS, "a.download = `${b}.png`", "a.src = `${b}.png`"),
    "jquery": (PAGE, PUG, "$(text).html('a')", "load($(page).html)"),
    "comment": (MODULE, JS, "// a = require(b + './src/users')", "//= require_tree ./users"),
    "import in a component": (
        MODULE,
        "src/App.vue",
        "<script>import a from './users'</script>",
        "<script>load('./users')</script>",
    ),
    "scaffold": (MODULE, JS, PLOP + "path: 'src/users/{{a}}'}", "load('src/users/{{a}}')"),
    "host with its slash": (VIEW, PY, "go(f'{base_url}users/{a}')", "go(f'{theme}users/{a}')"),
    "alias": (
        MODULE,
        JS,
        "a({alias: {u: join(b, './src/users')}})",
        "a({dir: join(b, './src/users')})",
    ),
    "alias of a file": (MODULE, JS, "a({alias: {}})", "a({alias: {u: join(b, 'users', 'spare')}})"),
    "code in an option": (
        MODULE,
        JS,
        "ignore = ['src/users/*']",
        "ignore = [() => a('src/users/*')]",
    ),
    "mapper": (
        MODULE,
        "a.json",
        '{"moduleNameMapper": {"@/(.*)": "src/users/$1"}}',
        '{"moduleNameMapper": {"db": "src/users/spare"}}',
    ),
    "staged files": (STYLE, "a.json", '{"lint-staged": {"*.css": "a"}}', '{"join": ["*.css"]}'),
    "piped to a linter": (
        PAGE,
        "a.sh",
        "find . '*.html' | xargs djhtml",
        "find . '*.html' | xargs a",
    ),
    "declared type": (PICTURE, "a.d.ts", "declare module '*.png';", "glob('*.png');"),
    "output name": (STYLE, JS, "a({filename: 'skin/[name].css'})", "a({entry: 'skin/*.css'})"),
    "step's title": (MODULE, "a.yml", "name: Check the spare parts", "run: node spare"),
    "folder in a style": (STYLE, "docs/a.scss", "$a: '../skin';", "/*= require_tree ../skin */"),
    "imports from a list": (
        "spare.py",
        PY,
        "for a in ('idna', 'json'):\n    __import__(a)",
        "for a in ('idna', 'spare'):\n    __import__(a)",
    ),
    "imports from any list": (
        "spare.py",
        PY,
        "for a in ['idna']:\n    import_module(a)",
        "for a in ['idna', b]:\n    import_module(a)",
    ),
    "generated": (MODULE, JS, "import '../.contentlayer/generated'", "import '../generated'"),
    "page beside the source": (
        "src/spare.html",
        "package.json",
        '{"private": true, "dependencies": {"vue": "3"}}',
        '{"private": true}',
    ),
    "route in a component": (
        MODULE,
        "src/App.jsx",
        "go(`${a}/users`)",
        "load(`${__dirname}/users`)",
    ),
    "django's static folders": (
        "assets/a/spare.js",
        PY,
        "STATICFILES_DIRS = [B / 'assets']\nA = 1",
        "PLUGINS = [B / 'assets']\nA = 1",
    ),
    "loader in migrations": (
        "spare.py",
        "migrations/env.py",
        "import_module(a)",
        "import_module('spare')",
    ),
    "bundle's own require": (
        "src/spare.js",
        JS,
        MINIFIED + "window.a = require(b)",
        MINIFIED + "exports.a = require(b)",
    ),
    "tailwind": (PAGE, "docs/a.css", '@source "../**/*.html";', '@embed "../**/*.html";'),
    "module cache": (
        "src/spare.js",
        JS,
        "delete require.cache[require.resolve(a)]",
        "new Worker(require.resolve(a))",
    ),
    "attribute in a bundle": ("spare.py", JS, MINIFIED + "a('spare.b')", "a('spare.b')"),
    "wildcard export": (
        MODULE,
        "package.json",
        '{"exports": {"./a/*": "./dist/views/*.js"}}',
        '{"exports": {"./a/*": "./dist/users/*.mjs"}}',
    ),
    "host with a port": (MODULE, JS, "get(`http://a:80/users/${b}`)", "get(`80/users/${b}`)"),
    "picture behind a port": (PICTURE, JS, "get('http://a:80/b')", "get(`http://a:80/users/${b}`)"),
    "minified": (PICTURE, "docs/app.js", MINIFIED + "a('spare')", MINIFIED + "a(b + '.png')"),
}


@pytest.mark.parametrize("case", CASES)
def test_only_what_can_load_a_file_keeps_it(findings_for, case):
    spare, speaker, inert, loading = CASES[case]
    files = APP | {spare: DEF if spare.endswith(".py") else EXPORT}
    assert spare in findings_for(files | {speaker: inert})[0]
    assert spare not in findings_for(files | {speaker: loading})[0]


def test_sass_names_files_only_in_its_imports(findings_for):
    files = {"index.js": "import './src/a.sass'", "src/a.sass": "@import b,\n  c\nd\n  top: 0"}
    unused, _ = findings_for(files | {f"src/_{name}.sass": "" for name in "bcd"})
    assert list(unused) == ["src/_d.sass"]


def test_the_package_manager_is_no_part_of_the_project(findings_for):
    files = APP | {MODULE: EXPORT, ".yarn/releases/yarn.cjs": "a('users/*.js')"}
    assert list(findings_for(files)[0]) == [MODULE]


def test_a_site_s_package_is_no_set_of_plug_ins(findings_for):
    files = {"main.py": "A = 'config.a.run'", "config/a.py": DEF, "config/spare.py": DEF}
    assert not findings_for(files)[0]
    assert list(findings_for(files | {"config/wsgi.py": ""})[0]) == ["config/spare.py"]


def test_a_library_that_imports_what_it_is_told_needs_no_private_module_for_that(findings_for):
    code = "def load(name):\n    import_module(name)\n"
    files = {
        "pyproject.toml": "[project]",
        "lib/__init__.py": "",
        "lib/a.py": code,
        "lib/_b.py": DEF,
    }
    assert list(findings_for(files)[0]) == ["lib/_b.py"]
    assert not findings_for(files | {"lib/a.py": code + "load(f'lib._{kind}')"})[0]


def test_a_deployed_package_is_no_library(findings_for):
    files = {"Procfile": "web: gunicorn api:run", "api/__init__.py": DEF, "api/spare.py": DEF}
    files |= {"pyproject.toml": "[project]\n[build-system]\n", "wsgi.py": "import api"}
    assert list(findings_for(files)[0]) == ["api/spare.py"]
    assert not findings_for(files | {"README.md": "from api import run"})[0]


def test_a_package_called_app_is_no_library(findings_for):
    files = {"pyproject.toml": "[project]\n[build-system]", "README.md": "from app import a"}
    files |= {"app/__init__.py": "", "app/main.py": "", "app/a.py": DEF, "app/spare.py": DEF}
    assert list(findings_for(files)[0]) == ["app/spare.py"]


@pytest.mark.parametrize(("name", "unused"), [("lib", ["src/lib1/_spare.py"]), ("other", [])])
def test_a_glob_over_the_project_s_own_package_loads_nothing(findings_for, name, unused):
    files = {"pyproject.toml": f"[project]\nname = '{name}1'", "a.sh": "xgettext src/lib1/*.py"}
    files |= {"src/lib1/__init__.py": "", "src/lib1/a.py": DEF, "src/lib1/_spare.py": DEF}
    assert list(findings_for(files)[0]) == unused


def test_collected_static_files_belong_to_installed_apps(findings_for):
    files = APP | {"static/toolbar/spare.js": EXPORT}
    assert list(findings_for(files)[0]) == ["static/toolbar/spare.js"]
    assert not findings_for(files | {"static/admin/css/base.css": ""})[0]


def test_a_library_knows_only_its_own_files(findings_for):
    files = {
        "index.html": "<script src='static/editor/editor.js'></script>",
        "static/editor/editor.js": MINIFIED + "load(skin + '.css')",
        "static/editor/dark.css": "",
        "static/spare.css": "",
    }
    assert list(findings_for(files)[0]) == ["static/spare.css"]


def test_only_some_frameworks_pick_a_settings_module(findings_for):
    files = {"main.py": "import app.settings.a", "app/settings/a.py": ""}
    files["app/settings/b.py"] = "DEBUG = False"
    assert list(findings_for(files)[0]) == ["app/settings/b.py"]
    assert not findings_for(files | {"app/settings/a.py": "import django"})[0]


@pytest.mark.parametrize(
    "start",
    [
        {"bot/start.py": "import a\n" + DEF + "if __name__ == '__main__':\n    run()"},
        {"README.md": "Run bot/start.py"},
        {"Procfile": "web: gunicorn bot.start:run"},
    ],
)
def test_a_small_program_in_a_folder_is_no_set_of_plug_ins(findings_for, start):
    files = {"bot/start.py": "import a\n" + DEF, "bot/a.py": DEF, "bot/spare.py": DEF} | start
    assert list(findings_for(files)[0]) == ["bot/spare.py"]
    assert not findings_for(files | {"bot/a.py": "import_module(name)"})[0]
