"""A look-up's result as records, and the ones among them that a request means."""

import json
import operator
import re
from typing import Any

from onscope.planning.own.literals import NAMING, NUMBER, Literal, literals
from onscope.planning.own.parameters import Parameter
from onscope.words import best_matches, contains, terms

MOST_RECORDS = 2000
LEAST = re.compile(r"\b(?:cheapest|lowest|smallest|fewest|shortest|earliest|soonest|oldest)\b")
MOST = re.compile(
    r"\b(?:most expensive|highest|largest|biggest|longest|latest|newest|most recent)\b"
)
BY_TIME = re.compile("earliest|soonest|oldest|latest|newest|recent")
BY_PRICE = re.compile("cheap|expensive")
BOUNDS = {
    rf"(?:at least|fits?|seats?|holds?|enough for) \$?({NUMBER})"
    rf"|({NUMBER}) (?:people|persons|guests|of us|(?:\w+ )?or more)": operator.ge,
    rf"(?:at most|no more than) \$?({NUMBER})|({NUMBER}) (?:\w+ )?or less": operator.le,
    rf"(?:over|above|more than) \$?({NUMBER})|({NUMBER}) (?:\w+ |; )*exceeds": operator.gt,
    rf"(?:under|below|(?:less|fewer) than) \$?({NUMBER})|({NUMBER}) (?:\w+ )?or fewer": operator.lt,
}


def records(result: str) -> list[str]:
    """A line each. A lone line of like things, such as "601, 604", is a list too."""
    lines = [flat for line in result.strip().splitlines() for flat in _flattened(line)]
    if len(lines) == 1 and "; " in lines[0]:
        return lines[0].split("; ")
    if len(lines) == 1 and not result.startswith(("{", "[")):
        parts = lines[0].split(", ")
        shapes = {tuple(each.kind for each in literals(f"- {part}")) for part in parts}
        lines = parts if len(shapes) == 1 else lines
    return [line for line in lines if line.strip()][:MOST_RECORDS]


def meant(rows: list[str], text: str, given: list[Literal]) -> list[str]:
    """Those that the text singles out, by a name, a word, a bound or a superlative.

    All of them if it singles out none, and none if it names what none of them has.
    """
    names = [each.value.lower() for each in given if each.kind in (*NAMING, "code", "date", "time")]
    counts = [sum(contains(row.lower(), name) for name in names) for row in rows]
    if any(counts):
        rows = [row for row, count in zip(rows, counts, strict=True) if count == max(counts)]
    elif any(_is_missed(each, rows) for each in given):
        return []
    if (fitting := _within_bounds(rows, text)) is not None:
        rows = fitting
    said = {term for term in terms(text) if not term.isdigit()}
    rows = best_matches(rows, said) or rows
    is_least, measures = LEAST.search(text), [_measure(row, text) for row in rows]
    if rows and (is_least or MOST.search(text)) and all(measures):
        return [rows[measures.index((min if is_least else max)(measures))]]
    return rows[-1:] if re.search(r"\b(?:my|the) last\b", text) else rows


def value_of(parameter: Parameter, row: str, asked_with: list[str]) -> Any:
    """What a record gives for a parameter, other than what the look-up was itself given."""
    found = [each for each in literals(f"- {row}") if each.value.lower() not in asked_with]
    if field := re.search(rf"\b{re.escape(parameter.name)}\s*[:=]\s*([^,;]+)", row):
        return parameter.typed(field[1].strip().lstrip("$€£¥"))
    head = re.match(r"(?:[-*] )?(.+?)(?:: | - | \(|, | \| |$)", row)
    if parameter.sort in ("word", "title", "person"):
        codes = [each.value for each in found if each.kind == "code"]
        is_labelled = head and set(terms(head[1])) & parameter.nouns and codes
        return codes[0] if is_labelled or (codes and asked_with) else head and head[1]
    kinds = {"id": ("code", "phone", "number"), "number": ("money", "number")}.get(
        parameter.sort, (parameter.sort,)
    )
    found = [e for e in found if e.kind in kinds and parameter.typed(e.value) is not None]
    found.sort(key=lambda each: (not _follows(parameter, each), kinds.index(each.kind)))
    if parameter.sort == "id" and head and re.fullmatch(r"[a-z]+(?:[-_][a-z]+)+", head[1]):
        return parameter.typed(head[1])
    return parameter.typed(found[0].value) if found else None


def figures(row: str) -> list[float]:
    """Its amounts. A number that opens a longer record is taken for an id."""
    found = [each for each in literals(row) if each.kind in ("money", "number")]
    found = [each for each in found if each.before.strip("#") or len(found) == 1]
    return [float(each.value) for each in found]


def bound_in(text: str) -> tuple[Any, float] | None:
    for pattern, compare in BOUNDS.items():
        if bound := re.search(pattern, text):
            return compare, float((bound[1] or bound[2]).replace(",", ""))
    return None


def _follows(parameter: Parameter, literal: Literal) -> bool:
    return parameter.is_named_by(Literal(literal.kind, literal.value, literal.before, ""))


def _is_missed(name: Literal, rows: list[str]) -> bool:
    """Priya Shah is not Priya Rao. A lone capitalised word may be anything, and is let pass."""
    if name.kind == "date":
        return all(re.search(r"\d{4}-\d\d-\d\d", row) for row in rows)
    if name.kind in ("quote", "file"):
        return not any(set(terms(name.value)) <= set(terms(row)) for row in rows)
    return name.kind == "name" and (" " in name.value or name.after.startswith("'s"))


def _within_bounds(rows: list[str], text: str) -> list[str] | None:
    bound, amounts = bound_in(text), [figures(row) for row in rows]
    if not bound or not all(amounts) or not all(re.search("[a-z$€£¥]", row) for row in rows):
        return None
    compare, limit = bound
    if compare is operator.ge and not re.search("at least|or more", text):  # room for people
        seats = [
            re.search(
                r"(\d+) (?:seats|people|persons|guests)|(?:seats|capacity|sleeps)\W+(\d+)", row
            )
            for row in rows
        ]
        return [r for r, n in zip(rows, seats, strict=True) if not n or int(n[1] or n[2]) >= limit]
    return [row for row, own in zip(rows, amounts, strict=True) if compare(own[-1], limit)]


def _measure(row: str, text: str) -> list[Any]:
    found = literals(row)
    if BY_TIME.search(text):
        return [each.value for each in found if each.kind in ("date", "time")]
    prices = [float(each.value) for each in found if each.kind == "money"]
    return prices[:1] if prices and BY_PRICE.search(text) else figures(row)[-1:]


def _flattened(line: str) -> list[str]:
    try:
        value = json.loads(line) if line.startswith(("{", "[")) else line
    except (ValueError, RecursionError):
        return [line]
    if isinstance(value, dict):
        lists = [each for each in value.values() if isinstance(each, list)]
        is_a_wrapper = len(lists) == 1 and all(isinstance(each, dict) for each in lists[0])
        value = lists[0] if is_a_wrapper and len(value) < 3 else [value]
    return [
        ", ".join(f"{key}: {field}" for key, field in row.items())
        if isinstance(row, dict)
        else str(row)
        for row in (value if isinstance(value, list) else [value])
    ]
