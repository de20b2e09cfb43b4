"""The rows of a result that a request means, and the value that a row has for a parameter."""

import operator
import re
from typing import Any

from onscope.planning.own.literals import NAMING, NUMBER, Literal, literals
from onscope.planning.own.parameters import Parameter
from onscope.planning.own.thesaurus import are_akin
from onscope.words import best_matches, contains, terms, words

FIELD = re.compile(r"(\w[\w ]*?) ?[:=] ?([^,;|]+?)(?=[,;|]| \w+=|$)")
DENIED = re.compile(r"(?:\bun(?=\w+(?:ed|paid|sent)\b)|(?:\bnot|n't) (?:been |yet )*)([a-z]{4,})")
EXCEPTION = re.compile(
    r"(?i),? \b(?:except(?: for)?|excluding|other than|apart from|but not|instead of) ([^.,;]+)"
    r"|(\S+) excepted"
)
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


def meant(rows: list[str], text: str, given: list[Literal]) -> list[str]:
    """Those that the text singles out, by a name, a word, a bound or a superlative.

    All of them if it singles out none, and none if it names what none of them has.
    """
    if exception := EXCEPTION.search(text):
        phrase = exception[1] or exception[2]
        spared = meant(rows, phrase, literals(f"- {phrase}"))
        rows = [row for row in rows if spared and row not in spared]
        text = text.replace(exception[0], " ")
    names = [each.value.lower() for each in given if each.kind in (*NAMING, "code", "date", "time")]
    counts = [sum(contains(row.lower(), name) for name in names) for row in rows]
    if any(counts):
        rows = [row for row, count in zip(rows, counts, strict=True) if count == max(counts)]
    elif any(_is_missed(each, rows) for each in given):
        return []
    if (fitting := _within_bounds(rows, text)) is not None:
        rows = fitting
    for denied in DENIED.findall(text):  # "that are not pending", "the unshipped one"
        spelled = any(contains(row.lower(), f"un{denied}") for row in rows)
        if not spelled and any(contains(row.lower(), denied) for row in rows):
            rows = [row for row in rows if not contains(row.lower(), denied)]
    said = {term for term in terms(text) if not term.isdigit()}
    rows = best_matches(rows, said) or rows
    is_least, measures = LEAST.search(text), [_measure(row, text) for row in rows]
    if rows and (is_least or MOST.search(text)) and all(measures):
        return [rows[measures.index((min if is_least else max)(measures))]]
    return rows[-1:] if re.search(r"\b(?:my|the) last\b", text) else rows


def values_in(
    rows: list[str], parameter: Parameter, asked_with: list[str], is_sure: bool
) -> dict[str, Any]:
    """By row. What the look-up was itself given is no news, and a labelled value beats a guess."""
    for read in (_in_its_field, _labelled, _by_its_kind) if is_sure else (_in_its_field,):
        found = {row: read(row, parameter, asked_with) for row in rows}
        if found := {row: value for row, value in found.items() if value is not None}:
            return found
    return {}


def _in_its_field(row: str, parameter: Parameter, asked_with: list[str]) -> Any:
    is_a_key = parameter.sort in ("id", "word")
    for key, field in FIELD.findall(row):
        value = field.strip().lstrip("$€£¥")
        is_its = words(key) == words(parameter.name) or (is_a_key and _is_its_name(key, parameter))
        if is_its and value.lower() not in asked_with:
            return parameter.typed(value)
    return None


def _labelled(row: str, parameter: Parameter, asked_with: list[str]) -> Any:
    """As in `id: 7`, or "Clover is pet 7"."""
    values = [field.strip() for key, field in FIELD.findall(row) if key.lower() == "id"]
    found = [each for each in literals(f"- {row}") if each.kind in ("code", "phone", "number")]
    values += [each.value for each in found if _follows(parameter, each)]
    values = [value for value in values if value.lower() not in asked_with]
    return parameter.typed(values[0]) if values and parameter.sort in ("id", "word") else None


def _is_its_name(key: str, parameter: Parameter) -> bool:
    last = [term for term in terms(key) if term not in ("id", "no", "number", "code")][-1:]
    is_an_id = parameter.sort != "id" or len(terms(key)) > 1
    return is_an_id and any(are_akin(term, noun) for term in last for noun in parameter.nouns)


def _by_its_kind(row: str, parameter: Parameter, asked_with: list[str]) -> Any:
    found = [each for each in literals(f"- {row}") if each.value.lower() not in asked_with]
    head = re.match(r"(?:[-*] )?(?:name: )?(.+?)(?:: | - | \(|, | \| |$)", row)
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


def amounts(row: str) -> list[Literal]:
    """A number that opens a longer record is taken for an id."""
    found = [each for each in literals(row) if each.kind in ("money", "number")]
    return [each for each in found if each.before.strip("#") or len(found) == 1]


def figures(row: str) -> list[float]:
    return [float(each.value) for each in amounts(row)]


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
