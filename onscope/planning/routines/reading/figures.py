"""A count, a total or an average, over all the records or for each group of them."""

import re

from onscope.planning.own.thesaurus import alike
from onscope.planning.routines.phrases import HEADER, captured, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.leftovers import is_neutral
from onscope.planning.routines.reading.ordering import EXTREME
from onscope.scope.vocabulary import any_of
from onscope.tools.records.query import Figure
from onscope.words import terms, words

FIGURES: dict[Figure, re.Pattern[str]] = {
    "average": any_of("average|mean", "平均"),
    "total": any_of(
        r"(?<!in )total(?! number)|sum|add(?: \w+)? up|how much(?= did| do| have| was)|altogether",
        "合計|総額",
    ),
    "count": any_of(
        r"how many|count(?=\W*$| the| of| all| up| how| \w+s\b| per)|tally"
        # Not "the phone number of".
        r"|(?:^ *|(?<=the )|(?<=total )|(?<=me )|(?<=and )|(?<=by )|(?<=:.)|(?<=  ))number of"
        r"|most (?:common|often|frequent\w*)",
        "何[件個行人つ回名枚本]|いくつ|[件個行人]数|数え|の数",
    ),
}
PER_BEFORE = re.compile(r"\b(?:per|by|each|every)\b(?: the)? ?$")
PER_AFTER = re.compile(" ?(?:別|ごと|毎)")
WHICH = either(r"\b(?:which|what) $", "どの$")
SPENDING = re.compile("spen|cost|金額")
OF_MONEY = either(r"spen|\bowe|\bpa[iy]|much", "いくら")


HOW_MUCH = either(r"\bhow much\b(?! (?:more|less|would|each))")
AND_HOW_MANY = either(r"\band how many\b(?: (?:are|is) left| that is)?", "(?:残り)?の数も")
PER_FILE = either(r"\b(?:per|for (?:each|every)) (?:file|log)\b", "(?:ファイル|ログ)(?:ごと|別)")
EACH_FILE = either(r"\b(?:each|every) (?:file|log)\b")
EVEN_IF_NONE = either(r"zero(?:e?s)? too|even if (?:0|zero|none)", "0件の\\w+?も")
MEASURE = either(
    r"\b(?:average|mean|total) ((?:[a-z]+ )??[a-z]+)(?= (?:of|in|from|for|across|per)\b|\W*$)",
    "(?:平均|合計)([一-龥ァ-ヶー]{2,})",
)
ANY_FIGURE = either("amount|cost|price|spen|figure|金額|額|費|料金")
# Such a column may hold whatever is asked for.
ANY_MEASURE = re.compile(
    r"(?i)^(?:.{1,3}|value|amount|total|count|number|quantity|score|reading|price|cost"
    r"|\w*(?:hours|minutes|seconds|miles|grams|lit[er]+s|met[er]+s|celsius|dollars|euros))$|[^ -~]"
)


def read_figure(reading: Reading) -> None:
    query, orders, per = reading.query, reading.orders, _grouping(reading)
    if EXTREME.search(orders.rest):
        orders.take(AND_HOW_MANY)
    if not (asked := _figures_asked(reading, per)):
        return
    per = per or _by_file(reading)
    query.must_match = bool(query.where) and asked[0] != "count"  # a total of nothing is no answer
    query.figure, query.per = asked[0], per
    orders.take_field(per)
    if asked[0] != "count":
        measure = MEASURE.search(orders.rest)
        orders.take(FIGURES[asked[0]])
        hint = "amount cost price" if OF_MONEY.search(orders.rest) else ""
        query.fields = [reading.fields.meant("number", orders.rest, reading.request.text, hint)]
        orders.take_field(query.fields[0])
        reading.failed |= not query.fields[0] or len(asked) > 1
        if measure and query.fields[0] and _is_another(captured(measure), query.fields[0], reading):
            reading.unread.append(captured(measure))


def _is_another(measure: str, field: str, reading: Reading) -> bool:
    """The only column of numbers is not "the age", if it is called `orders`."""
    if reading.fields.named_in(reading.request.without_paths, [field]) or ANY_MEASURE.search(field):
        return False
    own = alike(*terms(field), *terms(" ".join(reading.query.paths)))
    said = [word for word in words(measure) if not (is_neutral(word) or ANY_FIGURE.match(word))]
    return bool(said) and not own & set(terms(said[-1])) and not reading.fields.named_in(measure)


def _grouping(reading: Reading) -> str:
    """The field in "per city", or in "which city has the most"."""
    text, fields, per = reading.orders.rest, reading.fields, ""
    for name, match in fields.named_in(text, fields.of_kind("text", "date", "flag")).items():
        before, has_groups = text[: match.start()], not fields.is_unique(name)
        is_ranked = has_groups and WHICH.search(before) and EXTREME.search(text)
        if is_ranked or PER_BEFORE.search(before) or PER_AFTER.match(text, match.end()):
            per = name
    return per


def _by_file(reading: Reading) -> str:
    """Over the lines or rows of several files, "per log" asks for a figure for each file."""
    sheet, request = reading.sheet, reading.request
    if sheet.kind == "files" or len({record.path for record in sheet.records}) < 2:
        return ""
    is_for_each = request.has(PER_FILE) or (request.has(EACH_FILE) and request.has(HEADER))
    if is_for_each:
        reading.orders.take_all(either(PER_FILE.pattern, EVEN_IF_NONE.pattern))
    return "@name" if is_for_each else ""


def _figures_asked(reading: Reading, per: str) -> list[Figure]:
    text = reading.orders.rest
    asked = [name for name, pattern in FIGURES.items() if pattern.search(text)]
    numbers = reading.fields.named_in(text, reading.fields.of_kind("number")).values()
    if any(f"how many {name[0]}" in text.lower() for name in numbers):
        return ["total"]  # "how many hours"
    if "count" in asked and not numbers:
        return ["count"]
    if not asked and HOW_MUCH.search(text) and reading.selects and len(reading.picked()) > 1:
        return [] if EXTREME.search(text) else ["total"]
    if not asked and per and EXTREME.search(text):
        return ["total" if numbers or SPENDING.search(text) else "count"]
    return asked
