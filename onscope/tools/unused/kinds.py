"""What sort of file a path is, judged by its name."""

import re
from enum import IntEnum, auto
from functools import lru_cache


class Kind(IntEnum):
    PYTHON = auto()
    JAVASCRIPT = auto()  # with TypeScript and single-file components
    TEMPLATE = auto()
    STYLE = auto()
    MEDIA = auto()
    DOC = auto()
    FOREIGN = auto()  # a programming language with no parser here
    OTHER = auto()  # configuration, data, shell scripts and everything else


EXTENSIONS = {
    Kind.PYTHON: "py pyw pyi",
    Kind.JAVASCRIPT: "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    Kind.TEMPLATE: "html htm jinja jinja2 j2 njk ejs hbs handlebars mustache pug jade liquid mako",
    Kind.STYLE: "css scss sass less styl pcss",
    Kind.MEDIA: "png jpg jpeg gif svg webp avif ico woff woff2 ttf otf eot mp3 wav ogg mp4 webm",
    Kind.DOC: "md markdown mdx rst txt adoc tex pdf",
    Kind.FOREIGN: "go rs rb erb php java kt scala groovy cs fs vb swift m mm c cc cpp h hpp dart "
    "ex exs erl hs clj cljs lua pl r jl elm res ml nim zig coffee pyx pxd qml gd ipynb marko riot",
}
KIND_OF = {extension: kind for kind, names in EXTENSIONS.items() for extension in names.split()}
ANY = frozenset(Kind)
CODE = frozenset({Kind.PYTHON, Kind.JAVASCRIPT})
ASSETS = frozenset({Kind.TEMPLATE, Kind.STYLE, Kind.MEDIA})

TEST = re.compile(
    r"(^|/)(tests?|tests_\w+|__tests__|specs?|e2e|cypress|__mocks__|__snapshots__|__fixtures__|test-d)/"
    r"|(^|/)(test[^/]*|conftest|[^/]*_(tests?|spec))\.py$"
    r"|(^|[/._-])(tests?|spec|cy|e2e|bench|test-d|stories|story)\.([cm]?[jt]sx?|svelte|vue)$"
)
# These list source files in order to check, compile, pack or skip them, which is not using them.
BYSTANDER = re.compile(
    r"(^|/)(\.[\w-]*ignore|\.git(attributes|modules)|\.editorconfig|CODEOWNERS|MANIFEST\.in"
    r"|[^/]*(lint|prettier|tailwind|biome|knip|coverage|codecov|codeclimate|nyc|nodemon"
    r"|pre-commit)[^/]*"
    r"(rc|\.(config|conf)\.\w+|rc\.\w+|\.jsonc?|\.ya?ml)|[jt]sconfig[^/]*\.json|\.flake8"
    r"|babel\.cfg|pyproject\.toml|setup\.(cfg|py)|tox\.ini|Dockerfile[^/]*|dependabot\.yml|[^/]*\.ejs\.t)$"
)
LOCK_FILE = re.compile(
    r"\.lockb?$|[-.]lock\.(json|yaml)$|\.(js|css|min)(\.\w+)?\.map$|(^|/)\.(yarn/|pnp\.)"
)
TOOL_CONFIG = re.compile(
    r"(^|/)(\.[^/]+|[^/]+\.(config|conf)(\.[\w-]+)*\.[cm]?[jt]s"
    r"|webpack[^/]*|setup\.py|noxfile\.py)$"
)


@lru_cache(maxsize=65_536)
def kind_of(path: str) -> Kind:
    _, dot, extension = path.rpartition(".")
    return KIND_OF.get(extension.lower(), Kind.OTHER) if dot else Kind.OTHER


@lru_cache(maxsize=65_536)
def is_test(path: str) -> bool:
    return TEST.search(path) is not None
