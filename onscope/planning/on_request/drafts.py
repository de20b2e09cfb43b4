"""The query that a plain question spells out: "total amount per region", "rows with status open".

Every word has to be accounted for. If one is left over there is no draft, and the model writes it.
"""

import re
from dataclasses import dataclass, replace

from onscope.evidence.figures import STATISTICS
from onscope.planning.on_request.namings import (
    COLUMN,
    Named,
    date_column,
    is_framing,
    named_in,
    take_conditions,
)
from onscope.tools.data.table import Column, Table, identifier
from onscope.words import terms, words

FUNCTIONS = {"total": "SUM", "average": "AVG", "largest": "MAX", "smallest": "MIN"}
COUNTING = re.compile(r"\b(?:how many|number of|count)\b|何[件行個人]|[件行]数|いくつ|数え|の数")
PER = r"\b(?:by|per|each|every|across|over|against)\b(?: the)?|別|ごと|毎|各"
WHICH = r"\b(?:which|who|whose|when)\b|どの|どこ|どれ|誰|いつ"
TOP = re.compile(r"(?:\btop |上位|トップ)(\d+)[件つ位]?")
# Too small to count as words, yet they change the question.
BEYOND_A_DRAFT = re.compile(
    r"\b(?:not?|or|under|before|after|than|only|why|if)\b|n't|[<>≤≥≠%\d]|ない|より|まで|または"
)
# For figures like these, "highest by region" means the highest total. For a price it does not.
ADDS_UP = re.compile(
    r"revenue|sale|amount|quantity|qty|total|cost|profit|\bcount|units|spend|expense|visits|hours"
    r"|売上|[数量額費]|利益",
    re.IGNORECASE,
)
PERIODS = {"month": ("%Y-%m", "months?|monthly|月"), "year": ("%Y", "years?|yearly|年")}


@dataclass(frozen=True)
class Group:
    expression: str
    alias: str = ""
    order: str = "1"


def draft(question: str, table: Table, for_chart: bool = False) -> str:
    named, tests = take_conditions(named_in(question, table), table)
    filters = dict(named.values)
    if not len(filters) == len(set(filters.values())) == len(named.values):
        return ""  # two values of one column, or one value in two
    top = TOP.search(named.rest)
    named = replace(named, rest=TOP.sub(" ", named.rest))
    rest, groups, measures = _groups_and_measures(named, table, ranks=bool(top))
    left = [word for word in words(rest) if not set(terms(word)) <= set(terms(table.name))]
    if BEYOND_A_DRAFT.search(rest) or not all(map(is_framing, left)):
        return ""
    if len(groups) > 1 or len(measures) > 1:
        return ""
    asked = {f for name, f in FUNCTIONS.items() for w in left if re.fullmatch(STATISTICS[name], w)}
    counts = bool(COUNTING.search(rest) or (groups and re.search(r"\b(?:rows|records)\b", rest)))
    tests = [*named.tests(), *tests]
    source = f"FROM {identifier(table.name)}" + f" WHERE {' AND '.join(tests)}" * bool(tests)
    is_per = for_chart or bool(re.search(PER, rest))
    if not groups:
        figure = _figure(measures, asked, counts)
        is_whole = figure and not (top or is_per or re.search(WHICH, rest))
        return f"SELECT {figure} {source}" if is_whole else ""

    extreme = asked & {"MAX", "MIN"} if top or not is_per else set()
    usual = "SUM" if measures and ADDS_UP.search(measures[0].name) else min(extreme or {"AVG"})
    functions = asked - extreme or ({usual} if measures else set())
    figure, group = _figure(measures, functions, counts), groups[0]
    if not figure or len(functions) > 1 or len(extreme) > 1 or not (top or is_per or extreme):
        return ""
    every = f"SELECT {group.expression}{group.alias}, {figure} {source} GROUP BY 1"
    way = " NULLS LAST" if "MIN" in extreme else " DESC"
    if top:
        return f"{every} ORDER BY 2{way} LIMIT {top[1]}"
    if extreme:  # with HAVING, so that a tie shows
        best = f"SELECT {figure} {source} GROUP BY {group.expression} ORDER BY 1{way} LIMIT 1"
        return f"{every} HAVING {figure} = ({best})"
    return f"{every} ORDER BY {group.order}"


def _figure(measures: list[Column], functions: set[str], counts: bool) -> str:
    if not measures:
        return "COUNT(*)" if counts and functions <= {"SUM"} else ""
    if counts and not ADDS_UP.search(measures[0].name):
        return ""
    return ", ".join(f"{each}({identifier(measures[0].name)})" for each in sorted(functions))


def _groups_and_measures(
    named: Named, table: Table, ranks: bool
) -> tuple[str, list[Group], list[Column]]:
    """The words that remain, what to group the rows by, and the columns to work on."""
    rest, groups, measures = named.rest, [], []
    for column, place in zip(named.columns, re.finditer(COLUMN, rest), strict=True):
        before, after = rest[: place.start()], rest[place.end() :]
        is_label = re.search(rf"(?:{PER}|{WHICH}) *$", before) or re.match(" *(?:別|ごと)", after)
        if column.kind == "number" and (ranks or not is_label):
            measures.append(column)
        elif column not in dict(named.values):
            groups.append(Group(identifier(column.name), order=_order(column, table)))
    for period, (form, pattern) in PERIODS.items() if date_column(table) else ():
        rest, found = re.subn(rf"(?<![a-z\d])(?:{pattern})(?![a-z])", " ", rest)
        groups += [Group(f"strftime('{form}', {date_column(table)})", f" AS {period}")] * found
    return rest, groups, measures


def _order(column: Column, table: Table) -> str:
    """Jan, Feb, Mar keep the order of their file."""
    sorts = all(re.match(r"\d{4}", str(value)) for value in column.values)
    return "MIN(rowid)" if column.kind == "text" and table.rows and not sorts else "1"
