"""A new name made from the old: its case, separators, prefix, suffix or the form of its date."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from pathlib import PurePosixPath

from onscope.planning.routines.phrases import LOWER_CASE, RENAMES, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.request import Request

Change = Callable[[str], str]
DATE_PART = re.compile("YYYY|MM|DD")
DATE_FORM = re.compile("(?:YYYY|MM|DD)(?:[-_.]?(?:YYYY|MM|DD)){2}")
DATE_WORD = either(r"\b(?:day|month|year)(?=-)", r"(?<=-)(?:day|month|year)\b")
DATE_LETTERS = {"day": "DD", "month": "MM", "year": "YYYY"}
FORMAT = either("format", "形式")
MARKS = {
    " ": either("spaces?|スペース|空白"),
    "_": either("underscores?|アンダー"),
    "-": either("hyphens?|dash|ハイフン"),
}
NEW_COMES_FIRST = either("instead of|in place of|for spaces")
AFFIX = re.compile(
    r"((?<![\w.])[A-Za-z0-9][\w-]*[_-](?!\w)|(?<!\w)[_-][A-Za-z0-9][\w-]*)",
    re.ASCII,
)
EXAMPLE = re.compile(
    r",? (?:so(?: that)?|e\.g\.) ([\w-]+\.\w+) (?:becomes|->|→) ([\w-]+\.\w+)", re.ASCII
)
OF_AFFIXES = either("instead|prefix|suffix|front")
STRIPS = either(r"\b(?:remove|strip|drop|delete|without|take)\b", "[取外]|削除|消")
AT_THE_END = either(r"suffix|\bend\b", "末尾")


def with_its_example_read(request: Request) -> Request:
    """ "Swap IMG for rome, so IMG_1.jpg becomes rome_1.jpg" is about names, and not that one."""
    example = EXAMPLE.search(request.text)
    if not example or not request.names.basenames[example[1]]:
        return request
    text = request.text.replace(example[0], "")
    old, new = (re.findall(r"[^\W_]+", name) for name in example.groups())
    changed = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(changed) != 1 or example[1].replace(*changed[0]) != example[2]:
        return request
    for word in changed[0]:
        text, count = re.subn(rf"[\"'`]?\b{word}\b[\"'`]?", f'"{word}"', text)
        if count != 1:
            return request
    return replace(request, text=text if request.says(RENAMES) else f"File names: {text}")


def with_dates_turned(reading: Reading) -> Change | None:
    """From DD-MM-YYYY to YYYY-MM-DD."""
    text = DATE_WORD.sub(lambda word: DATE_LETTERS[word[0].casefold()], reading.request.text)
    forms = list(dict.fromkeys(DATE_FORM.findall(text)))
    if len(forms) != 2 or any(len(set(DATE_PART.findall(form))) < 3 for form in forms):
        return None
    reading.orders.take(FORMAT)
    old = DATE_PART.sub(lambda m: rf"(?P<{m[0]}>\d{{{len(m[0])}}})", re.escape(forms[0]))
    new = DATE_PART.sub(lambda m: rf"\g<{m[0]}>", forms[1])
    return lambda name: re.sub(rf"(?<!\d){old}(?!\d)", new, name)


def respelling(reading: Reading) -> Change | None:
    """Several changes may be asked at once."""
    request, steps = reading.request, list[Change]()
    text = request.stated.replace("\n", " ")
    marks = sorted((m.start(), mark) for mark, name in MARKS.items() if (m := name.search(text)))
    affixes = [] if len(marks) == 2 or request.shapes else request.quotes or AFFIX.findall(text)
    if len(marks) == 2:
        (_, old), (_, new) = marks[::-1] if NEW_COMES_FIRST.search(text) else marks
        steps.append(lambda name: name.replace(old, new))
    elif len(affixes) == 2:
        steps.append(lambda name: name.replace(affixes[0], affixes[1]))
    elif len(affixes) == 1:
        steps.append(_affixing(affixes[0], text))
    if LOWER_CASE.search(text):
        steps.append(str.lower)
    for said in (*map(either, map(re.escape, affixes)), *MARKS.values(), OF_AFFIXES):
        reading.orders.take(said)
    return (lambda name: reduce(lambda new, step: step(new), steps, name)) if steps else None


def _affixing(affix: str, text: str) -> Change:
    def suffixed(name: str) -> str:
        file = PurePosixPath(name)
        return file.stem.removesuffix(affix) + affix + file.suffix

    if STRIPS.search(text):
        return lambda name: name.replace(affix, "", 1)
    if affix[0] in "_-" or AT_THE_END.search(text):
        return suffixed
    return lambda name: affix + name.removeprefix(affix)
