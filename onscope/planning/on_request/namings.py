"""What a question names in a table: its columns, its values, and conditions on its rows."""

import re
import unicodedata
from calendar import month_name
from dataclasses import dataclass

from onscope.evidence.figures import STATISTICS
from onscope.tools.data.table import Column, Table, identifier, literal
from onscope.words import is_japanese, whole, words

COLUMN = "\0"  # stands where the question named one
FRAMING = re.compile(
    r"(?:many|number|count|row|record|entrie|entry|line|tell|show|give|calculate|compute|work|find"
    r"|read|get|add|value|column|table|file|data|per|across|against|equal|marked|write|save|put"
    r"|plot|chart|graph|draw|make|create|generate|visuali[sz]e|bar|pie|break|down|breakdown"
    r"|[棒円]?グラフ|[棒円折線]|可視化|プロット|作成?|描|保存|書|出力?|表示|計算|求|読|調|一番|最"
    r"|別|毎|何?[件行個人]数?|数|列|値|ファイル|データ)s?"
)
# Columns are often named in English even where the questions are in Japanese.
JAPANESE_NAMES = {
    "revenue": "売上高|売り?上げ?|収益", "sales": "売上高|売り?上げ?", "amount": "金額",
    "region": "地域|地方", "month": "月", "year": "年", "date": "日付", "product": "商品|製品",
    "customer": "顧客", "category": "カテゴリー?|分類", "price": "価格|単価|値段",
    "quantity": "数量", "status": "ステータス|状態", "city": "都市", "country": "国",
    "cost": "費用", "department": "部署|部門", "store": "店舗", "name": "名前", "age": "年齢",
    "score": "点数", "profit": "利益",
}  # fmt: skip
COMPARISONS = {
    ">=": ("at least|>=", "以上"),
    "<=": ("at most|<=", "以下"),
    ">": ("over|above|(?:more|greater|higher) than|>", "を?超え?|より(?:大き|多|高)"),
    "<": ("under|below|(?:less|lower) than|<", "未満|より(?:小さ|少な|低|安)"),
}
FIGURE = r"(?P<figure>-?\d+(?:,\d{3})*(?:\.\d+)?)"
MONTHS = [name.lower() for name in month_name[1:]]
PERIOD = re.compile(
    rf"\b(?:in|for|during) (?:(?P<name>{'|'.join(MONTHS)})\b,? ?)?(?P<year>\d{{4}}\b(?![-/]))?"
    r"(?(name)|(?(year)|(?!)))|(?=\d+[年月])(?:(?P<nen>\d{4})年(?!度))?(?:(?P<gatsu>\d\d?)月)?"
)


@dataclass(frozen=True)
class Named:
    columns: list[Column]  # in the order of the question
    values: list[tuple[Column, str]]
    rest: str  # the other words

    def tests(self) -> list[str]:
        return [f"{identifier(column.name)} = {literal(value)}" for column, value in self.values]


def named_in(question: str, table: Table) -> Named:
    text = unicodedata.normalize("NFKC", question).lower().replace(COLUMN, " ")
    places: dict[int, Column] = {}
    for column in sorted(table.columns, key=lambda column: -len(column.name)):
        if match := name_pattern(column.name).search(text):
            places[match.start()] = column
            text = text[: match.start()] + COLUMN.ljust(len(match[0])) + text[match.end() :]
    columns = [places[at] for at in sorted(places)]
    held = [(c, str(v)) for c in table.columns if c.kind == "text" for v in c.values]
    values: list[tuple[Column, str]] = []
    for value in sorted({v.lower() for _, v in held if v.lower() in text}, key=_longest_first):
        if words(value) and not is_framing(value) and whole(value).search(text):
            holders = {c: v for c, v in held if v.lower() == value}
            values += [pair for pair in holders.items() if pair[0] in columns] or holders.items()
            text = whole(value).sub(" ", text)
    return Named(columns, values, text)


def take_conditions(named: Named, table: Table) -> tuple[Named, list[str]]:
    """Takes out "amount over 100" and "in March", and gives them as SQL."""
    rest, columns, tests = named.rest, list(named.columns), []
    for sign, (english, japanese) in COMPARISONS.items():
        for form in (
            rf"(?:is |of )?(?:{english}) ?{FIGURE}",
            rf"[がは] ?{FIGURE}円?(?:{japanese})",
        ):
            if not (match := re.search(rf"{COLUMN} *{form}", rest)):
                continue
            if columns[at := rest.count(COLUMN, 0, match.start())].kind == "number":
                figure = match["figure"].replace(",", "")
                tests.append(f"{identifier(columns.pop(at).name)} {sign} {figure}")
                rest = rest.replace(match[0], " ", 1)
    if (day := date_column(table)) and (match := PERIOD.search(rest)) and match[0]:
        month = MONTHS.index(match["name"]) + 1 if match["name"] else match["gatsu"]
        parts = {"%Y": match["year"] or match["nen"], "%m": month}
        tests += [f"strftime('{form}', {day}) = '{n:0>2}'" for form, n in parts.items() if n]
        rest = rest.replace(match[0], " ", 1)
    return Named(columns, named.values, rest), tests


def date_column(table: Table) -> str:
    """Nothing unless there is just one."""
    dates = [column.name for column in table.columns if column.kind == "date"]
    return identifier(dates[0]) if len(dates) == 1 else ""


def is_framing(word: str) -> bool:
    return any(re.fullmatch(pattern, word) for pattern in [FRAMING.pattern, *STATISTICS.values()])


def name_pattern(name: str) -> re.Pattern[str]:
    """`unitPrice (EUR)` is named by "unit prices", and `price` by 価格."""
    name = unicodedata.normalize("NFKC", name)
    bare = re.sub(r"\s*[(\[].*", "", name) or name
    parts = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).lower()) or [name]
    spelled = r"[ _-]*".join(map(re.escape, parts))
    if not is_japanese(name):
        spelled = re.sub("y$", "(?:y|ie)", spelled.removesuffix("s"))
        spelled = rf"(?<![a-z0-9_]){spelled}(?:e?s|ly)?(?![a-z0-9_])" if words(name) else "(?!)"
    return re.compile("|".join(filter(None, [spelled, JAPANESE_NAMES.get(bare.lower())])))


def _longest_first(text: str) -> tuple[int, str]:
    return -len(text), text
