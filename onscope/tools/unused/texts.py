"""Sorts a file's text by what it can do. A sentence, a sample or a linter's list loads nothing."""

import re

from onscope.tools.unused.facts import Facts
from onscope.tools.unused.kinds import CODE, Kind, kind_of
from onscope.tools.unused.project import fold
from onscope.tools.unused.tokens import quoted_words, tokens

SETTINGS = re.compile(
    r"(^|/)(\.?[^/.]*|\.env\.[^/]*)$"
    r"|\.(ya?ml|toml|ini|cfg|conf|json.?|xml|env|\w*sh|bat|cmd|ps1|tf|mk|spec|service)$"
)
NO_SETTINGS = re.compile(
    r"(^|/)([A-Z]+-)?(LICEN[CS]E|COPYING|AUTHORS)(-[A-Z]+)?$|\.(eps|ai|pot?)$"
    r"|(^|/)(releasenotes|changelogs?(\.d)?)/.*\.ya?ml$"
)
SAMPLE_DATA = re.compile(r"(^|/)(fixtures|test_?data)/")
PYTHON_IMPORT = re.compile(r"\bfrom\s++\S++(?=\s++import\b)|\bimport\b(?:\s*+\([^()]*+|.*)")
# Only words. A setting that is commented out, such as `# - audit`, may be switched on again.
# A command is words too, but it does not start with a capital letter.
SENTENCE_IN_SETTINGS = re.compile(
    r"(?m)^[ \t]*+#++ [A-Za-z]++,?+( [A-Za-z']++[,.]?+)++$"
    r"|(?<![\w./-])[A-Z][a-z]++(,?+ [A-Za-z']++(?![\w/-]|\.\w)){2,}+"
)
SENTENCE = re.compile(r"(?<![\w./-])[A-Za-z]++(,?+\s[A-Za-z]++(?![\w/-]|\.\w))++")
FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---", re.DOTALL)
# How Sass, Pug, Handlebars and their like name a file without quotes.
INCLUSION = re.compile(
    r"(?:(?<![\w-])(?:include|extends?|import|require\w*|layout|partial|render|template)\b"
    r"|@use|@forward|\{\{[#~! ]{0,3}[<>])(?:.*,\s*\n)*+.*"
)
CODE_SAMPLE = re.compile(r"(?ms)^[ \t]*+(```++|~~~++)[^\n`]*+\n.*?(?:^[ \t]*+\1|\Z)")
CHECKER = (
    r"(?:(?:es|ts|py|dj|ox|curly|style)lint|prettier|jshint|htmlhint|djhtml|djade|isort|yapf|black"
    r"|flake8|ruff|mypy|autopep8|autoflake|pyupgrade|django-upgrade|codespell)"
)
# A command that goes through files to check or format them, and loads no rules of the project's.
CHECK = re.compile(
    r"(?m)^@source .*"  # Tailwind
    rf"|\b(?:git ls-files|find) [^|\n]{{0,200}}+\| xargs (?:-\w+ )?{CHECKER}\b"
    rf"""|(?:^|["'&;:]|\b(?:run|npx|exec|yarn|pnpm)|-m)[ \t@]{{0,20}}+{CHECKER}"""
    r"(?: ++(?![\w-]*(?:rule|plugin|config))"
    r"""(?:[\w./*{},=-]++(?![(:$])|\\?["'][\w./*{},|()+-]++\\?["']))++"""
)
# Options that say where to look, or what to skip or check. The value may have brackets inside.
PASSIVE_OPTION = re.compile(
    r"(?<![\w.-])((?:alias|aliases|_moduleAliases|moduleNameMapper|modulePaths|includePaths|loadPaths"
    r"|exclude|ignore[sd]?|\w+IgnorePatterns|collectCoverageFrom|lint-staged|lintFilePatterns)"
    r"""["']? ?[:=] ?)([\[{](?:[^\[\]{}]++|[\[{][^\[\]{}]*+[\]}])*+[\]}])"""
)
OPTION_HINTS = ("lias", "Mapper", "Paths", "exclude", "gnore", "Coverage", "lint")
RUNS_CODE = re.compile(r"=>|function|import|require|\) ?\{")
# An import of a folder takes only its index, and a section's heading in YAML is no path.
NO_FOLDER = re.compile(
    r"""(?m)(?:\bfrom|\bimport|\brequire\() ?["'][\w@~./-]++["'](?! ?\+)|^\w++:$"""
)
# In package.json: search terms, and other people's packages with their versions.
NPM_LABELS = re.compile(r'''"keywords": ?\[[^\[\]]*+\]|"[\w-]++": ?"[~^]\d[\w.-]*+"''')
WORD = re.compile(r"[\w@./:-]+")


def split_off_options(source: str) -> tuple[str, str]:
    """The source with its passive options emptied, and what they held."""
    held = []

    def emptied(option: re.Match[str]) -> str:
        if RUNS_CODE.search(option[2]):
            return option[0]
        held.append(option[2])
        return f"{option[1]}[]"

    has_any = any(word in source for word in OPTION_HINTS)  # far quicker than the expression
    return PASSIVE_OPTION.sub(emptied, source) if has_any else source, "\n".join(held)


def split_off_prose(path: str, facts: Facts) -> tuple[str, str]:
    """The text that may load files, and the text that at most names them."""
    text = "\n".join([facts.text, *facts.strings, *facts.computed_imports])
    if path.endswith("package.json"):
        text = NPM_LABELS.sub("", text)
    inert = CODE_SAMPLE if path.endswith(".mdx") else CHECK
    prose = [match[0] for match in inert.finditer(text)]
    return inert.sub(" ", text) if prose else text, "\n".join([facts.prose, *prose])


def values(facts: Facts, text: str) -> set[str]:
    """A word counts only where it is a value of its own, and so never in a sentence."""
    is_only_text = not facts.strings and not facts.computed_imports
    markup = "\n".join(
        [text if is_only_text else facts.text, *(s for s in facts.strings if "<" in s)]
    )
    return quoted_words(markup) | {fold(s) for s in facts.strings if WORD.fullmatch(s)}


def bare_names(path: str, facts: Facts, text: str) -> set[str]:
    """Words that can name a file though they have no quotes."""
    kind = kind_of(path)
    if kind is Kind.OTHER:
        return tokens((SENTENCE_IN_SETTINGS if SETTINGS.search(path) else SENTENCE).sub("", text))
    if kind is Kind.PYTHON and not facts.understood:  # any other name of a file is in quotes
        code = re.sub(r"\\\r?\n", " ", text)
        uncommented = re.sub("#.*", "", code)  # a comment may have brackets, and a string a #
        return tokens("\n".join(PYTHON_IMPORT.findall(f"{code}\n{uncommented}")))
    if kind in CODE or kind is Kind.FOREIGN:
        return set() if facts.understood else tokens(text)
    inclusions = [] if kind is Kind.DOC else INCLUSION.findall(text)
    found = tokens("\n".join(FRONT_MATTER.findall(text) + inclusions))
    if path.endswith((".html", ".htm")):
        found = {token for token in found if "/" in token}
    return found | {token.lstrip("/") for token in found}  # here, a leading slash makes no URL
