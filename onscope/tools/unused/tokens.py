"""Cuts text into the pieces that could be a path, a dotted name or a pattern."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from onscope.tools.unused.facts import HOLE
from onscope.tools.unused.project import fold

MAX_TOKEN = 300
TOKEN = re.compile(r"[\w@.+~/*-]+")
ASCII_TOKEN = re.compile(TOKEN.pattern, re.ASCII)
QUOTED = re.compile(r"""(?<=["'`])[\w@./-]{1,100}(?=["'`])""")
ALTERNATIVES = re.compile(r"(?<![\w./*-])([\w./*-]++)\{([\w.-]+,[\w.,-]+)\}([\w./*-]*)")
# A closing tag, jQuery's methods, a URL's host or open anchor, and a download's name.
NO_FILE = re.compile(
    r"""</\w+>|\.(html|css)\(|\{\{ ?\w*(url|host) ?\}\}(?=/)|//[\w.-]+:\d+(?=/)"""
    r"|attachment; ?filename=\S*|(?<=\.html)#[\w.]{1,200}\.(?![\w.])"
)
STYLE_HOOK = re.compile(r'\s(class|classname|id)="[\w-]*"')
PLACEHOLDER = re.compile(
    r"\{\{[^{}\n]{0,200}\}\}|\{%[^{}\n]{0,200}%\}|<%[^<>\n]{0,200}%>|[$#@]?\{[^{}\n]{0,200}\}"
    r"|\$\(?\w+\)?|%(\(\w+\))?\d*[sd]|(?<=[\w/])\[[\w-]{1,20}\]|[@+]\([\w|]{1,80}\)"
    r"""|["'] ?(\+|~|\|add:) ?[\w.()\[\]|]{1,80}( ?(\+|~|\|add:) ?["'])?"""  # 'a/' + name + '.png'
    r"""|\w ?(\+|~|\|add:) ?["']"""
)


def tokens(text: str) -> set[str]:
    text = fold("\n".join(set(text.splitlines()))).replace("\\/", "/")
    text = NO_FILE.sub(" ", text)
    forms = {text, PLACEHOLDER.sub(HOLE, text)}
    if "%" in text:
        forms.add(fold(unquote(text)))
    if "\\" in text:
        forms.add(re.sub(r"\\+", "/", text))
    for before, choices, after in ALTERNATIVES.findall(text) if "{" in text else []:
        forms.update(before + choice + after for choice in choices.split(","))
    chunks = " ".join({chunk for form in forms for chunk in form.split()})
    found = set(TOKEN.findall(chunks))
    if not text.isascii():  # Japanese puts no spaces around a file's name
        found.update(ASCII_TOKEN.findall(chunks))
    return {token.rstrip(".") for token in found if len(token) <= MAX_TOKEN}


def quoted_words(text: str) -> set[str]:
    return set(QUOTED.findall(STYLE_HOOK.sub("", fold(text))))


def trimmed(token: str) -> str:
    """Without the start that only says where to look from: `../`, `~/`, `@/` or a hole."""
    if "/" not in token:
        return token
    return re.sub(r"^([.*~@]*/)+", "", re.sub(r"/(\.?/)+", "/", token).rpartition("../")[2])


def endings(key: str) -> Iterator[str]:
    """`a/b/c`, then `b/c`, then `c`."""
    while key:
        yield key
        key = key.partition("/")[2]
