"""Records picked, merged, converted or moved into another file, new or not."""

from pathlib import PurePosixPath

from onscope.planning.routines import jobs
from onscope.planning.routines.contents.in_place import saved_in_place, what_stays
from onscope.planning.routines.phrases import (
    COLUMN,
    HEADER,
    JOINS,
    MOVES,
    OF_LINES,
    REMOVES,
    SECTION,
    captured,
    either,
)
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.selection import read_records
from onscope.planning.routines.request import Request
from onscope.scope.mentions import PATH
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.records.query import Query
from onscope.tools.records.sheet import files_at

LISTS_IN = either(rf"\blist\b.* in (?:a new |a file )?{PATH}", f"{PATH} ?にまとめ")
ITEMS = either(r"(\w+) item", r"(\w+) ?(?:の項目|アイテム)")
AT_THE_END = any_of("last line of|(?:bottom|end) of")
NEXT_TO = either("next to|beside")
OVERWRITES = either("overwrit", "上書")
IN_ORDER = any_of("order")
WITH_THEIR_FILE = either(r"file ?names?|(?:its|their|the) (?:file|path)\b|\bfile:", "ファイル名")
ALL = any_of(r"all|every\w*|each|list|only|just|per", "全|すべて|一覧|だけ|ずつ")
ONLY = any_of("only|just", "だけ")
KEEPS_ALL_COLUMNS = either(r"\ball (?:the )?columns|numer|number", "数値")  # "age as a number"
TABLE = either("table", "表")
EXTRACTED = any_of(
    "e-?mail addresses|(?:every|each) (?:e-?mail address|url)|urls", "メールアドレス(?=を)"
)
WITH_MORE = either(r"\bnames?(?: and|,)|\band (?:their )?names?\b", "名前[と、]|と名前")
CONVERTIBLE = (".csv", ".tsv", ".json", ".jsonl")


def into_a_file(request: Request) -> Want | None:
    if not (to := _target(request)):
        return None
    paths = [path for path in request.files if path != to] or request.patterns
    if to in (files := files_at(request.workspace, paths)):
        paths = [file for file in files if file != to]
    if (request.says(JOINS) or request.has(IN_ORDER)) and request.listed:
        want = _written(request, Query(paths=request.listed), to)
        return want.but(calls=[jobs.read(request.files[0]), *want.calls])
    if not paths or not (request.files or any(map(request.says, (JOINS, OF_LINES, ITEMS)))):
        return None
    moves = bool(request.asks(MOVES) or (request.asks(REMOVES) and to in request.files))
    if request.asks(REMOVES) and not moves:  # "save a copy with the X rows removed"
        return _written(request, kept, to) if (kept := what_stays(request, paths)) else None
    return _carried_over(request, paths, to, moves)


def _target(request: Request) -> str:
    linked = [path for path in request.files if request.links[path] == "to"]
    if not request.new_files:
        if not linked and len(request.files) == 2 and request.asks(AT_THE_END):
            linked = request.files[1:]
        return linked[0] if request.changes and len(linked) == 1 < len(request.sources) else ""
    new, link = request.new_files[0], request.links[request.new_files[0]]
    if len(request.new_files) > 1 or ((linked or link == "from") and not request.has(NEXT_TO)):
        return ""  # it is rather a source whose name is misspelt
    return new if request.changes or (link in ("in", "to") and request.asks(LISTS_IN)) else ""


def _carried_over(request: Request, paths: list[str], to: str, moves: bool) -> Want | None:
    if not request.has_only_verbs("tell", "copy", "move", "add", "delete", "set"):
        return None
    is_a_section = request.says(SECTION) and len(paths) == 1 and paths[0].endswith(".md")
    reading = read_records(request, paths, unit="sections" if is_a_section else "items")
    query, is_a_search = reading.query, reading.sheet.kind == "lines" and not request.files
    if is_a_search and query.where and request.says(WITH_THEIR_FILE):
        query.template = "{@path}: {@text}"
    query.fields = query.fields if query.figure else _columns(reading, to)
    if query.per and (header := HEADER.search(request.text)) and header[0].count(",") == 1:
        query.labels = header[0].split(",")
        reading.orders.take_text(header[0])
    if reading.unread or not reading.is_whole or not _is_a_job(reading, to, moves):
        return None
    want = _written(request, query, to)
    if not (moves and reading.selects):
        return want
    # Taken out only once they are written, so that nothing is ever in neither file.
    taken_out = saved_in_place(request, query.model_copy(update={"others": not query.others}))
    return want.but(action="edit", targets=[to, *paths], calls=want.calls + taken_out)


