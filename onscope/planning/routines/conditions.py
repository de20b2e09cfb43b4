"""Tests that a request's words spell out, each matched against what the records really hold."""

import re
from calendar import month_name
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from onscope.planning.routines.fields import NO, YES, Fields, Kind, blanked
from onscope.scope.mentions import QUOTED
from onscope.scope.vocabulary import FRAME, TEXT_FRAME, any_of
from onscope.tools.records.query import Operator, Test, date_in
from onscope.words import GLOSSARY, contains, whole, words

MONTHS = "|".join(month_name[1:])
DAY = (
    rf"\d{{4}}[-/年]\d\d?[-/月]\d\d?日?|(?:{MONTHS}) \d\d?(?:st|nd|rd|th)?,? \d{{4}}"
    rf"|\d\d?(?:st|nd|rd|th)? (?:{MONTHS}),? \d{{4}}"
)
OPERAND = rf"[$€£¥]?(?P<operand>{DAY}|-?\d+(?:,\d{{3}})*(?:\.\d+)?)"
UNIT = r" ?(?:%|[^\W\dぁ-ん]{1,8} ?)?"
# Before the operand in English, and after it in either language. The longer wordings come first.
COMPARISONS: dict[Operator, tuple[str, str]] = {
    ">=": (
        "at least|>=|≥|no (?:less|fewer) than|on or after|since|minimum of",
        r"以上|以降|以後|or (?:more|higher|above|over|later|greater|better)|and (?:up|above)|onwards?",
    ),
    "<=": (
        "at most|<=|≤|no (?:more|later) than|on or before|up to|at or below",
        "以下|以前|まで|or (?:less|fewer|lower|below|under|earlier)|and (?:under|below)",
    ),
    ">": (
        r"over|above|exceed\w*|after|(?:more|greater|higher|larger|bigger|longer|later|newer) than|>",
        "を?超|を?上回|より(?:大き|多|高|長|後|あと|新し|上)",
    ),
    "<": (
        "under|below|before|prior to|(?:less|lower|fewer|smaller|shorter|earlier|older|cheaper) than|<",
        "未満|を?下回|を切|より(?:小さ|少な|低|安|短|前|古|下)",
    ),
}
PERIOD = re.compile(
    rf"\b(?P<name>{MONTHS})\b(?<!(?-i:may))(?:,? (?P<year>\d{{4}}))?"
    r"|(?<![\d.-])(?P<bare>(?:19|20)\d\d)(?:[-/年](?P<month>\d\d?)月?|年)?(?![\d/-])"
    r"|(?<!\d)(?P<gatsu>\d\d?)月",
    re.IGNORECASE,
)
DENIES = (
    r"(?:\b(?:not|no|non|never|except|excluding|without|other than|but|lack\w*|missing)|n['’]t|!=)"
)
DENIED_BEFORE = re.compile(DENIES + r"[ -](?:[\w'=:\"]+ ){0,4}[\"'`]?$|\bun$", re.IGNORECASE)
DENIED_AFTER = re.compile(
    r"」? ?(?:以外|を除|では?な|じゃな|[をが](?:含ま|な[いく])|[^、。を]{0,8}(?:ていな|がな))"
)
TOKEN = rf"(?:{QUOTED.pattern}|(?P<bare>[A-Za-z0-9#@_][\w.:/@+-]*\w|[#;]))"
PHRASES: dict[Operator, tuple[str, str]] = {
    "starts": (r"(?:start|begin)\w* with", "で始ま|から始ま"),
    "ends": (r"end\w* (?:with|in)", "で終わ"),
    "has": (
        r"contain\w*|mention\w*|say(?:s|ing)?|includes?|matching|tagged|marked",
        "[をが]含|と(?:いう|書)|が[入書]",
    ),
}
OF_THE_NAME = any_of("names?|named|filenames?", "名前|ファイル名")
BLANK = any_of(
    r"(?:empty|blank|zero[- ]byte)(?= \w*(?:lines?|files?|ones|rows?)| \W)|(?<=are )empty|(?<=is )empty",
    "空行|空白行|空の|が空",
)
PAST = any_of(
    "expired|overdue|past due|(?:have|has) run out|out of date",
    "(?:有効)?期限(?:が|の)?(?:切れ|過ぎ)",
)
FUTURE = any_of(r"next(?! to| week| month| year)|upcoming|soonest", "次[にの]")
DEADLINE = re.compile(r"(?i)expir|until|due|deadline|end|期限")
BOX = "[ ]"
OPEN = any_of(
    r"(?:still )?open|un(?:ticked|checked|finished|done)|left(?= on| in| to)|remaining|outstanding|pending|incomplete"
    r"|(?:not|\w+n['’]t)(?: \w+){0,2} (?:ticked|checked|done|finished|completed)(?: off| yet)?|still to do",
    "未完了|未チェック|残って|終わっていない",
)
TICKED = any_of(
    "(?:ticked|checked)(?: off)?|done|finished|completed", "完了済み?|完了|チェック済み?"
)
COMMON = re.compile(r"(?:entr(?:y|ie)|row|record|level|many|count|list|number|keep|real|log)s?")


