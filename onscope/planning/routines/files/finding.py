"""Questions about many files: which of them fit, how many, or which one has a certain word."""

import re
from pathlib import PurePosixPath

from onscope.errors import ToolError
from onscope.planning.routines.clauses import wording
from onscope.planning.routines.phrases import either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.leftovers import is_neutral
from onscope.planning.routines.reading.selection import read_files, read_records
from onscope.planning.routines.request import Request
from onscope.scope.vocabulary import FILE_NOUN, any_of
from onscope.state import Want
from onscope.tools.records.query import Query, Test, picked
from onscope.tools.records.sheet import load
from onscope.words import IDENTIFIER, words

WHICH = any_of(
    "which|who|whose|what|list|find|show|name|tell|give|any", "どれ|どの|誰|教え|一覧|探|挙げ|名"
)
WHICH_FILE = any_of(
    r"which|who|name of|(?:what|list|find|show).*\bfiles?", "どれ|どの|誰|ファイル名"
)
WHAT_IS_THERE = any_of("どんなファイル|何が入って")
COUNTED = either(r"(?:how many|count|number of)(?: the| all)* +(\S+)(?: (\S+))?")

ASKS_FOR_FILES = any_of(
    r"which (?:of )?(?:\w+ )?(?:files?|notes?|doc\w*|folder)|where (?:did i|is it|is my)"
    r"|(?:name of|list just|just) th\w+ files?|file names?",
    "どの(?:ファイル|フォルダ)|ファイル(?:はどれ|の?名)",
)
NO_PLAIN_SEARCH = any_of(
    r"defin\w+|declar\w+|function|class|import\w*|unused|uses?|not|\w+n't (?!find)",
    r"定義|関数|ない|未|\d",
)
WORD = r"([A-Za-z][\w-]{2,})"
REMEMBERED = (
    rf"(?:about|mention\w*|contain\w*|my|had|called)(?: (?:the|an?|my))? [\"']?{WORD}",
    rf"{WORD} ?(?:さん|について|が付|が出|を含)",
)
BY_NAME = either(r"in (?:the|its) name|called|\bsave", "名前に")


def about_files(request: Request) -> Want | None:
    """Which files of a folder fit some tests, or a figure over those that do."""
    paths = request.patterns
    if not _only_asks(request) or not paths or not all(map(request.names.has, paths)):
        return None
    reading = read_files(request, paths)
    query, named = reading.query, reading.named_fields()
    if by_the_row := query.figure and _by_the_row(reading):
        return by_the_row
    if not reading.is_whole:
        return None
    if request.asks(WHAT_IS_THERE) and not (query.figure or reading.selects or named):
        query.fields = ["@path"]
        return request.answer(query)
    if _is_plain(reading):
        return None
    if query.figure:
        return request.answer(query).but(unread=reading.unread)
    if not request.asks(WHICH) or (query.first and not named and not request.asks(WHICH_FILE)):
        return None  # it asks about something in that file
    tested = [t.field for t in query.where if t.op != "is" and t.field in reading.fields.values]
    label = list(filter(reading.fields.is_unique, reading.fields.of_kind("text")))[:1]
    shown = ["@path", *label, *named, *tested, query.order_by]
    query.fields = list(dict.fromkeys(filter(None, shown)))
    return request.answer(query)


def _by_the_row(reading: Reading) -> Want | None:
    """In a folder of tables, "how many hours" is the total of a column, and no count of files."""
    request, paths = reading.request, reading.query.paths
    if not all(record.path.endswith((".csv", ".tsv")) for record in reading.sheet.records):
        return None
    try:
        rows = read_records(request, paths)
    except ToolError:  # their columns differ
        return None
    is_meant = rows.query.fields and rows.query.where and not rows.unread
    return request.answer(rows.query) if is_meant and rows.is_whole else None


def _only_asks(request: Request) -> bool:
    names_a_file = request.files or request.new_files
    return not request.changes and not names_a_file and request.has_only_verbs("tell")


def _is_plain(reading: Reading) -> bool:
    """A figure over all of them, and a plain search, are planned step by step as any request is."""
    query = reading.query
    if query.figure == "count" and _counts_what_they_hold(reading):
        return True
    if query.figure == "count":
        return not (query.where or query.per or _counts_the_files(reading))
    if query.figure or query.first > 1 or reading.fields.kinds.get(query.order_by) == "date":
        return not (query.where or query.per or query.first)
    is_a_search = all((t.field, t.op, t.negated) == ("@text", "has", False) for t in query.where)
    return is_a_search and not query.unique and not query.order_by.startswith("@")


def _counts_what_they_hold(reading: Reading) -> bool:
    """ "How many days" asks for the 30 of "30 days", and not for the number of files."""
    counted = COUNTED.search(reading.request.without_paths)
    if not counted or _counts_the_files(reading):
        return False
    noun = re.escape(counted[1])
    figure = re.compile(rf"(?im)\d (?:\w+ )?{noun}\b|\b{noun} ?[:=] ?\d|,{noun}(?:,|$)")
    return any(figure.search(record.text) for record in reading.picked())


def _counts_the_files(reading: Reading) -> bool:
    """Not the lines or the errors in them."""
    if not (counted := COUNTED.search(reading.orders.rest)):
        return bool(FILE_NOUN.search(reading.orders.rest))
    stems = [PurePosixPath(path.split("*")[0]).name[:4] for path in reading.query.paths]
    is_the_folder = len(counted[1]) == 1 or counted[1][:4] in stems  # a path is one sign
    return is_the_folder or bool(FILE_NOUN.search(" ".join(filter(None, counted.groups()))))


def by_a_word(request: Request) -> Want | None:
    """Which file is it? For one word that the user remembers, of its name or of its text."""
    if not _only_asks(request) or not request.says(ASKS_FOR_FILES):
        return None
    if not (word := _remembered(request)):
        return None
    paths = request.patterns or ["./"]
    sheet = load(request.workspace, paths, "files")
    for field in ("@name", "@text") if request.has(BY_NAME) else ("@text", "@name"):
        test = Test(field=field, values=[word])
        query = Query(paths=paths, unit="files", where=[test], fields=["@path"])
        if picked(query, sheet, request.workspace):
            return request.answer(query)
    return None


def _remembered(request: Request) -> str:
    text = wording(request.orders + request.remarks)
    if NO_PLAIN_SEARCH.search(text) or IDENTIFIER.search(text):
        return ""
    found = request.quotes or [
        word
        for pattern in REMEMBERED
        for word in re.findall(pattern, text, re.ASCII)
        if words(word) and not is_neutral(word)
        if f"{word}/" not in request.patterns and word not in request.names.folders
    ]
    goes_on = len(found) == 1 and re.search(rf"{re.escape(found[0])} (?:and|or|[A-Z])", text)
    return found[0] if len(set(found)) == 1 and not goes_on else ""
