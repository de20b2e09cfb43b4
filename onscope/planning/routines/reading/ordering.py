"""In what order the records come, and how many of them: "by price", "the three oldest"."""

import re

from onscope.planning.routines.phrases import SORTS, captured, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.passage import Passage
from onscope.scope.vocabulary import any_of
from onscope.tools.records.query import date_in

LATE = "newest|newer|latest|later|most recent|最新|新し"
EARLY = "oldest|older|earliest|earlier|最古|古い"
HIGH = (
    "most(?: expensive)?|highest|higher|largest|larger|biggest|bigger|longest|priciest|heaviest"
    "|slowest|best|top|max(?:imum)?|最[大高多長]|高[いく]|大き|多[いく]|長い|上位"
)
LOW = (
    "cheapest|cheaper|lowest|lower|smallest|smaller|shortest|least|fewest|worst|fastest"
    "|min(?:imum)?|最[小低少安短]|安[いく]|低[いく]|小さ|少な|短い"
)
EXTREME = either(
    "(?<![a-z_-])(?:一番|いちばん|最も)?"
    f"(?:(?P<late>{LATE})|(?P<early>{EARLY})|(?P<high>{HIGH})|(?P<low>{LOW}))(?![a-z_-])"
)
DOWNWARD = any_of("high to low|descending|z(?:-| to )a|reverse", "降順|逆順")
BY = either(r"\b(?:by|order of) (?!hand)(.*)")
BY_JAPANESE = re.compile("([一-龥ァ-ヶー]+)順")
NEEDS_NO_FIELD = re.compile("^(?:name|alpha)|[昇降逆]$|アルファベット|五十音|名前|日付")

NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
COUNT = rf"\d+|{'|'.join(NUMBERS)}"
HOW_MANY = either(rf"(?<![\w.-])({COUNT})(?![\w-]|\.\d)", r"(\d+)(?=[件つ個位人名行])")
AN_END = either(
    rf"\b(first|last) ({COUNT})? ?(?=lines?|rows?|entries)", r"(最初|先頭|最後|末尾)の?(\d+)?(?=行)"
)
SOONEST = either(r"\b(?:first|next|soonest|nearest)\b", "(?:いちばん|一番)?近|次[のに]")
# In English the blanks of a test that was read must follow, as in "the last ERROR".
AN_END_OF_MATCHES = either(
    rf"\b(?:(first|{EARLY})|last|{LATE})(?=   )",
    "(最初)(?=[のに])|最後|最新|直近|(?:一番|いちばん|最も)新しい",
)
LENGTH_UNIT = re.compile(r"\b(lines|words)\b|行数")
OF_SIZE = re.compile("larg|big|small|long|short|[大小長短]")
OF_PRICE = re.compile("cheap|pric|expens|安")


def read_sorting(reading: Reading) -> None:
    if not reading.request.asks(SORTS):
        return
    query, orders, fields = reading.query, reading.orders, reading.fields
    text = orders.rest + "\n" + reading.remarks.rest
    by, extreme = BY.search(text), EXTREME.search(text)
    way = extreme.lastgroup if extreme else ""
    named = list(fields.named_in(by[1] if by else text))
    if named:
        query.order_by = named[0]
    elif way in ("late", "early") or "chronolog" in text.lower():
        query.order_by = fields.meant("date")
    elif reading.sheet.kind in ("rows", "objects"):
        query.order_by = next(iter(reading.sheet.columns), "")
    else:
        query.order_by = "@name" if reading.sheet.kind == "files" else "@text"
    query.descending = way in ("late", "high") or bool(DOWNWARD.search(text))
    key = by or BY_JAPANESE.search(text)
    is_by_unknown = key and not named and not NEEDS_NO_FIELD.search(key[1])
    has_two_keys = len(named) > 1 and re.search(r"(?i)\bthen\b|\band\b|次に", text)
    reading.failed |= not query.order_by or bool(is_by_unknown or has_two_keys)
    orders.take_field(query.order_by)
    while orders.take(SORTS) or orders.take(EXTREME) or orders.take(DOWNWARD):
        pass
    orders.take_text("low to high")


def read_extreme(reading: Reading, part: Passage) -> bool:
    """Whether the passage asks for the first few: by their place, or by some measure."""
    query = reading.query
    if _read_an_end(reading, part):
        return True
    if query.order_by or not (extreme := part.take(EXTREME)):
        return False
    while extreme[0].lower() in ("top", "上位") and (more := part.take(EXTREME)):
        extreme = more
    query.order_by = "@figure" if query.per else _measure(part, extreme)
    query.descending = extreme.lastgroup in ("late", "high")
    near = part.rest[max(0, extreme.start() - 12) : extreme.end() + 12]
    count = part.take(HOW_MANY) if HOW_MANY.search(near) else None
    query.first = _number(captured(count)) if count else 1
    part.take_field(query.order_by)
    is_two_questions = query.figure and not query.per and not count
    reading.failed |= not query.order_by or not query.first or bool(is_two_questions)
    return True


def _read_an_end(reading: Reading, part: Passage) -> bool:
    query = reading.query
    is_dated = any(test.op in (">", ">=") and date_in(test.values[0]) for test in query.where)
    if end := part.take(AN_END):
        count = _number(end[2] or end[4] or "1")
        query.first = count if (end[1] or end[3]).lower() in ("first", "最初", "先頭") else -count
    elif is_dated and (end := part.take(SOONEST)):
        query.order_by, query.first = query.where[0].field, 1
    elif reading.sheet.kind == "lines" and query.where and (end := part.take(AN_END_OF_MATCHES)):
        query.first = 1 if end.lastindex else -1
    return bool(end)


def _measure(part: Passage, extreme: re.Match[str]) -> str:
    """The field that "newest" or "largest" goes by."""
    fields, is_of_files = part.fields, part.sheet.kind == "files"
    texts = (" ".join(part.rest[extreme.end() :].split()[:2]), part.rest, part.whole_request)
    if extreme.lastgroup in ("late", "early"):
        by_the_disk = is_of_files and not fields.of_kind("date")
        return fields.meant("date", *texts) or ("@modified" if by_the_disk else "")
    if is_of_files and not fields.named_in(part.rest, fields.of_kind("number")):
        if unit := LENGTH_UNIT.search(part.whole_request):
            return f"@{unit[1] or 'lines'}"
        if OF_SIZE.search(extreme[0]):
            return "@size"
    hint = "price cost rent fee amount" if OF_PRICE.search(extreme[0]) else ""
    return fields.meant("number", *texts, hint)


def _number(text: str) -> int:
    return int(text) if text.isdigit() else NUMBERS.index(text.casefold()) + 2
