"""A library's docs, tests and build keep what they can use, not its whole source."""

import json

import pytest

PYTHON = {
    "pyproject.toml": '[build-system]\n[project]\nname = "latch"',
    "latch/__init__.py": "",
    "latch/doors.py": "def shut(): ...",
    "latch/_spare.py": "def tidy(): ...",
}
SPHINX = {"docs/conf.py": "import os, sys\nsys.path.insert(0, os.path.abspath('../latch/'))"}
FILE_TYPE = {"tests/test_doors.py": "import latch.doors\nopen(f'{path}.latch')"}


@pytest.mark.parametrize(
    "more", [SPHINX, FILE_TYPE, {"links.py": "print(page + '.html#latch.' + name)"}]
)
def test_the_package_s_name_keeps_no_private_module(findings_for, more):
    assert list(findings_for(PYTHON | more)[0]) == ["latch/_spare.py"]


@pytest.mark.parametrize(
    "more",
    [
        SPHINX | {"latch/doors.py": "def pick(name): return import_module(f'latch._{name}')"},
        SPHINX | {"latch/doors.py": "def load(n): __import__(n)\ndef pick(n): load(f'_{n}')"},
        FILE_TYPE | {"latch/doors.py": "def pick(name): return load(f'_{name}')"},
        SPHINX | {"docs/api.rst": ".. automodule:: latch._spare"},
        {"docs/conf.py": SPHINX["docs/conf.py"] + "\nextensions = ['latch._spare']"},
        {"docs/conf.py": SPHINX["docs/conf.py"] + "\nextensions = ['_spare']"},
        {"docs/conf.py": SPHINX["docs/conf.py"] + "\nimport _spare"},
        {"links.py": "print(load('latch.' + name))"},
        {"links.py": "print('api.html#latch._spare.tidy')"},
    ],
)
def test_a_private_module_that_may_be_meant_is_kept(findings_for, more):
    assert "latch/_spare.py" not in findings_for(PYTHON | more)[0]


def test_sphinx_keeps_its_folder_of_extensions(findings_for):
    conf = "import sys\nsys.path.append('../_ext')\nextensions = NAMES"
    files = {"docs/conf.py": conf, "_ext/__init__.py": "", "_ext/roles.py": "def setup(app): ..."}
    assert "_ext/roles.py" not in findings_for(PYTHON | files)[0]


EXPORT = "export const a = 1;"
SOURCES = {
    "src/merge.ts": "export * from './plain';",
    "src/plain.ts": EXPORT,
    "src/spare.ts": EXPORT,
}
TSUP = {"tsup.config.ts": "export default {entry: {renamed: 'src/merge.ts'}}"}


def package(target, scripts):
    return {"package.json": json.dumps({"exports": {".": target}, "scripts": scripts})}


def test_the_source_of_an_export_is_an_entry_point(findings_for):
    files = SOURCES | package("./dist/merge.mjs", {"build": "unbuild"})
    assert list(findings_for(files)[0]) == ["src/spare.ts"]


def test_an_exported_loader_keeps_its_folder(findings_for):
    loader = {"src/merge.ts": "import './plain'; export const load = (name) => import(name);"}
    assert not findings_for(SOURCES | loader | package("./dist/merge.mjs", {}))[0]


@pytest.mark.parametrize(
    ("build", "unused"), [("tsup", ["src/spare.ts"]), ("tsup && yarn docs:build", [])]
)
def test_building_the_docs_ships_nothing_unless_the_build_does_it(findings_for, build, unused):
    scripts = {"build": build, "docs:build": "yarn --cwd website build"}
    files = SOURCES | TSUP | package("./dist/renamed.js", scripts)
    assert list(findings_for(files)[0]) == unused


@pytest.mark.parametrize("folder", ["type-tests", "typescript_test", "test-types"])
def test_a_test_of_types_is_kept(findings_for, folder):
    files = SOURCES | TSUP | package("./dist/renamed.js", {"build": "tsup"})
    assert list(findings_for(files | {f"{folder}/calls.ts": EXPORT})[0]) == ["src/spare.ts"]
