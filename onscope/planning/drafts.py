"""The query that a plain question spells out: "total amount per region", "rows with status open".

Every word has to be accounted for. If one is left over there is no draft, and the model writes it.
"""

import re
import unicodedata
from dataclasses import dataclass

from onscope.evidence.figures import STATISTICS
from onscope.tools.data.table import Column, Table, identifier, literal
from onscope.words import is_japanese, terms, whole, words

FUNCTIONS = {"total": "SUM", "average": "AVG", "largest": "MAX", "smallest": "MIN"}
COUNTING = re.compile(r"\b(?:how many|number of|count)\b|何[件行個人]|[件行]数|いくつ|数え|の数")
PER = r"\b(?:by|per|each|every|across|over|against)\b(?: the)?"
WHICH = re.compile(r"\b(?:which|who)\b|^what \w+ (?:has|had)\b|どの|どこ|どれ|誰")
BEYOND_A_DRAFT = re.compile(
    r"\b(?:not?|or|under|before|after|than|until|between|without|only)\b"
    r"|n't|[<>≤≥≠%]|\d|ない|より|まで|または"
)
FRAMING = re.compile(
    r"(?:many|number|count|row|record|entrie|entry|line|tell|show|give|calculate|compute|work|find"
    r"|read|get|add|value|column|table|file|data|per|across|against|equal|marked|write|save|put"
    r"|plot|chart|graph|draw|make|create|generate|visuali[sz]e|bar|pie|ly|break|down|breakdown"
    r"|[棒円]?|グラフ|折|線|可視化|プロット|作成?|描|保存|書|出力?|表示|計算|求|読|調|一番|最|別|毎"
    r"|何?[件行個人]数?|数|列|値|ファイル|データ)s?"
)
# For figures like these, "highest by region" means the highest total. For a price it does not.
ADDS_UP = re.compile(
    r"revenue|sale|amount|quantity|qty|total|cost|profit|count|unit|spend|expense|visit|hour"
    r"|売上|金額|[数量額費]|利益"
)
JAPANESE_NAMES = {
    "revenue": "売上高|売り?上げ?|収益", "sales": "売上高|売り?上げ?", "amount": "金額",
    "region": "地域|地方", "month": "月", "year": "年", "date": "日付", "product": "商品|製品",
    "customer": "顧客", "category": "カテゴリー?|分類", "price": "価格|単価|値段", "profit": "利益",
    "quantity": "数量", "status": "ステータス|状態", "city": "都市", "country": "国",
    "cost": "費用", "department": "部署|部門", "store": "店舗", "name": "名前", "age": "年齢",
    "score": "点数",
}  # fmt: skip
PERIODS = {"month": ("%Y-%m", "months?|monthly|月"), "year": ("%Y", "years?|yearly|年")}


@dataclass(frozen=True)
class Named:
    """What a question names in a table, and the words that remain."""

    columns: list[Column]  # in the order of the question
    values: list[tuple[Column, str]]
    rest: str  # with \0 where a column was named


def named_in(question: str, table: Table) -> Named:
    text = unicodedata.normalize("NFKC", question).lower()
    places: dict[int, Column] = {}
    for column in sorted(table.columns, key=lambda column: -len(column.name)):
        if match := _name_pattern(column.name).search(text):
            places[match.start()] = column
            text = text[: match.start()] + "\0".ljust(len(match[0])) + text[match.end() :]
    columns = [places[at] for at in sorted(places)]
    held = [
        (c, v) for c in table.columns if c.kind == "text" for v in c.values if isinstance(v, str)
    ]
    values = []
    for value in sorted({v.lower() for _, v in held if v.lower() in text}, key=_longest_first):
        if words(value) and not _is_framing(value) and whole(value).search(text):
            holders = {c: v for c, v in held if v.lower() == value}
            values += [pair for pair in holders.items() if pair[0] in columns] or holders.items()
            text = whole(value).sub(" ", text)
    return Named(columns, values, text)


