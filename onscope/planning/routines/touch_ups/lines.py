"""Which of a file's lines a request speaks of."""

import re

from onscope.planning.routines.clauses import wording
from onscope.planning.routines.request import Request
from onscope.scope.places import paths_in
from onscope.tools.records.sheet import Sheet
from onscope.words import best_matches, contains, terms

Edits = list[tuple[str, str]]  # (old text, new text); none if the request is for something else
MARKS_AND_VALUE = re.compile(r"^\W+(?:x\] )?|\s*[=:].*")


def lines_of(sheet: Sheet) -> list[str]:
    return [record.text.rstrip("\n") for record in sheet.records]


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def lines_meant(request: Request, lines: list[str]) -> list[str]:
    """Those that the request spells out, or else the one that shares most words with it."""
    said = request.stated.lower()
    bare = {line: MARKS_AND_VALUE.sub("", line).lower() for line in lines}
    spelled = {text for text in bare.values() if text and text in said and contains(said, text)}
    longest = {text for text in spelled if not any(text in other for other in spelled - {text})}
    if longest:
        return [line for line in lines if bare[line] in longest]
    names = [path for path in paths_in(*request.orders) if path not in request.links]
    closest = best_matches(lines, terms(" ".join([wording(request.statements), *names])))
    return closest if len(closest) == 1 else []
