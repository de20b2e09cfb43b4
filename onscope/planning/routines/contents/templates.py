"""A template filled in: once from the request's own words, or once for each row of a table."""

import re

from onscope.planning.routines import jobs
from onscope.planning.routines.phrases import captured, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.fields import TRANSLATIONS
from onscope.planning.routines.reading.selection import read_conditions
from onscope.planning.routines.request import Request
from onscope.scope.mentions import QUOTED
from onscope.state import Want
from onscope.tools.text import read_text
from onscope.words import words

Values = dict[str, str]  # by the name of the slot, in lower case
SLOT = re.compile(r"\{\{ ?(\w+) ?\}\}|\$?\{(\w+)\}|<(\w+)>|\[([A-Z_]+)\]")
LOOSE_SLOT = re.compile(r"<[\w ]+>|\{[\w ]+\}|(?<= )N\b")
A_NUMBER = re.compile(r"number|N")
FILLING = either(
    r"mail|merge|fill\w*|blanks|template|letters?|person|everyone|capitali[sz]ed",
    r"e\.g\.|their names",
    "差|込|空欄|埋|全員分?|案内状|招待状|手紙|[一1]人[一1]?",
)
FOLDER = re.compile(r"\b(?:in|into|under) ([\w-]+)/?, named")
VALUE = r"[\"'「]([^\"'」]+)[\"'」]|([A-Z0-9][\w.@:/-]*(?<![.:])(?: [A-Z]\w*)*)"
NAME_OR_NUMBER = re.compile(r"\b\d+\b|\b[A-Z][a-z]+(?: [A-Z]\w+)*")
PATH_LIKE = re.compile(r"\S*[./]\w\S*")


def from_template(request: Request) -> Want | None:
    if not request.changes:
        return None
    texts = {path: read_text(request.workspace.file(path)).text for path in request.files}
    tables = [p for p in texts if p.endswith((".csv", ".json")) or not SLOT.search(texts[p])]
    templates = [text for path, text in texts.items() if path not in tables]
    if not templates and len(tables) == 1:
        templates = _quoted_templates(request, tables)
    if len(templates) != 1:
        return None
    template = templates[0]
    if (
        len(tables) == 1
        and len({*map(Reading(request, tables).fields.as_shape, request.shapes)}) == 1
    ):
        shape, rows = _from_a_table(request, tables)
    elif not tables and len(request.new_files) == 1:
        shape, rows = request.new_files[0], [_spelled(request.text, template)]
    else:
        return None
    needed = _slots(template) | _slots(shape)
    if not rows or not all(needed <= set(row) for row in rows):
        return None
    paths = [_filled(shape, {k: request.as_a_name(v) for k, v in row.items()}) for row in rows]
    contents = (_filled(template, row) for row in rows)
    calls = [*map(jobs.read, texts), *map(jobs.write, paths, contents)]
    return request.want("create", paths, calls) if request.are_free(paths) else None


def _quoted_templates(request: Request, tables: list[str]) -> list[str]:
    """In "Seat <number>", a slot is the column that it names, or else the only one of numbers."""
    fields = Reading(request, tables).fields

    def column(slot: re.Match[str]) -> str:
        numbers = fields.of_kind("number") if A_NUMBER.search(slot[0]) else []
        named = list(fields.named_in(slot[0])) or numbers
        return f"<{named[0] if len(named) == 1 else '_'}>"

    quotes = (captured(match) for match in QUOTED.finditer(request.text))
    texts = (quote for quote in quotes if quote not in request.shapes)
    return [LOOSE_SLOT.sub(column, text) + "\n" for text in texts if LOOSE_SLOT.search(text)]


def _from_a_table(request: Request, tables: list[str]) -> tuple[str, list[Values]]:
    """The shape of the new paths, and the rows that are meant."""
    reading = Reading(request, tables, ignoring=request.quotes)
    read_conditions(reading)
    reading.orders.take_all(FILLING)
    rows = reading.picked() if reading.is_whole else []
    shape = reading.fields.as_shape(request.shapes[0])
    if "/" not in shape and (folder := FOLDER.search(request.text)):
        shape = f"{folder[1]}/{shape}"
    return shape, [{name.lower(): row.get(name) for name in row.fields} for row in rows]


def _spelled(text: str, template: str) -> Values:
    """As in "name Ann, city is Oslo, room = 4"."""
    found = {}
    for slot in _slots(template):
        name = "|".join([slot.replace("_", "[_ ]"), *TRANSLATIONS.get(slot, [])])
        before = rf"(?<![\w/])(?i:{name})\}}* ?(?:is |=|:|は|を)? ?(?:{VALUE})"
        after = rf"(?:{VALUE}) (?:as|for) (?:the )?(?i:{name})\b"
        if match := re.search(after, text, re.ASCII) or re.search(before, text, re.ASCII):
            found[slot] = captured(match)
    return found | _by_context(text, template, found)


def _by_context(text: str, template: str, known: Values) -> Values:
    """A value for each further slot that one fits, and the last one for the last slot."""
    slots, found = _slots(template) - set(known), Values()
    said = NAME_OR_NUMBER.findall(PATH_LIKE.sub(" ", text))
    values = [v for v in said if v not in known.values() and _may_be_a_value(v, text)]
    for match in SLOT.finditer(template):
        slot = captured(match).lower()
        fitting = [value for value in values if slot in slots and _fits(value, match, text)]
        if len(fitting) == 1 and fitting[0] not in found.values():
            found[slot] = fitting[0]
    rest, open_slots = [v for v in values if v not in found.values()], slots - set(found)
    return found | ({open_slots.pop(): rest[0]} if len(rest) == len(open_slots) == 1 else {})


def _may_be_a_value(word: str, text: str) -> bool:
    opens_a_sentence = re.search(rf"(?:^|[.!?] ){word}", text)
    return bool(words(word)) and (word.lower() in text or not opens_a_sentence)


def _fits(value: str, slot: re.Match[str], text: str) -> bool:
    """The word beside a slot is beside its value too: `in {city}` and "in Oslo"."""
    before = re.search(r"\w+ $", slot.string[max(0, slot.start() - 40) : slot.start()])
    after = re.compile(r" \w+").match(slot.string, slot.end())
    if (before and before[0] + value in text) or (after and value + after[0] in text):
        return True
    return captured(slot).lower() == "name" and f"{value.lower()}." in text  # Ann, for ann.txt


def _slots(text: str) -> set[str]:
    return {captured(match).lower() for match in SLOT.finditer(text)}


def _filled(text: str, values: Values) -> str:
    return SLOT.sub(lambda slot: values[captured(slot).lower()], text)
