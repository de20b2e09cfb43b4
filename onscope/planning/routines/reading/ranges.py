"""Tests on numbers and dates: "over 40", "before 2024", "in March", "expired"."""

import re
from calendar import month_name
from datetime import date

from onscope.planning.routines.phrases import either
from onscope.planning.routines.reading.fields import Kind
from onscope.planning.routines.reading.passage import Passage
from onscope.scope.vocabulary import any_of
from onscope.tools.records.query import Operator, Test, date_in

MONTHS = "|".join(month_name[1:])
DAY = either(
    r"\d{4}[-/年]\d\d?[-/月]\d\d?日?",
    rf"(?:{MONTHS}) \d\d?(?:st|nd|rd|th)?,? \d{{4}}",
    rf"\d\d?(?:st|nd|rd|th)? (?:{MONTHS}),? \d{{4}}",
).pattern
YEAR = r"(?:19|20)\d\d"
OPERAND = rf"[$€£¥]?({DAY}|-?\d+(?:,\d{{3}})*(?:\.\d+)?)"
UNIT = r" ?(?:%|[^\W\dぁ-ん]{1,8} ?)?"
# Before the operand in English, and after it in either language. The longer wordings come first.
COMPARISONS: dict[Operator, tuple[str, str]] = {
    ">=": (
        "at least|>=|≥|no (?:less|fewer) than|on or after|since|minimum of",
        "以上|以降|以後|or (?:more|higher|above|over|later|greater|better)|and (?:up|above)"
        "|onwards?",
    ),
    "<=": (
        "at most|<=|≤|no (?:more|later) than|on or before|up to|at or below",
        "以下|以前|まで|or (?:less|fewer|lower|below|under|earlier)|and (?:under|below)",
    ),
    ">": (
        r"over|above|exceed\w*|after|>"
        "|(?:more|greater|higher|larger|bigger|longer|later|newer) than",
        "を?超|を?上回|より(?:大き|多|高|長|後|あと|新し|上)",
    ),
    "<": (
        "under|below|before|prior to|<"
        "|(?:less|lower|fewer|smaller|shorter|earlier|older|cheaper) than",
        "未満|を?下回|を切|より(?:小さ|少な|低|安|短|前|古|下)",
    ),
}
SMALL_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SMALL = "|".join(SMALL_NUMBERS)
IN_WORDS = either(rf"(?:(?<=least )|(?<=most )|(?<=than ))(?:{SMALL})\b|\b(?:{SMALL})(?= or \w)")
PLUS = re.compile(r"\b(\d+)\+")
BETWEEN = either(f"between {OPERAND} and {OPERAND}")
OF_TIME = re.compile("before|after|since|er than|[前後古降]")
FILE_MEASURE = re.compile(r"\d ?(lines|words|bytes)")
PERIOD = either(
    rf"\b(?P<name>{MONTHS})\b(?<!(?-i:may)(?! \d{{4}}))(?:,? (?P<year>\d{{4}}))?",
    rf"(?<![\d.-])(?P<bare>{YEAR})(?:[-/年](?P<month>\d\d?)月?|年)?(?![\d/-])",
    r"(?<!\d)(?P<gatsu>\d\d?)月",
)
OPEN_ENDED = re.compile("(?:before|after|since|than|until) $")
PAST = any_of(
    "expired|overdue|past due|(?:have|has) run out|out of date",
    "(?:有効)?期限(?:が|の)?(?:切れ|過ぎ)",
)
FUTURE = any_of("next(?! to| week| month| year)|upcoming|soonest", "次[にの]")
DEADLINE = either("expir|until|due|deadline|end|期限")
TODAY_IS = either(rf"(?:say )?(?:today is|today's|it's|as of|今日は)? ?(?:{DAY})")
COMPARED_DAY = either(rf"(?:before|after|than|by) (?:{DAY})", rf"(?:{DAY}) ?(?:より|以)")


def read_comparisons(part: Passage) -> None:
    part.rest = IN_WORDS.sub(lambda word: str(SMALL_NUMBERS.index(word[0].lower()) + 2), part.rest)
    part.rest = PLUS.sub(r"\1 or more", part.rest)
    part.rest = BETWEEN.sub(r"at least \1 and at most \2", part.rest, count=1)
    for op, (before, after) in COMPARISONS.items():
        for form in (rf"(?<!\w)(?:{before}) ?{OPERAND}", rf"{OPERAND}{UNIT}(?:{after})"):
            match = re.search(form, part.rest, re.IGNORECASE | re.ASCII)
            if match and (name := _field_compared(part, match)):
                operand = match[1]
                if _kind_of(part, match) == "date" and not date_in(operand):  # a year
                    operand += "-12-31" if op in (">", "<=") else "-01-01"
                part.add(name, op, [operand], match)


def _kind_of(part: Passage, match: re.Match[str]) -> Kind:
    is_year = re.fullmatch(YEAR, match[1]) and OF_TIME.search(match[0])
    has_dates = part.fields.of_kind("date") or not part.fields.of_kind("number")
    return "date" if date_in(match[1]) or (is_year and has_dates) else "number"


def _field_compared(part: Passage, match: re.Match[str]) -> str:
    before, after = part.rest[: match.start()], part.rest[match.start() :]
    if part.sheet.kind == "files" and (unit := FILE_MEASURE.search(after[:40])):
        return "@size" if unit[1] == "bytes" else f"@{unit[1]}"
    kind = _kind_of(part, match)
    if kind == "date" and part.sheet.kind == "lines":
        return "@text"
    near = [" ".join(before.split()[-3:])[-30:], " ".join(after.split()[:4])]
    return part.fields.meant(kind, *near, part.rest, part.whole_request)


def read_from_today(part: Passage) -> None:
    """Both "expired" and "next" compare with the day that the request gives, or with the clock."""
    match, dates = PAST.search(part.rest) or FUTURE.search(part.rest), part.fields.of_kind("date")
    deadlines = list(filter(DEADLINE.search, dates)) or dates
    if not match or len(deadlines) != 1 or COMPARED_DAY.search(part.whole_request):
        return
    if "overdue" in str(part.fields.values).lower():
        return  # the records say so themselves
    given = either(DAY).search(part.whole_request)
    today = given[0] if given else date.today().isoformat()
    part.take(TODAY_IS)
    if match.re is PAST:
        part.add(deadlines[0], "<", [today], match)
    elif start := either("").match(part.rest, match.start()):  # "next" stays, to pick the first
        part.add(deadlines[0], ">=", [today], start)


def read_period(part: Passage) -> None:
    """A year or a month. A month needs no year if the records have only one."""
    is_lines = part.sheet.kind == "lines"
    name = "@text" if is_lines else part.fields.meant("date", part.rest, part.whole_request)
    match = PERIOD.search(part.rest)
    if not match or not name:
        return
    if part.denial_before(match) or OPEN_ENDED.search(part.rest, 0, match.start()):
        return
    years = {day.year for record in part.sheet.records if (day := date_in(record.get(name)))}
    year = int(match["year"] or match["bare"] or (min(years) if len(years) == 1 else 0))
    spelled = [each.casefold() for each in month_name].index((match["name"] or "").casefold())
    month = int(match["month"] or match["gatsu"] or spelled)  # 0 is the whole year
    if year and years and month <= 12:
        part.add(name, ">=", [f"{year}-{month or 1:02}-01"], match)
        end = f"{year + (month in (0, 12))}-{month % 12 + 1:02}-01"
        part.tests.append(Test(field=name, op="<", values=[end]))
