"""A question about one file: count, add up, look up, list or rank its lines or rows."""

import re

from onscope.planning.on_request.tables import drafted, without_paths
from onscope.planning.routines.phrases import FINDS_REPEATS, OF_LINES, captured, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.leftovers import is_neutral
from onscope.planning.routines.reading.selection import read_records
from onscope.planning.routines.request import Request
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.entries import entries

PLACES_IT = any_of("(?:under|below|above) (?:its|the)")  # "list them under the heading" is an edit
COUNTED = either(r"how many (\w+)")
PROPERTY = either(
    r"\bthe (\w+) (?:of|for)\b|\bhow many (\w+) (?:did|does)\b.*\b(?:take|last|weigh|cost)\b",
    r"\b(?!it|wh\w+|that|t?here|let)\w+['’]s (?!the |an? |detail|info|prof)(?:\w+ of )?(\w+)",
    r"の[ァ-ヶー]*([一-龥]{2,}|[ァ-ヶー]{2,})(?:を|は[何?？い])",
)


def question(request: Request) -> Want | None:
    paths = request.sources
    if request.changes or request.new_files or len(paths) != 1 or request.asks(PLACES_IT):
        return None
    if not (request.files or request.asks(OF_LINES)) or not request.has_only_verbs("tell"):
        return None
    if drafted(without_paths(request.text, paths), paths[0], request.workspace):
        return None  # SQL has no limit of size
    reading = read_records(request, paths)
    query = reading.query
    query.others = bool(query.unique and request.asks(FINDS_REPEATS))
    if reading.sheet.kind == "lines":
        is_meant = _counts_lines(reading) if query.figure else _shows_lines(reading)
    else:
        is_meant = bool(reading.selects or query.figure or query.order_by)
        is_meant = is_meant and not _asks_for_another_column(reading)
        query.fields = query.fields if query.figure else _columns_shown(reading)
        query.must_match = bool(query.where) and query.figure != "count"
    if not is_meant or not reading.is_whole:
        return None
    return request.answer(query).but(unread=reading.unread)


def _asks_for_another_column(reading: Reading) -> bool:
    """Of one row, something that no column holds. The row would pass for an answer."""
    if not reading.query.where or reading.named_fields() or len(reading.picked()) != 1:
        return False
    asked = (captured(match) for match in PROPERTY.finditer(reading.request.without_paths))
    return any(not is_neutral(word) and not reading.fields.named_in(word) for word in asked)


def _counts_lines(reading: Reading) -> bool:
    query, sheet, says_lines = reading.query, reading.sheet, reading.request.asks(OF_LINES)
    if not (reading.selects or query.fields or query.per or says_lines):
        return False
    counted = COUNTED.search(reading.request.text)
    if (
        counted
        and not says_lines
        and any(re.search(rf"(?<![\d:-])\d+ {counted[1]}\b", r.text) for r in reading.picked())
    ):
        return False  # "how many days" asks for the 30 of "30 days"
    if len(query.where) > 1 and not reading.picked():
        return False  # the words were hardly meant as tests of one line
    if not query.where or says_lines or query.paths[0].endswith((".log", ".txt", ".md")):
        return True
    return not entries(sheet.text_with(sheet.records)[:300])  # "how many workers" is a setting


def _shows_lines(reading: Reading) -> bool:
    query, request = reading.query, reading.request
    if not request.files:
        return False
    if query.order_by or query.unique or (reading.selects and request.asks(OF_LINES)):
        return True
    is_a_checklist = any(test.values[0] in ("[ ]", "[x]") for test in query.where)
    return is_a_checklist or bool(query.first and query.paths[0].endswith((".log", ".txt")))


def _columns_shown(reading: Reading) -> list[str]:
    """Those that are named, after one that tells the rows apart. None means all."""
    query, named = reading.query, reading.named_fields()
    if query.unique in reading.fields.values:
        named.append(query.unique)
    if not named or (query.first and reading.sheet.kind == "objects"):
        return []
    is_a_look_up = len(reading.picked()) == 1 and not query.first
    label = [] if query.unique or is_a_look_up else reading.fields.of_kind("text")[:1]
    return list(dict.fromkeys(filter(None, [*label, *named, query.order_by])))
