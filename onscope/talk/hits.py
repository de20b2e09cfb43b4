"""Withholds columns from search hits, which are rows of a table that lack its heading."""

import csv
import re
from collections.abc import Callable

HIT = re.compile(r"(?P<place>(?P<path>.+?\.[ct]sv):(?P<line>\d+): )(?P<row>.*)", re.IGNORECASE)
COLUMNS = re.compile(r"\[columns of (?P<path>.+?): (?P<row>.*)\]")


def hits_without_columns(lines: list[str], is_hidden: Callable[[str], bool]) -> list[str]:
    """A file's heading is the hit on its first line, or a note of the form of `COLUMNS`."""
    matches = [COLUMNS.fullmatch(line) or HIT.fullmatch(line) for line in lines]
    headings = {m["path"]: m["row"] for m in matches if m and (m.re is COLUMNS or m["line"] == "1")}
    return [
        line[: match.start("row")]
        + _without(match["row"], headings[match["path"]], is_hidden)
        + line[match.end("row") :]
        if match and match["path"] in headings
        else line
        for line, match in zip(lines, matches, strict=True)
    ]


def _without(row: str, heading: str, is_hidden: Callable[[str], bool]) -> str:
    border = max(",;|\t", key=heading.count)
    try:
        names, cells = (next(csv.reader([text], delimiter=border)) for text in (heading, row))
    except csv.Error:
        return row
    hidden = {at for at, name in enumerate(names) if is_hidden(f"{name.strip()}=")}
    kept = (cell for at, cell in enumerate(cells) if at not in hidden)
    return border.join(f'"{cell}"' if border in cell else cell for cell in kept) if hidden else row