@dataclass
class Conditions:
    """`rest` is what is left of the text. Each reader blanks out the words that it accounts for."""

    rest: str
    fields: Fields
    whole_request: str
    tests: list[Test] = field(default_factory=list)

    def take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        flags = re.IGNORECASE if isinstance(pattern, str) else 0
        if match := re.search(pattern, self.rest, flags):
            self.rest = blanked(self.rest, match)
        return match

    def take_field(self, name: str) -> None:
        if match := self.fields.named_in(self.rest).get(name):
            self.rest = blanked(self.rest, match)

    def read(self) -> None:
        self._boxes()
        self._from_today()
        self._comparisons()
        self._values()
        self._flags()
        self._period()
        self._phrases()

    def _add(self, name: str, op: Operator, values: list[str], place: re.Match[str]) -> None:
        before = DENIED_BEFORE.search(self.rest, 0, place.start())
        denial = before or DENIED_AFTER.match(self.rest, place.end())
        self.take_field(name)
        self.take(r"(['\"]) +\1")  # the name was in quotes
        self.rest = blanked(blanked(self.rest, place), denial or place)
        self.tests.append(Test(field=name, op=op, values=values, negated=bool(denial)))

    def _comparisons(self) -> None:
        self.rest = re.sub(r"\b(\d+)\+", r"\1 or more", self.rest)
        bounds = OPERAND.replace("?P<operand>", "")
        if span := re.search(rf"between {bounds} and {bounds}", self.rest, re.IGNORECASE):
            self.rest = self.rest.replace(span[0], f"at least {span[1]} and at most {span[2]}")
        for op, (before, after) in COMPARISONS.items():
            for form in (rf"(?<!\w)(?:{before}) ?{OPERAND}", rf"{OPERAND}{UNIT}(?:{after})"):
                match = re.search(form, self.rest, re.IGNORECASE | re.ASCII)
                if match and (name := self._compared(match)):
                    operand, is_date = match["operand"], self._kind_of(match) == "date"
                    if is_date and not date_in(operand):  # a year
                        operand += "-12-31" if op in (">", "<=") else "-01-01"
                    self._add(name, op, [operand], match)

    def _kind_of(self, match: re.Match[str]) -> Kind:
        is_year = re.fullmatch(r"(?:19|20)\d\d", match["operand"]) and re.search(
            "before|after|since|er than|[前後古降]", match[0]
        )
        has_dates = self.fields.of_kind("date") or not self.fields.of_kind("number")
        return "date" if date_in(match["operand"]) or (is_year and has_dates) else "number"

    def _compared(self, match: re.Match[str]) -> str:
        before, after = self.rest[: match.start()], self.rest[match.start() :]
        if self.fields.sheet.kind == "files" and (
            unit := re.search(r"\d ?(lines|words|bytes)", after[:40])
        ):
            return {"bytes": "@size"}.get(unit[1], f"@{unit[1]}")
        if self._kind_of(match) == "date" and self.fields.sheet.kind == "lines":
            return "@text"
        near = [" ".join(before.split()[-3:])[-30:], " ".join(after.split()[:4])]
        return self.fields.meant(self._kind_of(match), *near, self.rest, self.whole_request)

    def _values(self) -> None:
        """A value that the records hold, and that the request spells or translates."""
        lowered, places = self.rest.lower(), dict[str, dict[str, re.Match[str]]]()
        named = self.fields.named_in(self.rest)
        held = [
            (name, value)
            for name, kind in self.fields.kinds.items()
            if kind in ("text", "date") or (kind == "number" and name in named)
            if len(self.fields.values[name]) > 1 or self.fields.sheet.kind != "files"
            for value in self.fields.values[name]
        ]
        for name, value in sorted(held, key=lambda pair: (-len(pair[1]), pair[0] not in named)):
            spellings = [value.lower(), *TRANSLATIONS.get(value.lower(), [])]
            spellings += [f"{value.lower()}s"] * value.isalpha()
            spellings.sort(key=len, reverse=True)
            spelled = next((each for each in spellings if each in lowered), "")
            is_own = (
                words(value) and not FRAME.fullmatch(spelled) or (name in named and value.isupper())
            )
            if spelled and is_own and (match := whole(spelled).search(lowered)):
                if (
                    self.fields.kinds[name] == "number"
                    and not 0 <= match.start() - named[name].end() < 8
                ):
                    continue
                places.setdefault(name, {})[value] = match
                lowered = blanked(lowered, match)
        for name, found in places.items():
            first, *others = sorted(found.values(), key=lambda match: match.start())
            self._add(name, "is", list(found), first)
            for match in others:
                self.rest = blanked(self.rest, match)

    def _flags(self) -> None:
        """ "That allow pets" and "with no email" name a field and no value."""
        for name, match in self.fields.named_in(self.rest).items():
            before, after = self.rest[: match.start()], self.rest[match.end() :]
            lacks = re.search(
                r"(?i)\b(?:no|missing|without|empty|blank|lacks?|lacking|n.t have)(?: an?| the)? $",
                before,
            )
            is_empty = re.match(
                r"(?: \w+)? (?:is|are) (?:empty|blank|missing)| ?(?:欄)?が(?:空|な[いく]|未)", after
            )
            if self.fields.kinds[name] == "flag" and not re.match(r" ?(?:column|field|列)", after):
                said = self.take(
                    rf"(?<![a-z])(?:{'|'.join(w for w in YES + NO if len(w) > 1 and w.isascii())})\b"
                )
                self._add(name, "is", [*(NO if said and said[0].lower() in NO else YES)], match)
            elif lacks or is_empty:
                self.rest = (
                    blanked(self.rest, lacks)
                    if lacks
                    else before
                    + after[is_empty.end() if is_empty else 0 :].rjust(len(match[0]) + len(after))
                )
                self._add(name, "is", [""], match)
        flags = [
            name
            for name, held in self.fields.values.items()
            if "yes" in map(str.lower, held) and all(t.field != name for t in self.tests)
        ]
        if len(flags) == 1 and (match := re.search(r"(?i)\byes(?:es)?\b", self.rest)):
            self._add(flags[0], "is", ["yes"], match)
        if match := BLANK.search(self.rest):
            self._add("@text", "is", [""], match)

    def _from_today(self) -> None:
        """ "Expired" and "next" compare with the day that the request gives, or with the clock."""
        match = PAST.search(self.rest) or FUTURE.search(self.rest)
        deadlines = [
            n for n in self.fields.of_kind("date") if DEADLINE.search(n)
        ] or self.fields.of_kind("date")
        is_compared = re.search(
            rf"(?i)(?:before|after|than|by) (?:{DAY})|(?:{DAY}) ?(?:より|以)", self.whole_request
        )
        if (
            not match
            or len(deadlines) != 1
            or is_compared
            or "overdue" in str(self.fields.values).lower()
        ):
            return
        given = re.search(DAY, self.whole_request, re.IGNORECASE)
        self.take(rf"(?:say )?(?:today is|today's|it's|as of|今日は)? ?(?:{DAY})")
        today = given[0] if given else date.today().isoformat()
        place = match if match.re is PAST else re.compile("").match(self.rest, match.start())
        self._add(deadlines[0], "<" if match.re is PAST else ">=", [today], place or match)

    def _boxes(self) -> None:
        """The items of a checklist."""
        if (
            any(BOX in record.text for record in self.fields.sheet.records)
            and self.fields.sheet.kind == "lines"
        ):
            if match := OPEN.search(self.rest):
                self.rest = blanked(self.rest, match)
                self.tests.append(Test(values=[BOX]))
            elif match := TICKED.search(self.rest):
                self._add("@text", "has", ["[x]"], match)

    def _period(self) -> None:
        match = PERIOD.search(self.rest)
        is_lines = self.fields.sheet.kind == "lines"
        name = "@text" if is_lines else self.fields.meant("date", self.rest, self.whole_request)
        if not match or not name:
            return
        days = {date_in(record.get(name)) for record in self.fields.sheet.records}
        years = {day.year for day in days if day}
        year = int(match["year"] or match["bare"] or (min(years) if len(years) == 1 else 0))
        spelled = [each.lower() for each in month_name].index((match["name"] or "").lower())
        month = int(match["month"] or match["gatsu"] or spelled)
        if year and years and month <= 12:
            end = f"{year + (month in (0, 12))}-{month % 12 + 1:02}-01"
            if not DENIED_BEFORE.search(self.rest, 0, match.start()) and not re.search(
                r"(?:before|after|since|than|until) $", self.rest[: match.start()]
            ):
                self._add(name, ">=", [f"{year}-{month or 1:02}-01"], match)
                self.tests.append(Test(field=name, op="<", values=[end]))

    def _phrases(self) -> None:
        is_of_names = self.fields.sheet.kind == "files" and re.search(
            r"(?i)names? (?:\w+ )?(?:start|begin|end|contain|includ|ha[sv])|in (?:the|its|their) (?:file ?)?name|名前?[がに]",
            self.rest,
        )
        for op, (before, after) in PHRASES.items():
            lead = r"(?: (?:the|an?))?(?: (?:word|text|phrase|string|tag))?"
            for form in (rf"\b(?:{before}){lead} {TOKEN}", rf"{TOKEN} ?(?:{after})"):
                match = re.search(form, self.rest, re.IGNORECASE | re.ASCII | re.DOTALL)
                if match and (
                    words(text := match[match.lastindex or 0])
                    or not match["bare"]
                    or len(text) == 1
                ):
                    by_name = is_of_names or (
                        op != "has" and self.fields.sheet.kind == "files" and match["bare"]
                    )
                    self._add("@name" if by_name else "@text", op, [text], match)
        while (match := QUOTED.search(self.rest)) and self._is_telling(match[match.lastindex or 0]):
            text = match[match.lastindex or 0]
            is_whole = any(record.get("@text") == text for record in self.fields.sheet.records)
            self._add(
                "@name" if is_of_names else "@text", "is" if is_whole else "has", [text], match
            )

    def telling_words(self, any_case: bool) -> None:
        """Words that some records have and others lack: the DEBUG of "the DEBUG lines"."""
        found = [
            match
            for match in re.finditer(r"[A-Za-z0-9#@][\w.@:/-]*\w", self.rest, re.ASCII)
            if words(word := match[0])
            and not any(p.fullmatch(word.lower()) for p in (FRAME, TEXT_FRAME, COMMON))
            and (
                self._is_telling(word)
                or (word.islower() and self._is_telling(word.removesuffix("s")))
            )
        ]
        marked = [m for m in found if not m[0].islower() and (m.start() or not m[0].istitle())]
        found = [
            match for match in found if match[0].lower() not in map(str.lower, self.fields.values)
        ]
        chosen = marked or found * any_case
        if not chosen and any_case:  # a log is in English, whatever the user writes
            for japanese, english in GLOSSARY.items():
                if (match := re.search(japanese, self.rest)) and self._is_telling(english):
                    self._add("@text", "has", [english], match)
        is_either = len(chosen) > 1 and not any(
            all(m[0].lower() in record.text.lower() for m in chosen)
            for record in self.fields.sheet.records
        )
        if is_either and re.search(
            r"\b(?:or|and)\b|[とやか]", self.rest[chosen[0].end() : chosen[1].start()]
        ):
            self._add("@text", "has", [match[0] for match in chosen], chosen[0])
            chosen, self.rest = (
                [],
                re.sub("|".join(re.escape(m[0]) for m in chosen), " ", self.rest),
            )
        if (
            not is_either
            and not marked
            and len(chosen) > 1
            and not any(
                all(m[0].lower().removesuffix("s") in r.text.lower() for m in chosen)
                for r in self.fields.sheet.records
            )
        ):
            return
        for match in chosen:
            word = match[0] if self._is_telling(match[0]) else match[0].removesuffix("s")
            self._add("@text", "has", [word], match)

    def _is_telling(self, text: str) -> bool:
        records, lowered = self.fields.sheet.records, text.lower()
        having = Counter(
            lowered in r.text.lower() and contains(r.text.lower(), lowered) for r in records
        )
        return bool(having[True] and (having[False] or len(records) == 1))


TRANSLATIONS: dict[str, list[str]] = {}
for japanese, english in GLOSSARY.items():
    TRANSLATIONS.setdefault(english, []).append(japanese)
