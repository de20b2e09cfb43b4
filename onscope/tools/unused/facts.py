"""What one file says about other files. Each language's reader fills this in."""

import re
from dataclasses import dataclass, field

HOLE = "*"  # stands for the part of a string that is only known at run time
MAX_DEPTH = 12  # of expressions and variables followed to work out a string
MAX_SHAPE = 1000  # characters kept of such a string
# In the source of an expression: its value comes from outside the project.
OUTSIDE_INPUT = re.compile(r"\b(argv|environ|getenv|env|input|args|opts|request|req|stdin)\b")
STARTS_WITH_HOST = re.compile(
    r"""(?i)(f?["'`])?[${]*(?!import\.meta)[\w.]*(url|host|origin|endpoint|api)(\}|\s*\+\s*["'`])\w*/"""
)


@dataclass
class Facts:
    imports: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)  # values in code, with holes
    computed_imports: set[str] = field(default_factory=set)  # import names, with holes
    listings: set[str] = field(default_factory=set)  # folders and globs that it lists, with holes
    listed_variables: str = ""  # where a listing's folder is unknown, its name is the only clue
    text: str = ""  # what no parser took apart: configuration, markup, other languages
    prose: str = ""
    passive_options: str = ""  # aliases and the like, which can name a file but load no folder
    python_source: str = ""  # if it parsed
    understood: bool = True
    unread: bool = False  # too large, or not readable
    is_script: bool = False  # it does something when it is run
    exports: bool = False
    only_functions: bool = False
    starts_processes: bool = False
    loads_from_input: bool = False  # the user picks the module to import
    knows_own_folder: bool = False
    has_folder_option: bool = False  # `dirs` or `globs`
    is_bundle: bool = False  # minified, or a library as it is distributed

    @property
    def loads_blindly(self) -> bool:
        """It imports something, and nothing in the name says from where."""
        return any(is_blank(name) for name in self.computed_imports)


def unparsed(source: str) -> Facts:
    """Code that no parser took. Assume that it lists every folder that it names."""
    loads = re.search(r"import_module|__import__|iter_modules|spec_from_file", source) is not None
    return Facts(text=source, understood=False, listings={HOLE}, loads_from_input=loads)


def is_below_a_hole(shape: str) -> bool:
    return shape.startswith(HOLE) and "/" in shape


def without_host(shape: str, source: str) -> str:
    """`API_URL + "/users"` is a URL, where `ROOT + "/users"` would be a folder."""
    return "/" + shape.lstrip("*/") if STARTS_WITH_HOST.match(source) else shape


def is_blank(shape: str) -> bool:
    """Only holes, separators and perhaps an extension."""
    return HOLE in shape and re.fullmatch(r"[*./:\\]*(py|[cm]?[jt]sx?)?", shape) is not None
