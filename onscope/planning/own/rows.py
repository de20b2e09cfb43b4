"""A result of any layout as rows of text: JSON, a table, lines, a list or like sentences."""

import ast
import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from onscope.planning.own.literals import literals

MOST_ROWS = 2000
SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bMs)(?<!\bMrs)\. (?=[A-Z])")
NO_DATA = re.compile(r"[\s|:+-]*|\(?\d+ (?:rows?|matches|results)\)?|\(nothing\)|(?i:ok)")
SAYS_NONE = re.compile(r"(?i)no\b")


def rows_of(result: str) -> list[str]:
    """Where the result names its fields, a row reads `key: value, key: value`."""
    return list(_rows(result.strip()))


@lru_cache(maxsize=64)
def _rows(result: str) -> tuple[str, ...]:
    if (found := _from_json(result)) is None:
        lines = [line for line in result.splitlines() if not NO_DATA.fullmatch(line)][:MOST_ROWS]
        if lines and all(" | " in line for line in lines) and _has_a_header(result, lines[0]):
            header, *table = (re.split(r" *\| *", line.strip("| ")) for line in lines)
            found = [_as_row(dict(zip(header, cells, strict=False))) for cells in table]
        elif len(lines) == 1:
            found = _listed(lines[0])
        elif _are_one_record(lines):
            found = [", ".join(line.strip() for line in lines)]
        else:
            found = [row for line in lines for row in _from_json(line) or [line]]
    return tuple(found[:MOST_ROWS])


def _has_a_header(table: str, first: str) -> bool:
    """A first row with no digit in it may still be data."""
    names = re.search(
        r"(?:^|\| )(?:\w+_)?(?:id|name|title|code|date|status)(?: +\||$)", first, re.I
    )
    return not re.search(r"\d", first) and bool(names or re.search(r"(?m)^[ |]*:?---", table))


def _are_one_record(lines: list[str]) -> bool:
    """Each line is another field: its own key, and not all values of one kind."""
    pairs = [re.fullmatch(r"\s*([A-Za-z][A-Za-z_ ]*): (.*)", line) for line in lines]
    keys = {pair[1] for pair in pairs if pair}
    shapes = {re.sub(r"[^\W\d]+[ a-z]*", "a", re.sub(r"[\d.,]+", "9", p[2])) for p in pairs if p}
    return len(keys) == len(lines) and len(shapes) > 1


def _listed(line: str) -> list[str]:
    """A lone line is a list if its parts are alike, as in "601, 604"."""
    if "; " in line:
        return line.split("; ")
    sentences = SENTENCE_END.split(line)
    if len(sentences) > 1 and len({each.split()[0] for each in sentences[1:] + sentences[:1]}) == 1:
        return sentences
    parts = re.split(", (?:and )?", re.sub(r"^[A-Za-z ]+: (?=[^:]*$)", "", line).rstrip("."))
    shapes = {tuple(each.kind for each in literals(f"- {part}")) for part in parts}
    lengths = [len(part.split()) for part in parts]
    are_alike = len(parts) > 1 and len(shapes) == 1 and max(lengths) - min(lengths) <= 1
    return parts if are_alike and max(lengths) <= 4 else [line]


def _from_json(text: str) -> list[str] | None:
    """Or from `str()` of a dict, which is only parsed and never run."""
    for parse in (json.loads, ast.literal_eval) if text.startswith(("{", "[")) else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(value := parse(text), dict | list):
                return [_as_row(each) for each in _records(value)]
    return None


def _records(value: Any) -> list[Any]:
    """What an envelope such as `{"ok": true, "items": [...]}` holds."""
    if isinstance(value, list):
        return value
    if all(re.search(r"\d{2}", str(key)) for key in value):  # by id
        return [f"{key}: {_as_row(each)}" for key, each in value.items()]
    inner = [each for each in value.values() if isinstance(each, dict | list)]
    is_an_envelope = len(inner) == 1 and len(value) <= 3
    holds_records = is_an_envelope and (
        isinstance(inner[0], dict) or all(isinstance(each, dict) for each in inner[0])
    )
    return _records(inner[0]) if holds_records else [value]


def _as_row(record: Any) -> str:
    if not isinstance(record, dict):
        return str(record)
    return ", ".join(f"{key}: {field}" for key, field in record.items())
