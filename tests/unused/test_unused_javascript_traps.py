"""Files that look unused and are not. Each project also has an orphan, which must be found."""

import json

import pytest

EXPORT = "export const value = 1;\n"


def manifest(*dependencies, **fields):
    content = {"private": True, "dependencies": dict.fromkeys(dependencies, "1"), **fields}
    return {"package.json": json.dumps(content)}


def index(code, *files):
    return {"src/index.ts": f"import './core';\n{code}\n", **dict.fromkeys(files, EXPORT)}


APP = manifest() | index("", "src/core.ts", "src/orphan.ts")
BASE = "import './parts/base';\n"
PARTS = ("src/parts/base.js", "src/parts/gift.js")
TRAPS = {
    "import forms": index(
        "import a from './a'; export * from './b'; import('./c'); const d = require('./d');"
        "import type { E } from './e'; import f = require('./f');",
        *(f"src/{name}.ts" for name in "abcdef"),
    ),
    "js means ts": index("import './a.js'; import './b.mjs';", "src/a.tsx", "src/b.mts"),
    "folder index": index("import './ui';", "src/ui/index.jsx"),
    "platform suffix": index("import './a';", "src/a.ios.js", "src/a.android.js"),
    "aliases": index(
        "import '@/ui/a'; import '~b'; import '@shared/c'; import 'ui/d'; import '$lib/e';",
        *("src/ui/a.ts", "src/b.ts", "src/common/c.ts", "src/ui/d.ts", "src/lib/e.ts"),
    ),
    "alias of one file": index("import '#db';", "src/postgres.ts")
    | {"tsconfig.json": '{"compilerOptions": {"paths": {"#db": ["./src/postgres"]}}}'},
    "loader syntax": index("import 'raw!./a.js'; import './b.svg?url';", "src/a.js", "src/b.svg"),
    "template import": index(BASE + "import(`./parts/${name}.js`);", *PARTS),
    "added require": index(BASE + "require('./parts/' + name);", *PARTS),
    "aliased template": index(BASE + "import(`@/parts/${name}.js`);", *PARTS),
    "vite glob": index(BASE + "import.meta.glob(['./parts/**/*.{js,ts}']);", *PARTS),
    "webpack context": index(BASE + "require.context('./parts', true, /js$/);", *PARTS),
    "readdir": index(BASE + "fs.readdirSync(path.join(__dirname, 'parts'));", *PARTS),
    "someone else's loader": index(BASE + "autoload({dir: join(__dirname, 'parts')});", *PARTS),
    "glob in settings": index(BASE, *PARTS) | {"orm.json": '{"entities": ["dist/parts/*.js"]}'},
    "glob by suffix": index("load(__dirname + '/**/*.entity{.ts,.js}');", "src/user.entity.ts"),
    "worker": index("new Worker(new URL('./crunch.ts', import.meta.url));", "src/crunch.ts"),
    "child process": index("fork(path.join(__dirname, 'crunch'));", "src/crunch.js"),
    "package script": manifest(scripts={"a": "node src/seed", "b": "node dist/mail.js"})
    | index("", "src/seed.js", "src/mail.ts"),
    "found by name": index("", "vite.config.ts", ".eslintrc.js", "src/env.d.ts", "gulpfile.js"),
    "test runner": index("", "src/a.test.ts", "src/__mocks__/fs.js", "src/A.stories.tsx"),
    "script": {"src/seed.js": "const db = require('db');\ndb.fill();\n"},
    "serverless": index("", "src/pay.js") | {"serverless.yml": "handler: src/pay.charge"},
    "global declarations": {"src/shapes.ts": "interface Point { x: number }"},
    "page named by the visitor": index("res.render(req.params.page);", "views/about.ejs"),
    "concatenated": {"gulpfile.js": "src('src/**/*.js')", "src/a.js": "function a() {}"},
    "next routes": manifest("next") | index("", "src/pages/about.tsx", "src/app/a/page.tsx"),
    "svelte routes": manifest("@sveltejs/kit") | index("", "src/routes/+page.js", "static/a.png"),
    "automatic import": manifest("unplugin-vue-components") | {"src/Card.vue": "<template/>"},
    "vue": index("import './A.vue';", "src/b.ts", "src/c.png")
    | {"src/A.vue": "<img src='@/c.png'><script lang='ts'>import b from './b'</script>"},
    "page": index("", "src/a.js", "src/b.js")
    | {"index.html": "<script src='/src/a.js'></script><script>import('./src/b')</script>"},
    "sass": index("import './a.scss';", "src/_colors.scss", "src/bg.png")
    | {"src/a.scss": "@use 'colors'; a { background: url(bg.png) }"},
    "view without extension": index("res.render('shop/cart');", "views/_head.pug")
    | {"views/shop/cart.pug": "include ../_head\n"},
    "source of a committed build": index("", "js/a.js", "ts/a.ts", "js/b.min.js", "lib/b.js")
    | {"index.html": "<link href=css/c.css><script src=js/a.js></script><script src=js/b.min.js>"}
    | {"css/c.css": "", "sass/c.scss": ""},
    "type comment": index("/** @type {import('./shapes').A} */", "src/shapes.ts"),
    "flow": index("import './a';", "src/b.js")
    | {"src/a.js": "opaque type A = {| b: ?B |};\nimport typeof B from './b';\n"},
    "workspace package": index("import '@acme/ui/button';", "packages/ui/src/button.ts"),
}


@pytest.mark.parametrize("trap", TRAPS)
def test_only_the_orphan_is_unused(findings_for, trap):
    unused, _ = findings_for(APP | TRAPS[trap])
    assert list(unused) == ["src/orphan.ts"]


@pytest.mark.parametrize(
    "files",
    [
        index("require(process.argv[2]);"),
        index("import(`./${name}`);"),
        index("import './routeTree.gen';"),
        index("import(`@unknown-alias/${name}.js`);"),
        manifest("nuxt"),
        manifest(private=False, main="dist/index.js", files=["dist"]),
        manifest(exports={"./*": "./src/*.ts"}),
        {"package.json": "{ broken"},
    ],
)
def test_nothing_is_unused_when_any_module_could_be_loaded(findings_for, files):
    unused, unsure = findings_for(APP | files)
    assert not unused
    assert "src/orphan.ts" in unsure


def test_a_library_with_an_export_map_offers_only_that(findings_for):
    exports = {".": "./dist/index.js", "./extra": "./dist/extra.js"}
    unused, _ = findings_for(
        APP | manifest(private=False, exports=exports) | {"src/extra.ts": EXPORT}
    )
    assert list(unused) == ["src/orphan.ts"]
