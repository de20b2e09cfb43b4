"""A build or a setting keeps the files that it can hand to the outside, and no others."""

import json

import pytest

EXPORT = "export const a = 1;"
SOURCES = {"src/index.ts": EXPORT, "src/spare.ts": EXPORT}
EVERYTHING = {".": "./dist/index.mjs", "./*": "./*"}
RENAMED = {".": "./dist/renamed.js"}


def package(build="unbuild", exports=EVERYTHING, files=("dist",), **more):
    manifest = {"exports": exports, "files": files, "scripts": {"build": build}} | more
    return {"package.json": json.dumps(manifest)}


def tsup(entry, exports=RENAMED, head=""):
    return package("tsup", exports) | {"tsup.config.ts": f"{head}export default {{entry: {entry}}}"}


@pytest.mark.parametrize("files", [package(), tsup("['src/index.ts']")])
def test_a_source_that_is_neither_bundled_nor_shipped_is_not_public(findings_for, files):
    assert list(findings_for(SOURCES | files)[0]) == ["src/spare.ts"]


@pytest.mark.parametrize(
    "files",
    [
        package(files=["dist", "src"]),
        package(files=["**"]),
        package(files=["."]),
        package(files=[]),
        package(private=True),
        package(unbuild={"entries": ["src/"]}),
        package("tsc"),
        package("unbuild && tsc"),
        package("unbuild && yarn tsc"),
        package("unbuild && node copy.js"),
        package("tsup src"),
        package("tsup src/*.ts"),
        package("rollup -c tools/all.js"),
        package(scripts={"build": "unbuild && npm run rest", "rest": "babel src -d dist"}),
        package(exports={".": "./dist/index.mjs", "./*": "./dist/*"}),
        package(exports=RENAMED),
        package() | {"build.config.ts": "export default {entries: [{input: './src/'}]}"},
        package() | {"build.config.json": '{"entries": ["src/"]}'},
        tsup("['src/index.ts', 'src/spare.ts']"),
        tsup("['src/index.ts', 'src/**/*.ts']"),
        tsup("['src/index.ts', `src/${name}.ts`]"),
        tsup("['src/index.ts', ...fs.readdirSync(folder)]"),
        tsup("['src/index.ts', ...rest]", head="import rest from './rest';"),
        tsup("['src/index.ts']", exports={"./*": "./dist/*.js"}),
    ],
)
def test_a_source_that_may_be_shipped_is_kept(findings_for, files):
    assert "src/spare.ts" not in findings_for(SOURCES | files)[0]


SETTINGS = """INSTALLED_APPS = []
CONTENT = BASE / "content"
DIRS = [CONTENT / "templates"]
STATICFILES_DIRS = [CONTENT / "assets"]
DEBUG = True
"""
SITE = {
    "manage.py": "import django.core, settings",
    "settings.py": SETTINGS,
    "content/templates/spare.html": "",
    "content/assets/spare.css": "",
    "content/images/photo.png": "",
}


def test_settings_name_a_folder_on_the_way_to_its_templates(findings_for):
    assert list(findings_for(SITE)[0]) == [
        "content/assets/spare.css",
        "content/templates/spare.html",
    ]


@pytest.mark.parametrize(
    "more",
    [
        {"settings.py": SETTINGS + "PAGES = os.listdir(CONTENT)"},
        {"main.py": "pack(BASE / 'content')"},
    ],
)
def test_a_folder_that_may_be_taken_whole_keeps_its_templates(findings_for, more):
    assert not findings_for(SITE | more)[0]


def test_a_template_formatter_uses_no_template(findings_for):
    files = {"main.py": "", "justfile": "fmt:\n\tfind . -name '*.html' | xargs djade\n"}
    assert list(findings_for(files | {"templates/spare.html": ""})[0]) == ["templates/spare.html"]
