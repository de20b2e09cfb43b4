"""From a request to a query. If words that may narrow it are left over, there is no query."""

import re
from collections.abc import Sequence

from onscope.planning.routines.conditions import Conditions
from onscope.planning.routines.fields import Fields, blanked
from onscope.planning.routines.leftovers import LAYOUT, is_left_over
from onscope.planning.routines.request import Request, wording
from onscope.scope.mentions import PATH
from onscope.scope.vocabulary import any_of
from onscope.tools.records.query import Figure, Query, Test, date_in
from onscope.tools.records.sheet import Sheet

SORTS = any_of(
    r"(?:re-?)?sort(?:ed)?|alphabeti\w+|a(?:-| to )z|z(?:-| to )a|(?:a|de)scending|order(?:ed)? by"
    r"|chronological\w*|(?:re)?order (?:the|them|it)|rank(?:ed)?|\w+est (?:\w+ )?(?:first|to \w+est)|reorder|in order of",
    "並べ|並び替|ソート|[昇降]順|(?:アルファベット|五十音|[いい]|日付|名前)順",
)
SUPERSEDED = any_of(
    r"superseded|old(?:er)?|(?:highest|latest|newest)(?:-numbered)?",
    "古い|(?:一番|いちばん)大きい|最新",
)
DOWNWARD = any_of("high to low|descending|z(?:-| to )a|reverse", "降順|逆順")
LATE = "newest|newer|latest|later|most recent|最新|新し"
EARLY = "oldest|older|earliest|earlier|最古|古い"
HIGH = r"most(?: expensive)?|highest|higher|largest|larger|biggest|bigger|longest|priciest|heaviest|slowest|best|top|max(?:imum)?|最[大高多長]|高[いく]|大き|多[いく]|長い|上位"
LOW = r"cheapest|cheaper|lowest|lower|smallest|smaller|shortest|least|fewest|worst|fastest|min(?:imum)?|最[小低少安短]|安[いく]|低[いく]|小さ|少な|短い"
EXTREME = re.compile(
    rf"(?<![a-z_-])(?:一番|いちばん|最も)?(?:(?P<late>{LATE})|(?P<early>{EARLY})|(?P<high>{HIGH})|(?P<low>{LOW}))(?![a-z_-])",
    re.IGNORECASE,
)
SMALL_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
HOW_MANY = (
    rf"(?<![\w.-])(\d+|{'|'.join(SMALL_NUMBERS[1:])})(?![\w-]|\.\d)|(\d+)(?=[件つ個位人名行])"
)
REPEATS = any_of(
    r"de-?dup\w*|duplicate[sd]?|dupes?|dups|repeats|repeated|unique|distinct|identical|twice|more than once|same content|match(?:es)? the original"
    "|(?:only|just) once|different(?= \\w+s\\b)",
    "重複|ダブ|中身が(?:完全に)?同じ|ユニーク|種類",
)
FIGURES: dict[Figure, re.Pattern[str]] = {
    "average": any_of("average|mean", "平均"),
    "total": any_of(
        "(?<!in )total(?! number)|sum|add(?: \\w+)? up|how much(?= did| do| have| was)|altogether",
        "合計|総額",
    ),
    "count": any_of(
        "how many|count(?=\\W*$| the| of| all| up| how| \\w+s\\b| per)|(?:the )?number of|tally|most (?:common|often|frequent\\w*)",
        "何[件個行人つ回名枚本]|いくつ|[件個行人]数|数え|の数",
    ),
}
PER = r"\b(?:per|by|each|every)\b(?: the)? ?$"


