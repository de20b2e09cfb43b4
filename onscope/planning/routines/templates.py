"""A template filled in: once from the request's own words, or once for each row of a table."""

import re

from onscope.planning.routines.conditions import TRANSLATIONS
from onscope.planning.routines.fields import as_a_name
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.request import Request
from onscope.state import Call, Want
from onscope.tools.records.query import Query, picked
from onscope.tools.records.sheet import load
from onscope.tools.text import read_text
from onscope.words import words

SLOT = re.compile(r"\{\{ ?(\w+) ?\}\}|\$?\{(\w+)\}|<(\w+)>|\[([A-Z_]+)\]")
FILLING = re.compile(
    r"(?i)mail|merge|差|込|fill\w*|blanks|template|letters?|person|capitali[sz]ed|空欄|埋|全員分?"
)
VALUE = r"[\"'「]([^\"'」]+)[\"'」]|([A-Z0-9][\w.@:/-]*(?<![.:])(?: [A-Z]\w*)*)"


def from_template(request: Request) -> Want | None:
    texts = {path: read_text(request.workspace.file(path)).text for path in request.files}
    templates = [
        path
        for path, text in texts.items()
        if SLOT.search(text) and not path.endswith((".csv", ".json"))
    ]
    tables = [path for path in texts if path not in templates]
    if len(templates) != 1 or len(tables) > 1 or not request.changes:
        return None
    template = texts[templates[0]]
    slots = {match[match.lastindex or 0].lower() for match in SLOT.finditer(template)}
    if tables and len(request.shapes) == 1:
        reading = Reading(request, load(request.workspace, tables), Query(paths=tables))
        reading.read_conditions()
        reading.orders.rest = FILLING.sub(" ", reading.orders.rest)
        rows = picked(reading.query, reading.sheet, request.workspace) if reading.is_whole else []
        values = [{name.lower(): row.get(name) for name in row.fields} for row in rows]
        shape = reading.fields.as_shape(request.shapes[0])
        folder = re.search(r"\b(?:in|into|under) ([\w-]+)/?, named", request.text)
        shape = shape if "/" in shape or not folder else f"{folder[1]}/{shape}"
    elif not tables and len(request.new_files) == 1:
        values, shape = [_spelled(slots, request.text, template)], request.new_files[0]
    else:
        return None
    needed = slots | {match[match.lastindex or 0].lower() for match in SLOT.finditer(shape)}
    if not values or not all(needed <= set(each) for each in values):
        return None
    is_lower = re.search(r"(?i)lower[- ]?case|小文字", request.text)
    paths = [
        _filled(shape, {k: as_a_name(v.lower() if is_lower else v) for k, v in each.items()})
        for each in values
    ]
    if len(set(paths)) < len(paths) or set(paths) & request.names.files:
        return None
    calls = [
        Call(tool="create", args={"path": p, "content": _filled(template, v)})
        for p, v in zip(paths, values, strict=True)
    ]
    reads = [Call(tool="read", args={"path": path}) for path in texts]
    return request.want("create", paths, reads + calls)


def _spelled(slots: set[str], text: str, template: str) -> dict[str, str]:
    """ "name Ann, city is Oslo, room = 4"."""
    found = {}
    for slot in slots:
        name = slot.replace("_", "[_ ]")
        name = "|".join([name, *TRANSLATIONS.get(slot, [])])
        before = rf"(?<![\w/])(?i:{name})\}}* ?(?:is |=|:|は|を)? ?(?:{VALUE})"
        after = rf"(?:{VALUE}) (?:as|for) (?:the )?(?i:{name})\b"
        if match := re.search(after, text, re.ASCII) or re.search(before, text, re.ASCII):
            found[slot] = match[match.lastindex or 0]
    return found | _by_context(slots - set(found), set(found.values()), text, template)


def _by_context(slots: set[str], used: set[str], text: str, template: str) -> dict[str, str]:
    """The word beside a slot is beside its value too: `in {city}` and "in Oslo"."""
    bare = re.sub(r"\S*[./]\w\S*", " ", text)
    values = [v for v in re.findall(r"\b\d+\b|\b[A-Z][a-z]+(?: [A-Z]\w+)*", bare) if v not in used]
    values = [
        v
        for v in values
        if words(v) and (v.lower() in text or not re.search(rf"(?:^|[.!?] ){v}", text))
    ]
    found = {}
    for match in SLOT.finditer(template):
        before = [*re.findall(r"(\w+) $", template[: match.start()]), "\0"][0]
        after = [*re.findall(r"^ (\w+)", template[match.end() :]), "\0"][0]
        slot = match[match.lastindex or 0].lower()
        fitting = [
            v
            for v in values
            if f"{before} {v}" in text
            or f"{v} {after}" in text
            or (slot == "name" and f"{v.lower()}." in text)
        ]
        if slot in slots and len(fitting) == 1 and fitting[0] not in found.values():
            found[slot] = fitting[0]
    rest, open_slots = [v for v in values if v not in found.values()], slots - set(found)
    return found | ({open_slots.pop(): rest[0]} if len(rest) == len(open_slots) == 1 else {})


def _filled(text: str, values: dict[str, str]) -> str:
    return SLOT.sub(lambda slot: values[slot[slot.lastindex or 0].lower()], text)
