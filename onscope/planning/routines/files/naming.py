"""Where each of many files is to go, and under what name, by what the file holds."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from onscope.planning.routines.files.respelling import respelling, with_dates_turned
from onscope.planning.routines.jobs import Transfer
from onscope.planning.routines.phrases import BACKUP_SUFFIX, RENAMES, SLOT, either
from onscope.planning.routines.reading import Reading
from onscope.scope.vocabulary import any_of
from onscope.tools.records.query import date_in
from onscope.tools.records.sheet import Record

Rule = Callable[[Record], str]  # gives a path or a part of one; "" if it does not fit the file
INTO_FOLDERS = any_of(
    r"sub-?(?:folders?|director\w+)|folders?(?= (?:named|by|per|for|of))"
    "|(?:per|by|after) (?:its |their |the )?(?:year|month|extension|type)",
    "ごと|別に|別の|振り分",
)
YEAR_OR_TYPE = either(r"\b(?:year|extension|type)\b", "拡張子|年(?=ごと|別)")
FLATTENS = any_of(
    r"flatten|out of (?:the|its|their) subfolders|up (?:in)?to \W+ itself", "サブフォルダ.*直下"
)
OF_NESTING = either(r"\bnested\b", r"\b[a-z]+(?= (?:directly|straight|right) in)")
AFTER_ITS = either(r"\b(?:to|after|by|with|as) (?:its|their|the) (.*)")
ITS = either(r"\b(?:after|its|their) ")
ANY_DIGITS = re.compile(r"\d|(?<![A-Z])[NX#]+(?![A-Z])")
EXTENSION = either("ext|extension|type|拡張子")
DATE_SLOTS = {
    "%Y-%m-%d": ("yyyy-mm-dd", "date"),
    "%Y-%m": ("yyyy-mm", "year-month"),
    "%Y": ("year", "yyyy", "年", "西暦"),
    "%m": ("month", "mm", "月"),
}


def naming_rule(reading: Reading, job: Transfer, to: str) -> Rule | None:
    """None if the request gives no rule."""
    suffix = BACKUP_SUFFIX.search(reading.request.text)
    if suffix and job == "copy" and not to:
        return lambda record: "" if record.path.endswith(suffix[0]) else record.path + suffix[0]
    folder = reading.query.paths[0].partition("*")[0]
    if reading.request.says(FLATTENS):
        reading.orders.take_all(OF_NESTING)
        return lambda record: folder + record.get("@name")
    rule = _renaming(with_dates_turned(reading)) or _by_shape(reading)
    rule = rule or _into_folders(reading, to or folder)
    if rule or to or not reading.request.says(RENAMES):
        return rule
    return _by_example(reading) or _renaming(respelling(reading))


def _beside(record: Record, name: str) -> str:
    return str(PurePosixPath(record.path).parent / name) if name else ""


def _renaming(change: Callable[[str], str] | None) -> Rule | None:
    return change and (lambda record: _beside(record, change(record.get("@name"))))


def _part(word: str, reading: Reading) -> Rule | None:
    """What a slot such as <year> or <client> stands for."""
    request, fields, lowered = reading.request, reading.fields, word.lower()
    if "YYYY" not in word and (named := list(fields.named_in(word))):
        return lambda record: request.as_a_name(record.get(named[0]))
    form = next((form for form, names in DATE_SLOTS.items() if lowered in names), "")
    if form and (field := fields.meant("date", request.text)):
        return lambda record: f"{day:{form}}" if (day := date_in(record.get(field))) else ""
    if EXTENSION.fullmatch(word):
        return lambda record: request.as_a_name(PurePosixPath(record.path).suffix[1:])
    if "title" in lowered or "heading" in lowered:
        return lambda record: request.as_a_name(record.get("@title"))
    return (lambda record: request.as_a_name(record.get("@stem"))) if "name" in lowered else None


def _by_shape(reading: Reading) -> Rule | None:
    """`notes/<course>/` or `<date>_<vendor>.txt`."""
    shape = next(map(reading.fields.as_shape, reading.request.shapes), "")
    parts = {word: _part(word, reading) for word in SLOT.findall(shape)}
    if not parts or not all(parts.values()):
        return None
    for word in parts:
        reading.orders.take_text(word)

    def rule(record: Record) -> str:
        values = {word: part(record) for word, part in parts.items() if part}
        if not all(values.values()):
            return ""
        path = SLOT.sub(lambda slot: values[slot[1]], shape).rstrip("/")
        path = path if "/" in path else _beside(record, path)
        return path if PurePosixPath(shape).suffix else f"{path}/{record.get('@name')}"

    return rule


def _into_folders(reading: Reading, base: str) -> Rule | None:
    """A subfolder for each year, extension or value of a field."""
    if not reading.request.says(INTO_FOLDERS):
        return None
    named = list(reading.fields.named_in(reading.orders.rest + "\n" + reading.remarks.rest))
    word = named[0] if len(named) == 1 else ""
    if said := YEAR_OR_TYPE.search(reading.request.text):
        reading.orders.take_text(said[0])
        word = word if said[0] in named else said[0]
    elif reading.fields.kinds.get(word) == "date":
        return None  # by its year, its month or its day?
    if not (part := _part(word, reading)):
        return None
    return lambda record: f"{base}{name}/{record.get('@name')}" if (name := part(record)) else ""


def _by_example(reading: Reading) -> Rule | None:
    """`INV-0000.txt` is the field whose values look like INV-0000. "After its title" names one."""
    fields, shapes = reading.fields, reading.request.shapes
    if shapes:
        looks = "|".join(ANY_DIGITS.sub(r"\\d*", re.escape(PurePosixPath(s).stem)) for s in shapes)
        looks = re.sub(r"(?:\\d\*)+", r"\\d*", looks)  # several in a row would backtrack for ever
        names = [n for n, held in fields.values.items() if held and re.fullmatch(looks, held[0])]
    else:
        after = AFTER_ITS.search(reading.orders.rest)
        names = list(fields.named_in(after[1])) if after else []
    if len(names) != 1 or not (part := _part(names[0], reading)):
        return None
    reading.orders.take(ITS)
    return lambda r: _beside(r, stem + PurePosixPath(r.path).suffix) if (stem := part(r)) else ""
