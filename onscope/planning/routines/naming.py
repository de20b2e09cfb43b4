"""Where each of many files is to go, and under what name."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from onscope.planning.routines.fields import as_a_name
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.request import SLOT
from onscope.scope.vocabulary import any_of
from onscope.tools.records.query import date_in
from onscope.tools.records.sheet import Record

RENAMES = any_of(
    "rename\\w*|(?:file ?)?names?(?! tell)|named|prefix|suffix|extension",
    "名前|ファイル名|リネーム|改名|拡張子",
)
INTO_FOLDERS = any_of(
    r"sub-?(?:folders?|director\w+)|folders?(?= (?:named|by|per|for|of))|(?:per|by|after) (?:its |their |the )?(?:year|month|extension|type)",
    "ごと|別に|別の|振り分",
)
BESIDE = any_of(
    "next to|beside|alongside|same (?:folder|directory|place)", "同じ(?:フォルダ|場所)|隣"
)
FLATTENS = any_of(
    r"flatten|out of (?:the|its|their) subfolders|up (?:in)?to \W+ itself", "サブフォルダ.*直下"
)
DATE_FORM = re.compile(r"(?:YYYY|MM|DD)(?:[-_.]?(?:YYYY|MM|DD)){2}")
MARKS = {"space|スペース|空白": " ", "underscore|アンダー": "_", "hyphen|dash|ハイフン": "-"}
AFFIX = r"[\"'`「]?((?<![\w.])[A-Za-z0-9][\w-]*[_-](?!\w)|(?<!\w)[_-][A-Za-z0-9][\w-]*|(?<=[\"'`「])[^\"'`」]+(?=[\"'`」]))[\"'`」]?"
Part = Callable[[Record], str]


def new_paths(
    reading: Reading, records: list[Record], to: str, action: str
) -> dict[str, str] | None:
    """None if the request gives no rule. A file that the rule does not fit is left out."""
    rule = _beside_itself(reading) if action == "copy" and not to else None
    rule = (
        rule
        or _flattened(reading)
        or _by_date_form(reading)
        or _by_shape(reading)
        or _into_folders(reading, to)
    )
    if rule is None and reading.request.says(RENAMES) and not to:
        rule = _by_example(reading) or _respelled(reading)
    return rule and {record.path: path for record in records if (path := rule(record))}


def _named(record: Record, name: str) -> str:
    return str(PurePosixPath(record.path).parent / name) if name else ""


def _beside_itself(reading: Reading) -> Part | None:
    suffix = re.search(r"\.(?:bak|orig|backup|old)\b", reading.request.text)
    return suffix and (
        lambda record: "" if record.path.endswith(suffix[0]) else record.path + suffix[0]
    )


def _flattened(reading: Reading) -> Part | None:
    folder = reading.query.paths[0].partition("*")[0]
    if not reading.request.says(FLATTENS):
        return None
    reading.orders.rest = re.sub(r"(?i)\b(?:sit|goes|nested)\b", " ", reading.orders.rest)
    return lambda record: folder + record.get("@name")


def _part(word: str, reading: Reading) -> Part | None:
    """What a slot such as <year> or <client> stands for."""
    fields, lowered = reading.fields, word.lower()
    if (named := list(fields.named_in(word))) and not re.search("YYYY", word):
        return lambda record: as_a_name(record.get(named[0]))
    forms = {
        "yyyy-mm-dd|date": "%Y-%m-%d",
        "yyyy-mm|year-month": "%Y-%m",
        "year|yyyy|年": "%Y",
        "month|mm|月": "%m",
    }
    form = next((form for name, form in forms.items() if re.fullmatch(name, lowered)), "")
    if form and (field := fields.meant("date", reading.request.text)):
        return lambda record: f"{day:{form}}" if (day := date_in(record.get(field))) else ""
    if re.fullmatch("ext|extension|type|拡張子", lowered):
        return lambda record: PurePosixPath(record.path).suffix[1:]
    if re.search("title|heading", lowered):
        return lambda record: as_a_name(record.get("@title"))
    return (lambda record: record.get("@stem")) if re.search("name", lowered) else None


def _by_shape(reading: Reading) -> Part | None:
    """`notes/<course>/` or `<date>_<vendor>.txt`."""
    shape = next(map(reading.fields.as_shape, reading.request.shapes), "")
    is_lower = re.search(r"(?i)lower[- ]?case|小文字", reading.request.text)
    parts = {word: _part(word, reading) for word in SLOT.findall(shape)}
    if not parts or not all(parts.values()):
        return None
    for word in parts:
        reading.orders.take(re.escape(word))

    def rule(record: Record) -> str:
        values = {word: part(record) for word, part in parts.items() if part}
        path = SLOT.sub(
            lambda slot: values[slot[1]].lower() if is_lower else values[slot[1]], shape
        )
        if not all(values.values()):
            return ""
        if not PurePosixPath(shape).suffix:
            folder = path.rstrip("/") if "/" in path.rstrip("/") else _named(record, path)
            return f"{folder}/{record.get('@name')}"
        return path if "/" in path else _named(record, path)

    return rule


def _into_folders(reading: Reading, to: str) -> Part | None:
    request, base = reading.request, to or reading.query.paths[0].partition("*")[0]
    if not request.says(INTO_FOLDERS):
        return None
    text = reading.orders.rest + "\n" + reading.remarks.rest
    period = re.search(r"(?i)\b(?:year|extension|type)\b|拡張子|年(?=ごと|別)", request.text)
    named = list(reading.fields.named_in(text))
    part = (
        _part(period[0], reading)
        if period and period[0] not in named
        else _part(named[0], reading)
        if len(named) == 1
        else None
    )
    if period:
        reading.orders.take(period[0])
    if part and named and not period and reading.fields.kinds[named[0]] == "date":
        return None  # by its year, its month or its day?
    return part and (
        lambda record: f"{base}{folder}/{record.get('@name')}" if (folder := part(record)) else ""
    )


def _by_date_form(reading: Reading) -> Part | None:
    """From DD-MM-YYYY to YYYY-MM-DD."""
    text = reading.request.text
    spelled = re.sub(
        r"(?i)\b(day|month|year)(?=-)|(?<=-)(day|month|year)\b",
        lambda m: {"d": "DD", "m": "MM", "y": "YYYY"}[m[0][0].lower()],
        text,
    )
    if len(forms := list(dict.fromkeys(DATE_FORM.findall(spelled)))) != 2:
        return None
    reading.orders.take("format|形式")
    old = re.sub(
        "YYYY|MM|DD", lambda m: rf"(?P<{m[0]}>\d{{{len(m[0])}}})", forms[0].replace(".", r"\.")
    )
    new = re.sub("YYYY|MM|DD", r"\\g<\g<0>>", forms[1])
    return lambda record: _named(record, re.sub(rf"(?<!\d){old}(?!\d)", new, record.get("@name")))


def _by_example(reading: Reading) -> Part | None:
    """`INV-0000.txt` is the field whose values look like INV-0000."""
    fields, examples = reading.fields, [PurePosixPath(path) for path in reading.request.shapes]
    looks = [
        re.sub(r"\d|(?<![A-Z])[NX#]+(?![A-Z])", r"\\d*", re.escape(each.stem)) for each in examples
    ]
    alike = [
        n
        for n, values in fields.values.items()
        if any(re.fullmatch(look, values[0]) for look in looks if values)
    ]
    after = re.search(r"(?i)\b(?:to|after|by|with|as) (?:its|their|the) (.*)", reading.orders.rest)
    names = alike or list(fields.named_in(after[1] if after and not examples else ""))
    if len(names) != 1 or not (part := _part(names[0], reading)):
        return None
    reading.orders.take(r"\b(?:after|its|their) ")
    return lambda record: _named(
        record, part(record) and part(record) + PurePosixPath(record.path).suffix
    )


def _respelled(reading: Reading) -> Part | None:
    """Case, separators, prefixes, suffixes and replaced text. Several may be asked at once."""
    request, steps = reading.request, list[Callable[[str], str]]()
    text = " ".join(c.text for c in request.clauses if c not in request.limits)
    marks = sorted(
        (m.start(), mark) for words, mark in MARKS.items() if (m := re.search(words, text))
    )
    if len(marks) == 2:
        old, new = [
            mark
            for _, mark in (
                marks[::-1] if re.search("instead of|in place of|for spaces", text) else marks
            )
        ]
        steps.append(lambda name: name.replace(old, new))
    affixes = re.findall(AFFIX, text, re.ASCII) if len(marks) != 2 and not request.shapes else []
    if len(affixes) == 2:
        steps.append(lambda name: name.replace(affixes[0], affixes[1]))
    elif len(affixes) == 1:
        steps.append(_affixed(affixes[0], text))
    if re.search(r"(?i)lower[- ]?case|小文字", text):
        steps.append(str.lower)
    for said in [
        *map(re.escape, affixes),
        *(f"(?:{each})s?" for each in MARKS),
        "instead|prefix|suffix|front",
    ]:
        reading.orders.take(said)

    def rule(record: Record) -> str:
        name = record.get("@name")
        for step in steps:
            name = step(name)
        return _named(record, name)

    return rule if steps else None


def _affixed(affix: str, text: str) -> Callable[[str], str]:
    if re.search(r"(?i)\b(?:remove|strip|drop|delete|without|take)\b|[取外]|削除|消", text):
        return lambda name: name.replace(affix, "", 1)
    if affix[0] in "_-" or re.search(r"(?i)suffix|\bend\b|末尾", text):
        return lambda name: (
            name
            if PurePosixPath(name).stem.endswith(affix)
            else PurePosixPath(name).stem + affix + PurePosixPath(name).suffix
        )
    return lambda name: name if name.startswith(affix) else affix + name
