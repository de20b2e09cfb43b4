"""Hands each file to the reader for its kind."""

import os
from itertools import filterfalse
from pathlib import Path

from onscope.tools.text import MAX_TEXT_BYTES, decode
from onscope.tools.unused.facts import Facts, is_blank, unparsed
from onscope.tools.unused.javascript import read_embedded_scripts, read_javascript
from onscope.tools.unused.kinds import ASSETS, CODE, LOCK_FILE, Kind, kind_of
from onscope.tools.unused.python import read_python
from onscope.tools.unused.texts import NO_SETTINGS, SETTINGS, split_off_options

MAX_PARSED_CHARACTERS = 1_000_000  # larger code is generated, and is only searched for names


def read_facts(root: Path, path: str) -> Facts:
    kind = kind_of(path)
    if LOCK_FILE.search(path) or (kind is Kind.MEDIA and not path.endswith(".svg")):
        return Facts()
    try:
        with open(f"{root}/{path}", "rb", buffering=0) as file:  # noqa: PTH123 (a Path is slow)
            data = file.readall() if os.fstat(file.fileno()).st_size <= MAX_TEXT_BYTES else None
    except OSError:
        data = None
    if data is None:
        return Facts(understood=False, unread=True)
    decoded = decode(data)
    text = decoded.text if decoded else ""
    is_binary = b"\0" in data and not (decoded and decoded.bom)
    if is_binary and (kind in CODE | ASSETS or data.startswith(b"SQLite")):
        # A database, or source that is damaged, can still hold the names of files.
        text += "\n" + data.decode(errors="replace")
        return unparsed(text) if kind in CODE else Facts(text=text, understood=False)
    if kind in CODE and decoded is None:
        return Facts(understood=False, unread=True)
    match kind:
        case Kind.MEDIA if "href" not in text and "url(" not in text:
            return Facts()
        case Kind.PYTHON:
            return unparsed(text) if len(text) > MAX_PARSED_CHARACTERS else read_python(text, path)
        case Kind.JAVASCRIPT:
            return _read_script(text, path)
        case Kind.TEMPLATE:
            return read_embedded_scripts(text)
        case Kind.FOREIGN:
            return unparsed(text)
        case Kind.DOC if not path.endswith(".mdx"):
            return Facts(prose=text)
        case Kind.OTHER if NO_SETTINGS.search(path):
            return Facts(prose=text)
        case Kind.OTHER if SETTINGS.search(path):
            text, options = split_off_options(text)
            return Facts(text=text, passive_options=options)
    return Facts(text=text)


def _read_script(text: str, path: str) -> Facts:
    if len(text) > MAX_PARSED_CHARACTERS:
        facts = unparsed(text)
    else:
        code, options = split_off_options(text)
        facts = read_javascript(code, path)
        facts.passive_options = options
    facts.has_folder_option = "dirs" in text or "globs" in text
    facts.is_bundle = _is_bundle(text)
    if facts.is_bundle and "window" in text:  # its `require(id)` stays inside the bundle
        facts.computed_imports = set(filterfalse(is_blank, facts.computed_imports))
        facts.loads_from_input = False
    return facts


def _is_bundle(script: str) -> bool:
    is_minified = len(script) > 200 * script.count("\n") and script.count("function(") > 20
    has_banner = script.startswith("/*!" if len(script) < 200_000 else "/*")
    return is_minified or (has_banner and len(script) > 20_000)
