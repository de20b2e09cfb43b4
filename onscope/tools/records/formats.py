"""Cuts one file's text into records: rows, JSON or YAML objects, sections or else lines."""

import json
import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise
from typing import Any

from onscope.tools.entries import SECTION, entries
from onscope.tools.records.record import Record, Sheet, whole_lines
from onscope.tools.records.table import read_table

HEADING = re.compile(r"(#+) +(.*)")
PAIR = re.compile(r'([A-Za-z_][\w.]*)=("[^"]*"|[^\s,;]+)')
NEXT_OBJECT = re.compile(r"\s*,\s*(?=\{)")


def items(path: str, text: str) -> Sheet:
    structured = _objects(path, text) or read_table(path, text) or _yaml_list(path, text)
    return structured or _lines(path, text)


def sections(path: str, text: str) -> Sheet:
    """Cut at the highest level of heading that occurs more than once."""
    lines, in_code = whole_lines(text), False
    headings: dict[int, tuple[int, str]] = {}  # the level and the words, by line
    for at, line in enumerate(lines):
        in_code ^= line.startswith("```")
        if path.endswith((".ini", ".cfg", ".conf", ".toml")):
            headings |= {at: (1, section[1])} if (section := SECTION.match(line)) else {}
        elif not in_code and (heading := HEADING.match(line)):
            headings[at] = (len(heading[1]), heading[2].strip())
    levels = Counter(level for level, _ in headings.values())
    top = min((level for level, count in levels.items() if count > 1), default=6)
    starts = [at for at, (level, _) in headings.items() if level <= top]
    records = [
        Record(path, "".join(lines[start:end]), {"heading": headings[start][1]})
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)
    ]
    return Sheet("sections", records, "".join(lines[: starts[0]]) if starts else text)


def _lines(path: str, text: str) -> Sheet:
    return Sheet("lines", [Record(path, line, _pairs(line)) for line in whole_lines(text)])


def _pairs(line: str) -> dict[str, Any]:
    """The fields of a line of JSON, or of a log line such as `user=ann ms=12`."""
    if line.startswith("{"):
        with suppress(ValueError, RecursionError):
            return dict(json.loads(line))
    pairs = PAIR.findall(line[:2000])
    return {name: value.strip('"') for name, value in pairs} if len(pairs) > 1 else {}


def _objects(path: str, text: str) -> Sheet | None:
    """A JSON list of objects, alone or as the only such list in an object."""
    if not path.lower().endswith(".json"):
        return None
    openings, decoder = list(re.finditer(r"\[\s*(?=\{)", text)), json.JSONDecoder()
    with suppress(ValueError, RecursionError, IndexError):
        json.loads(text)
        at, records, between = openings[0].end(), [], ", "
        while True:
            fields, end = decoder.raw_decode(text, at)
            records.append(Record(path, text[at:end], fields))
            if not (gap := NEXT_OBJECT.match(text, end)):
                break
            at, between = gap.end(), gap[0]
        if openings[-1].start() < end and text[end:].lstrip().startswith("]"):
            return Sheet("objects", records, text[: openings[0].end()], between, text[end:])
    return None


def _yaml_list(path: str, text: str) -> Sheet | None:
    starts = (
        list(re.finditer(r"(?m)^( *)- \w+: ", text)) if path.endswith((".yaml", ".yml")) else []
    )
    if not starts or len({start[1] for start in starts}) > 1:
        return None
    if re.search(r"(?m)^[^\s#-]", text[starts[0].start() :]):  # something else follows the list
        return None
    places = [*(start.start() for start in starts), len(text)]
    blocks = [text[start:end].removesuffix("\n") + "\n" for start, end in pairwise(places)]
    records = [Record(path, block, {e.name: e.value for e in entries(block)}) for block in blocks]
    return Sheet("objects", records, text[: places[0]])
