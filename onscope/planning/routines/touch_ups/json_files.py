"""Edits to a JSON file that keep its layout: a new entry, or its syntax mended."""

import json
import re

from onscope.planning.routines.phrases import captured
from onscope.planning.routines.request import Request
from onscope.planning.routines.touch_ups.lines import Edits, indent_of, lines_of
from onscope.scope.vocabulary import any_of
from onscope.tools.records.sheet import Sheet
from onscope.words import best_matches, terms

KEY_AND_VALUE = re.compile(
    r"(?:add|に) ?([\w@/.-]+)(?: =|:| をバージョン| version)? ([~^]?\d[\w.]*\w|\d|true|false)",
    re.IGNORECASE | re.ASCII,
)
LITERAL = re.compile(r"0|[1-9]\d*|true|false")
MENDS = any_of(r"fix|repair|correct|valid|pars\w+|syntax", "直し|修正|構文")
BADLY_QUOTED = re.compile(r"'([^'\"\n]*)'|([A-Za-z_]\w*)(?=\s*:)")
PYTHON_FLAG = re.compile(r"^(?:True|False)\b")
MOST_FAULTS = 20


def add_entry(request: Request, sheet: Sheet) -> Edits:
    """A new key and value, in the object that the request names or else in the outermost."""
    path, lines = request.files[0], lines_of(sheet)
    adds = request.has_verb("add", "write") and request.has_only_verbs("add")
    if not adds or not path.endswith(".json") or sheet.kind != "lines":
        return []
    said = request.text.replace(path, " ")
    openings = best_matches([line for line in lines if line.endswith('": {')], terms(said))
    opening = min(openings, key=len, default="{")
    entry = _entry(said, [quote for quote in request.quotes if f'"{quote}"' not in opening])
    if not entry or lines.count(opening) != 1 or any(f"{entry[0]}:" in line for line in lines):
        return []
    below, depth = lines[lines.index(opening) + 1 :], len(indent_of(opening))
    ends = [n for n, line in enumerate(below) if line.strip() and len(indent_of(line)) <= depth]
    if not ends or not below[ends[0]].lstrip().startswith("}"):
        return []  # the indentation does not show where the object ends
    old = "\n".join([opening, *below[: ends[0]]]).rstrip()
    comma, indent = "" if old == opening else ",", indent_of(next(filter(str.strip, below)))
    return [(old, f"{old}{comma}\n{indent}{entry[0]}: {entry[1]}")]


def _entry(text: str, quotes: list[str]) -> list[str]:
    """The key and the value, each as JSON."""
    if len(quotes) == 2:
        return [json.dumps(quote, ensure_ascii=False) for quote in quotes]
    if not (spelled := KEY_AND_VALUE.search(text)):
        return []
    key, value = spelled.groups()
    return [json.dumps(key), value if LITERAL.fullmatch(value) else json.dumps(value)]


def mend(request: Request, sheet: Sheet) -> Edits:
    """At each place that the parser points to."""
    if not request.files[0].endswith(".json") or not request.says(MENDS):
        return []
    text = mended = sheet.text_with(sheet.records).rstrip("\n")
    for _ in range(MOST_FAULTS):
        try:
            json.loads(mended)
            return [(text, mended)] if mended != text else []
        except json.JSONDecodeError as error:
            mended = _mended(mended[: error.pos], mended[error.pos :], error.msg)
        except (RecursionError, ValueError):  # nested too deep, or a number too long
            break
    return []


def _mended(before: str, after: str, message: str) -> str:
    """Only punctuation changes, so no value can."""
    body = before.rstrip()
    if after[:1] == "," and after[1:].lstrip()[:1] in ("}", "]"):
        return before + after[1:]
    if body.endswith(",") and after[:1] in ("}", "]"):
        return body[:-1] + before[len(body) :] + after
    if "',' delimiter" in message and "\n" in before[len(body) :] and after:
        return f"{body},{before[len(body) :]}{after}"
    if word := BADLY_QUOTED.match(after):
        return f'{before}"{captured(word)}"{after[word.end() :]}'
    return before + PYTHON_FLAG.sub(lambda flag: flag[0].lower(), after)