def draft(question: str, table: Table, for_chart: bool = False) -> str:
    named = named_in(question, table)
    filters = dict(named.values)
    if not len(filters) == len(set(filters.values())) == len(named.values):
        return ""  # two values of one column, or one value in two
    rest, groups, measures = _groups_and_measures(named, table)
    left = [word for word in words(rest) if not set(terms(word)) <= set(terms(table.name))]
    asked = {f for name, f in FUNCTIONS.items() for w in left if re.fullmatch(STATISTICS[name], w)}
    if BEYOND_A_DRAFT.search(rest) or not all(map(_is_framing, left)):
        return ""
    tests = " AND ".join(f"{identifier(c.name)} = {literal(v)}" for c, v in filters.items())
    source = f"FROM {identifier(table.name)}" + f" WHERE {tests}" * bool(tests)
    counts = bool(COUNTING.search(rest))
    is_per = for_chart or bool(re.search(f"{PER}|別|ごと|毎|各", rest))
    extreme = asked & {"MAX", "MIN"} if groups and not is_per else set()
    if len(groups) > 1 or len(measures) > 1 or len(extreme) > 1:
        return ""
    if groups and not (is_per or extreme):
        return ""
    figure = _figure(measures, asked - extreme, counts or bool(extreme), bool(groups or for_chart))
    if not figure or not groups:
        return (
            f"SELECT {figure} {source}" if figure and not for_chart and not _is_which(rest) else ""
        )
    group, order = groups[0]
    if not extreme:
        return f"SELECT {group}, {figure} {source} GROUP BY 1 ORDER BY {order}"
    if figure.startswith("AVG") and "AVG" not in asked:
        figure = min(extreme) + figure.removeprefix("AVG")
    way = " DESC" * ("MAX" in extreme)
    every = f"SELECT {figure} {source} GROUP BY {group.partition(' AS ')[0]}"
    best = f"{every} ORDER BY 1{way} NULLS LAST LIMIT 1"  # with HAVING, so that a tie shows
    return f"SELECT {group}, {figure} {source} GROUP BY 1 HAVING {figure} = ({best})"


def _figure(measures: list[Column], asked: set[str], counts: bool, grouped: bool) -> str:
    if not measures:
        return (
            "COUNT(*)" if (counts or grouped) and asked <= {"SUM"} and (counts or not asked) else ""
        )
    name, adds_up = identifier(measures[0].name), ADDS_UP.search(measures[0].name.lower())
    if asked:
        return (
            "" if grouped and len(asked) > 1 else ", ".join(f"{f}({name})" for f in sorted(asked))
        )
    return f"{'SUM' if adds_up else 'AVG'}({name})" if grouped else ""


def _groups_and_measures(
    named: Named, table: Table
) -> tuple[str, list[tuple[str, str]], list[Column]]:
    """The words that remain, each grouping with its order, and the columns to work on."""
    rest, groups, measures = named.rest, [], []
    filtered = [column for column, _ in named.values]
    for column, place in zip(named.columns, re.finditer("\0", rest), strict=True):
        before, after = rest[: place.start()], rest[place.end() :]
        is_label = re.search(rf"(?:{PER}|which|どの|各) *$", before) or re.match(
            " *(?:別|ごと)", after
        )
        if column.kind == "number" and not is_label:
            measures.append(column)
        elif column not in filtered:
            # Jan, Feb, Mar keep the order of the file.
            sorts = (
                len({len(str(v)) for v in column.values}) == 1
                and str(column.values[0])[:1].isdigit()
            )
            in_file_order = column.kind == "text" and table.rows is not None and not sorts
            groups.append((identifier(column.name), "MIN(rowid)" if in_file_order else "1"))
    dates = [column for column in table.columns if column.kind == "date"]
    for period, (form, pattern) in PERIODS.items() if len(dates) == 1 else ():
        rest, found = re.subn(rf"(?<![a-z])(?:{pattern})(?![a-z])", " ", rest)
        groups += [(f"strftime('{form}', {identifier(dates[0].name)}) AS {period}", "1")] * found
    return rest, groups, measures


def _name_pattern(name: str) -> re.Pattern[str]:
    """`unitPrice (EUR)` is named by "unit prices", and `price` by 価格."""
    name = unicodedata.normalize("NFKC", name)
    bare = re.sub(r"\s*[(\[].*", "", name) or name
    parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).lower()) or [name]
    spelled = r"[\W_]*".join(map(re.escape, parts))
    if not is_japanese(name):
        spelled = re.sub("y$", "(?:y|ie)", spelled.removesuffix("s"))
        spelled = rf"(?<![a-z0-9_]){spelled}(?:e?s|ly)?(?![a-z0-9_])" if words(name) else "(?!)"
    return re.compile("|".join(filter(None, [spelled, JAPANESE_NAMES.get(bare.lower())])))


def _is_which(rest: str) -> bool:
    return bool(WHICH.search(rest) or re.search(f"{PER}|別|ごと", rest))


def _is_framing(word: str) -> bool:
    return any(re.fullmatch(pattern, word) for pattern in [FRAMING, *STATISTICS.values()])


def _longest_first(text: str) -> tuple[int, str]:
    return -len(text), text