class Reading:
    """`query` is what the words say. `is_whole` tells whether that is all that they say."""

    def __init__(
        self, request: Request, sheet: Sheet, query: Query, ignoring: Sequence[str] = ()
    ) -> None:
        self.request, self.sheet, self.query, self.fields = request, sheet, query, Fields(sheet)
        quoted = (rf"[\"'`「“]?{re.escape(text)}[\"'`」”]?" for text in ignoring)
        ignored = re.compile("|".join([*quoted, LAYOUT.pattern]), re.IGNORECASE)
        self.orders, self.remarks, self.limits = (
            Conditions(ignored.sub(" ", wording(clauses)), self.fields, request.text)
            for clauses in (request.orders, request.remarks, request.limits)
        )
        self.failed = False

    @property
    def selects(self) -> bool:
        return bool(self.query.where or self.query.first or self.query.unique)

    def read_conditions(self, any_word: bool = False) -> None:
        """The orders come first. A remark says which are meant only if they do not."""
        for part in (self.orders, self.remarks):
            part.read()
            is_prose = self.sheet.kind in ("files", "lines") or not self.fields.of_kind("text")
            if (
                is_prose
                and self.sheet.kind != "sections"
                and (not part.tests or part is self.orders)
            ):
                points_back = re.search(
                    r"(?i)\b(?:that|those) (?:line|item|entr)|その行", self.request.text
                )
                part.telling_words(
                    any_word and not part.tests and bool(part is self.orders or points_back)
                )
            if part.tests:
                self.query.where = part.tests
                break
        self.limits.read()
        if self.query.where and {test.field for test in self.limits.tests} <= {
            test.field for test in self.query.where if test.op == "is"
        }:
            self.limits.tests, self.limits.rest = (
                [],
                self.limits.rest * (not self.limits.tests),
            )  # it says the same the other way round
        if self.sheet.kind == "lines" and re.search(
            r"(?i)\b(?:except|excluding|only)\b|以外|だけ", self.limits.rest
        ):
            self.limits.telling_words(any_case=False)

    def read_exceptions(self, removes: bool) -> None:
        """ "Keep the newest" says, by its opposite, what is to go."""
        kept, query = self.limits.tests, self.query
        if removes and not self.selects and (kept or self.read_extreme(self.limits)):
            query.where, query.others = kept, True
        else:
            query.where += [test.model_copy(update={"negated": not test.negated}) for test in kept]
            self.failed |= len({test.field for test in kept}) < len(kept)

    def read_repeats(self) -> bool:
        if found := bool(self.orders.take(REPEATS) or self.remarks.take(REPEATS)):
            self.orders.take(r"(?:only )?if (?:its|their) contents?|一つに|まとめ")
            named = self.fields.named_in(self.orders.rest) if self.sheet.kind != "files" else {}
            self.query.unique = next(iter(named), "@text")
            self.orders.take_field(self.query.unique)
            is_special = re.search(
                r"(?i)keep\w* the (?:last|latest|newest)|\bcase\b|最後", self.request.text
            )
            self.failed |= len(named) > 1 or bool(is_special)
            self.orders.take(r"later copies|(?:the )?same content|exact(?:ly)?")
        return found

    def read_versions(self) -> bool:
        """Of `plan_v2.md` and `plan_v10.md`, the second is the one to keep."""
        if not re.search(
            r"(?i)version|バージョン|\bv number", self.request.text
        ) or not SUPERSEDED.search(self.request.text):
            return False
        self.query.where = [Test(field="@is_latest", op="is", values=["no"])]
        for part in (self.orders, self.remarks, self.limits):
            part.rest = re.sub(
                rf"(?i){SUPERSEDED.pattern}|\b(?:but|rest|others?|ones|top|remains|doc\w*|versions?|v)\b|バージョン|番号|文書|版",
                " ",
                part.rest,
            )
        return True

    def read_sorting(self) -> None:
        text = self.orders.rest + "\n" + self.remarks.rest
        if not self.request.asks(SORTS):
            return
        by_what = re.search(r"([一-龥ァ-ヶー]+)順", text)
        self.failed |= bool(
            by_what
            and not re.search("[昇降逆]$|アルファベット|五十音|名前|日付", by_what[1])
            and not self.fields.named_in(text)
        )
        extreme = EXTREME.search(text)
        by = re.search(r"(?i)\b(?:by|order of) (?!hand)(.*)", text)
        named = list(self.fields.named_in(by[1] if by else text))
        is_by_date = re.search("(?i)chronolog", text) or (
            extreme and extreme.lastgroup in ("late", "early")
        )
        plain = (
            self.sheet.columns[0]
            if self.sheet.kind in ("rows", "objects")
            else "@name"
            if self.sheet.kind == "files"
            else "@text"
        )
        self.query.order_by = (
            named[0] if named else self.fields.meant("date") if is_by_date else plain
        )
        self.query.descending = bool(
            DOWNWARD.search(text) or (extreme and extreme.lastgroup in ("late", "high"))
        )
        self.failed |= not self.query.order_by or bool(
            by and not named and not re.match("name|alpha", by[1])
        )
        self.orders.take_field(self.query.order_by)
        while self.orders.take(SORTS) or self.orders.take(EXTREME) or self.orders.take(DOWNWARD):
            pass
        self.orders.take("low to high")

    def read_extreme(self, part: Conditions) -> bool:
        query = self.query
        if end := part.take(
            r"\b(first|last) (\d+|two|three|five|ten)? ?(?=lines?|rows?|entries)|(最初|先頭|最後|末尾)の?(\d+)?(?=行)"
        ):
            count = _number(end[2] or end[4] or "1")
            query.first = (
                count if (end[1] or end[3]).lower() in ("first", "最初", "先頭") else -count
            )
            return True
        is_dated = any(test.op in (">", ">=") and date_in(test.values[0]) for test in query.where)
        if is_dated and part.take(
            r"\b(?:first|next|soonest|nearest)\b|(?:いちばん|一番)?近|次[のに]"
        ):
            query.order_by, query.first = query.where[0].field, 1
            return True
        if (
            self.sheet.kind == "lines"
            and query.where
            and (
                end := part.take(
                    rf"\b(?:(first|{EARLY})|last|{LATE})(?=   )|(最初)(?=[のに])|最後|最新|直近"
                )
            )
        ):
            query.first = 1 if end.lastindex else -1
            return True
        if query.order_by or not (extreme := part.take(EXTREME)):
            return False
        while extreme[0].lower() in ("top", "上位") and (more := part.take(EXTREME)):
            extreme = more
        query.order_by = "@figure" if query.per else self._measure(extreme, part)
        query.descending = extreme.lastgroup in ("late", "high")
        near = part.rest[max(0, extreme.start() - 12) : extreme.end() + 12]
        count = part.take(HOW_MANY) if re.search(HOW_MANY, near) else None
        self.failed |= bool(query.figure and not query.per and not count)
        query.first = _number(count[count.lastindex or 0]) if count else 1
        part.take_field(query.order_by)
        self.failed |= not query.order_by
        return True

    def _measure(self, extreme: re.Match[str], part: Conditions) -> str:
        is_of_files, after = self.sheet.kind == "files", part.rest[extreme.end() :]
        texts = (" ".join(after.split()[:2]), part.rest, self.request.text)
        if extreme.lastgroup in ("late", "early"):
            has_none = is_of_files and not self.fields.of_kind("date")
            return self.fields.meant("date", *texts) or "@modified" * has_none
        if is_of_files and not self.fields.named_in(part.rest, self.fields.of_kind("number")):
            if unit := re.search(r"\b(lines|words)\b|行数", self.request.text):
                return f"@{unit[1] or 'lines'}"
            if re.search("larg|big|small|long|short|[大小長短]", extreme[0]):
                return "@size"
        price = "price cost rent fee amount" * bool(re.search("cheap|pric|expens|安", extreme[0]))
        return self.fields.meant("number", *texts, price)

    def read_figure(self) -> None:
        query, orders = self.query, self.orders
        numbers = self.fields.of_kind("number")
        labels = [name for name in self.fields.values if name not in numbers]
        for name, match in self.fields.named_in(orders.rest, labels).items():
            before, after = orders.rest[: match.start()], orders.rest[match.end() :]
            is_ranked = re.search(r"(?i)\b(?:which|what) $|どの$", before) and EXTREME.search(
                orders.rest
            )
            is_ranked = is_ranked and len(self.fields.values[name]) < len(self.sheet.records)
            if re.search(PER, before) or re.match(" ?(?:別|ごと|毎)", after) or is_ranked:
                query.per = name
        asked = [name for name, pattern in FIGURES.items() if pattern.search(orders.rest)]
        named = self.fields.named_in(orders.rest, numbers)
        if (
            "count" in asked
            and named
            and re.search(
                rf"(?i)how many (?:{'|'.join(re.escape(m[0]) for m in named.values())})",
                orders.rest,
            )
        ):
            asked = ["total"]  # "how many hours"
        elif "count" in asked and not named:
            asked = ["count"]
        if not asked and query.per and EXTREME.search(orders.rest):
            asked = ["total" if named or re.search("spen|cost|金額", orders.rest) else "count"]
        if not asked:
            query.per = ""
            return
        query.figure = asked[0]
        orders.take_field(query.per)
        if query.figure != "count":
            orders.take(FIGURES[query.figure])
            money = "amount cost price" * bool(
                re.search(r"(?i)spen|\bowe|\bpa[iy]|much|いくら", orders.rest)
            )
            query.fields = [self.fields.meant("number", orders.rest, self.request.text, money)]
            orders.take_field(query.fields[0])
            self.failed |= not query.fields[0] or len(asked) > 1

    def named_fields(self) -> list[str]:
        """Those that no test, order or figure has used."""
        return list(self.fields.named_in(self.orders.rest))

    @property
    def is_whole(self) -> bool:
        rest = self.orders.rest
        for match in self.fields.named_in(rest).values():
            rest = blanked(rest, match)
        excepts = re.search(
            r"(?i)\b(?:except|excluding|ignor\w+|skip\w*|apart|other than)\b(?!.*\b(?:head|blank))|以外|除い",
            self.limits.rest,
        )
        criteria = len(self.query.where) + bool(
            self.query.first or self.query.unique or self.query.figure
        )
        unread = is_left_over(rest, [*self.request.links, *self.request.shapes], criteria)
        return not (
            self.failed
            or unread
            or (excepts and not self.limits.tests and PATH not in self.limits.rest)
        )


def _number(text: str) -> int:
    return int(text) if text.isdigit() else SMALL_NUMBERS.index(text.lower()) + 1