def _columns(reading: Reading, to: str) -> list[str]:
    """Those to be written, in the order of the request. None means all."""
    request, named, is_a_table = reading.request, reading.named_fields(), to.endswith(CONVERTIBLE)
    if not named or reading.sheet.kind not in ("rows", "objects") or request.has(KEEPS_ALL_COLUMNS):
        return []
    if is_a_table and not (request.says(COLUMN) or request.has(ONLY)):
        return []
    wanted = [*named, reading.query.order_by] if is_a_table else named
    return list(reading.fields.named_in(request.without_paths, wanted))


def _is_a_job(reading: Reading, to: str, moves: bool) -> bool:
    """Whether it picks, orders, merges or converts anything."""
    query, request = reading.query, reading.request
    are_raw_lines = reading.sheet.kind == "lines" and not (query.fields or query.figure)
    if are_raw_lines and to.endswith(CONVERTIBLE) and not reading.selects:
        is_alike = all(r.path.endswith(PurePosixPath(to).suffix) for r in reading.sheet.records)
        return (
            is_alike and not to.endswith(".json") and (request.says(JOINS) or bool(query.order_by))
        )
    if query.where:
        return _picks_records(reading, moves) and bool(query.figure or reading.picked())
    if query.fields and not reading.selects:  # not "write Ann's number", where there is no Ann
        return request.says(COLUMN) or request.says(ALL)
    if query.fields or query.order_by or query.figure or _picks_records(reading, moves):
        return True
    are_several = len(files_at(request.workspace, query.paths)) > 1
    merges = are_several and (request.says(JOINS) or reading.sheet.kind == "rows")
    return merges or _converts(reading, to)


def _picks_records(reading: Reading, moves: bool) -> bool:
    """Whole records, and not a value that a line holds."""
    query, request = reading.query, reading.request
    if reading.sheet.kind != "lines" or request.says(OF_LINES):
        return reading.selects
    if items := request.asks(ITEMS):  # "action items" are lines only if they say "action"
        tested = [test.values[0].lower() for test in query.where]
        return captured(items).lower().endswith(tuple(tested)) or "[ ]" in tested
    is_of_lines = bool(query.unique or request.quotes or query.figure or moves)
    return reading.selects and is_of_lines and query.paths[0].endswith((".txt", ".log"))


def _converts(reading: Reading, to: str) -> bool:
    old, new = PurePosixPath(reading.query.paths[0]).suffix, PurePosixPath(to).suffix
    is_a_table = new in CONVERTIBLE or (new == ".md" and reading.request.has(TABLE))
    return is_a_table and old != new and reading.sheet.kind != "lines"


def extracting(request: Request) -> Want | None:
    """Every email address or URL in some prose, written to a file or shown."""
    what, paths, targets = request.asks(EXTRACTED), request.sources, request.new_files
    if not what or not paths or any(path.endswith(CONVERTIBLE) for path in paths):
        return None
    if request.has(WITH_MORE):
        return None
    has_one_place = len(targets) == 1 or not (targets or request.changes)
    if not has_one_place or not request.has_only_verbs("tell", "copy"):
        return None
    reading = read_records(request, paths, unit="urls" if "url" in what[0].lower() else "emails")
    reading.orders.take(EXTRACTED)
    reading.orders.take_text("pull")
    reading.query.unique = "@text"
    if not reading.is_whole or not reading.sheet.records:
        return None
    return (
        _written(request, reading.query, targets[0]) if targets else request.answer(reading.query)
    )


def _written(request: Request, query: Query, to: str) -> Want:
    exists = to in request.files
    call = jobs.save(query, to, append=exists and not request.has(OVERWRITES))
    return request.want("add" if exists else "create", [to], [call])
