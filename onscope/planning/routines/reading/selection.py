"""Which records are meant: the readers, and the order in which they take their words."""

from collections.abc import Sequence

from onscope.planning.routines.phrases import FINDS_REPEATS, JOINS, SORTS, either
from onscope.planning.routines.reading import Reading, ranges, texts, values
from onscope.planning.routines.reading.figures import read_figure
from onscope.planning.routines.reading.ordering import read_extreme, read_sorting
from onscope.planning.routines.reading.passage import Passage
from onscope.planning.routines.request import Request
from onscope.scope.mentions import PATH
from onscope.scope.vocabulary import any_of
from onscope.tools.records.query import Test
from onscope.tools.records.sheet import Unit

TEST_READERS = (
    values.read_boxes,
    ranges.read_from_today,
    ranges.read_comparisons,
    values.read_values,
    values.read_debts,
    values.read_flags,
    ranges.read_period,
    texts.read_phrases,
)
POINTS_BACK = either(r"\b(?:that|those) (?:line|item|entr)", "その行")
SOMEBODY = any_of("they|them|their|s?he|him|his|her")
ONLY_OR_EXCEPT = either(r"\b(?:except|excluding|only)\b", "以外|だけ")
ORDER_OF_FILES = either(rf"(?<={PATH} )first\b", "after it")
REPEATS = any_of(
    r"de-?dup\w*|(?<!is a )duplicate[sd]?|dupes?|dups|repeats|repeated|unique|distinct|identical"
    r"|twice|more than once|same content|match(?:es)? the original|(?:only|just) once"
    r"|different(?= \w+s\b)",
    "重複|ダブ|中身が(?:完全に)?同じ|ユニーク|種類",
)
BY_CONTENT = either("(?:only )?if (?:its|their) contents?", "一つに|まとめ")
EXACT_COPIES = either("later copies|(?:the )?same content|exact(?:ly)?")
SPECIAL_REPEATS = either(r"keep\w* the (?:last|latest|newest)|\bcase\b", "最後")
COPY_MARK = either(r"[\"「]?\(\d\)[\"」]?")  # photo (1).jpg
VERSION = either(r"version|\bv number", "バージョン")
SUPERSEDED = any_of(
    "superseded|old(?:er)?|(?:highest|latest|newest)(?:-numbered)?",
    "古い|(?:一番|いちばん)大きい|最新",
)
OF_VERSIONS = either(
    SUPERSEDED.pattern,
    r"\b(?:but|rest|others?|ones|top|remains|doc\w*|versions?|v)\b|バージョン|番号|文書|版",
)


def read_records(
    request: Request, paths: list[str], removes: bool = False, unit: Unit = "items"
) -> Reading:
    """Of the lines, rows or sections in some files."""
    reading = Reading(request, paths, unit)
    repeats = _read_repeats(reading)
    while reading.orders.take(ORDER_OF_FILES):
        pass
    read_conditions(reading, any_word=not (repeats or request.asks(SORTS) or request.says(JOINS)))
    read_figure(reading)
    read_sorting(reading)
    read_extreme(reading, reading.orders)
    _read_exceptions(reading, removes and not repeats)
    return reading


def read_files(
    request: Request, paths: list[str], removes: bool = False, ignoring: Sequence[str] = ()
) -> Reading:
    """With each whole file as a record."""
    reading = Reading(request, paths, "files", ignoring)
    if request.changes and _read_versions(reading):
        return reading
    if repeats := _read_repeats(reading):
        reading.failed |= bool(reading.named_fields())  # alike in what?
        reading.query.others = removes or bool(request.asks(FINDS_REPEATS))
        for part in reading.parts:
            part.take(COPY_MARK)  # the copy with the plainer name stays, so this is no test
    read_conditions(reading)
    read_figure(reading)
    if not request.changes or request.new_files:
        read_sorting(reading)
    read_extreme(reading, reading.orders)
    _read_exceptions(reading, removes and not repeats)
    return reading


def read_conditions(reading: Reading, any_word: bool = False) -> None:
    """The orders come first. A remark says which are meant only if they do not."""
    orders, remarks, kind = reading.orders, reading.remarks, reading.sheet.kind
    has_labels = kind in ("rows", "objects") and reading.fields.of_kind("text")
    is_prose = kind != "sections" and not has_labels
    _read_tests(orders)
    if is_prose:
        texts.read_telling_words(orders, any_word and not orders.tests)
    if not orders.tests:
        _read_tests(remarks)
        if is_prose and not remarks.tests:
            texts.read_telling_words(remarks, any_word and reading.request.has(POINTS_BACK))
    elif SOMEBODY.search(orders.rest):  # "Ann rang. How much does she owe?"
        values.read_values(remarks)
        tested = {test.field for test in orders.tests}
        orders.tests += [test for test in remarks.tests if test.field not in tested]
    reading.query.where = orders.tests or remarks.tests
    _read_limits(reading)


def _read_tests(part: Passage) -> None:
    for read in TEST_READERS:
        read(part)


def _read_limits(reading: Reading) -> None:
    limits = reading.limits
    _read_tests(limits)
    settled = {test.field for test in reading.query.where if test.op == "is"}
    if limits.tests and all(test.field in settled for test in limits.tests):
        limits.tests, limits.rest = [], ""  # it says the same the other way round
    if reading.sheet.kind == "lines" and ONLY_OR_EXCEPT.search(limits.rest):
        texts.read_telling_words(limits, any_case=False)


def _read_exceptions(reading: Reading, removes: bool) -> None:
    """By its opposite, "keep the newest" says what is to go."""
    kept, query = reading.limits.tests, reading.query
    if removes and not reading.selects and (kept or read_extreme(reading, reading.limits)):
        query.where, query.others = kept, True
    else:
        query.where += [test.model_copy(update={"negated": not test.negated}) for test in kept]
        reading.failed |= len({test.field for test in kept}) < len(kept)


def _read_repeats(reading: Reading) -> bool:
    orders = reading.orders
    if not (orders.take(REPEATS) or reading.remarks.take(REPEATS)):
        return False
    orders.take(BY_CONTENT)
    named = [] if reading.sheet.kind == "files" else reading.named_fields()
    reading.query.unique = named[0] if named else "@text"
    reading.failed |= len(named) > 1 or reading.request.has(SPECIAL_REPEATS)
    orders.take_field(reading.query.unique)
    orders.take(EXACT_COPIES)
    return True


def _read_versions(reading: Reading) -> bool:
    """Of `plan_v2.md` and `plan_v10.md`, the second is the one to keep."""
    is_a_series = any(record.get("@is_latest") == "no" for record in reading.sheet.records)
    if not (is_a_series and reading.request.has(VERSION) and reading.request.has(SUPERSEDED)):
        return False
    reading.query.where = [Test(field="@is_latest", op="is", values=["no"])]
    for part in reading.parts:
        part.take_all(OF_VERSIONS)
    return True
