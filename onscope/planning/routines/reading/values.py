"""Tests on what a field holds: one of its values, yes or no, nothing, or a tick."""

import re

from onscope.planning.routines.phrases import either
from onscope.planning.routines.reading.fields import NO, TRANSLATIONS, YES, blanked
from onscope.planning.routines.reading.passage import Passage
from onscope.scope.vocabulary import FRAME, any_of
from onscope.tools.records.query import Test
from onscope.words import whole, words

NEAR = 8  # characters, from a field's name to a number that is its value
YES_OR_NO = either(r"(?<![a-z])(?:yes|true|no|false)\b")
YESES = either(r"\byes(?:es)?\b")
AS_A_COLUMN = re.compile(" ?(?:column|field|列)")
LACKS = either(r"\b(?:no|missing|without|empty|blank|lacks?|lacking|n.t have)(?: an?| the)? $")
IS_EMPTY = re.compile(r"(?: \w+)? (?:is|are) (?:empty|blank|missing)| ?(?:欄)?が(?:空|な[いく]|未)")
BLANK = any_of(
    r"(?:empty|blank|zero[- ]byte)(?= \w*(?:lines?|files?|ones|rows?)| \W)"
    "|(?<=are )empty|(?<=is )empty",
    "空行|空白行|空の|が空",
)
OPEN = any_of(
    "(?:still )?open|un(?:ticked|checked|finished|done)|left(?= on| in| to)|remaining|outstanding"
    "|pending|incomplete|still to do"
    r"|(?:not|\w+n['’]t)(?: \w+){0,2} (?:ticked|checked|done|finished|completed)(?: off| yet)?",
    "未完了|未チェック|残って|終わっていない",
)
OWED = any_of(r"(?:still )?owe[ds]?(?: us| me)?|outstanding", "未収|未回収")
STATES_OF_A_BILL = {"paid", "unpaid", "overdue", "due", "open"}
TICKED = any_of(
    "(?:ticked|checked)(?: off)?|done|finished|completed", "完了済み?|完了|チェック済み?"
)


def read_values(part: Passage) -> None:
    """A value that the records hold, and that the request spells or translates."""
    lowered, named = part.rest.lower(), part.fields.named_in(part.rest)
    places: dict[str, dict[str, re.Match[str]]] = {}
    for name, value in _candidates(part, set(named)):
        spelled = _spelling(value, lowered)
        if not spelled or not (match := whole(spelled).search(lowered)):
            continue
        is_telling = words(value) and not FRAME.fullmatch(spelled)
        if not is_telling and not (name in named and value.isupper()):  # "grade A"
            continue
        if part.fields.kinds[name] != "number" or 0 <= match.start() - named[name].end() < NEAR:
            places.setdefault(name, {})[value] = match
            lowered = blanked(lowered, match)
    for name, found in places.items():
        first, *others = sorted(found.values(), key=lambda match: match.start())
        part.add(name, "is", list(found), first)
        for match in others:
            part.blank(match)
        for value in found:  # it may be said in both languages
            for spelling in [*TRANSLATIONS.get(value.lower(), []), value] * (
                not part.rest.isascii()
            ):
                part.take(whole(spelling))


def _candidates(part: Passage, named: set[str]) -> list[tuple[str, str]]:
    """Fields with their values, the longest first. A number counts only if its field is named."""
    held = [
        (name, value)
        for name, kind in part.fields.kinds.items()
        if kind in ("text", "date") or (kind == "number" and name in named)
        if len(part.fields.values[name]) > 1 or part.sheet.kind != "files"
        for value in part.fields.values[name]
    ]
    return sorted(held, key=lambda pair: (-len(pair[1]), pair[0] not in named))


def _spelling(value: str, text: str) -> str:
    plural = [f"{value.lower()}s"] if value.isalpha() else []
    spellings = [value.lower(), *TRANSLATIONS.get(value.lower(), []), *plural]
    return max((each for each in spellings if each in text), key=len, default="")


def read_debts(part: Passage) -> None:
    """What is "still owed" is in the records that are not paid."""
    fields = [name for name, held in part.fields.values.items() if "paid" in map(str.lower, held)]
    states = {value.lower() for name in fields for value in part.fields.values[name]}
    if len(fields) == 1 and states <= STATES_OF_A_BILL and (owed := OWED.search(part.rest)):
        part.add(fields[0], "is", sorted(states - {"paid"}), owed)


def read_flags(part: Passage) -> None:
    """Both "that allow pets" and "with no email" name a field and no value."""
    for name, match in part.fields.named_in(part.rest).items():
        lacks = LACKS.search(part.rest, 0, match.start()) or IS_EMPTY.match(part.rest, match.end())
        if part.fields.kinds[name] == "flag" and not AS_A_COLUMN.match(part.rest, match.end()):
            said = part.take(YES_OR_NO)
            part.add(name, "is", list(NO if said and said[0].lower() in NO else YES), match)
        elif lacks:
            part.blank(lacks)
            part.add(name, "is", [""], match)
    tested = {test.field for test in part.tests}
    flags = {n for n, held in part.fields.values.items() if "yes" in map(str.lower, held)} - tested
    if len(flags) == 1 and (yes := YESES.search(part.rest)):
        part.add(flags.pop(), "is", ["yes"], yes)
    if blank := BLANK.search(part.rest):
        part.add("@text", "is", [""], blank)


def read_boxes(part: Passage) -> None:
    """The open or the ticked items of a checklist."""
    if part.sheet.kind != "lines" or not any("[ ]" in r.text for r in part.sheet.records):
        return
    if part.take(OPEN):
        part.tests.append(Test(values=["[ ]"]))
    elif match := TICKED.search(part.rest):
        part.add("@text", "has", ["[x]"], match)
