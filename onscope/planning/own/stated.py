"""Which of the values that a request spells out are meant for a parameter."""

import re
from typing import Any

from onscope.planning.own.catalogue import stems
from onscope.planning.own.literals import DEGREES, NAMING, Literal
from onscope.planning.own.parameters import Parameter, parameters_of
from onscope.planning.own.thesaurus import alike
from onscope.words import contains, terms

WARMTH = alike("temperatur") | {"celsius", "fahrenheit"}


def stated(parameter: Parameter, found: list[Literal], text: str, subjects: set[str]) -> list[Any]:
    """The values in a text that may be meant for it. `subjects` are all the things with ids."""
    sort = parameter.sort
    if sort == "choice":
        return _options_said(parameter.options, text)
    fitting = [each for each in found if _fits(parameter, each, subjects)]
    if sort == "person":
        fitting = [each for each in fitting if each.kind != "code"] or fitting
    if sort == "time":  # in "at 14:00 for one hour", the hour is not 1
        fitting = [each for each in fitting if each.kind == "time"] or fitting
    free = [each for each in fitting if not any(p.is_named_by(each) for p in parameter.siblings)]
    if sort == "id":
        free = [each for each in free if not _is_a_siblings(parameter, each, len(free))]
    named = [each for each in fitting if parameter.is_named_by(each)]
    quoted = [each for each in free if each.kind == "quote"]
    if sort == "word" or (sort == "title" and not quoted):
        # "Order a kettle for Tom" has one name, and it is not that of the product.
        free = [e for e in free if e.kind != "name" or _is_its_name(parameter, e)]
    if ends := [
        each for each in fitting if each.direction and each.direction == parameter.direction
    ]:
        is_a_pair = {"from", "to"} <= {each.direction for each in fitting}
        named = (
            ends
            if is_a_pair or {"from", "to"} <= {p.direction for p in parameters_of(parameter.tool)}
            else named
        )
    chosen = named or (quoted if sort == "title" else []) or free
    if named and " and " in text:  # "orders A1 and A2"
        chosen = [
            e
            for e in fitting
            if e in named or (e in free and e.kind == named[0].kind and sort == "id")
        ]
    values = (parameter.typed(_spelled_for(parameter, each)) for each in chosen)
    return list(dict.fromkeys(value for value in values if value is not None))


def _fits(parameter: Parameter, literal: Literal, subjects: set[str]) -> bool:
    sort, kind = parameter.sort, literal.kind
    is_of_another = bool(literal.label & subjects - parameter.nouns)
    if sort == "phone":
        return kind == "phone" or (kind == "number" and len(literal.value) > 6)
    if kind == "phone":  # it may as well be an id of digits
        return sort == "id" and parameter.is_named_by(literal)
    if parameter.is_named_by(literal) and kind in ("code", "number"):
        is_a_count = kind == "number" and not literal.label - set(terms(literal.after[:20]))
        return sort == "number" or (sort != "text" and not is_a_count)
    if sort == "id" and DEGREES.fullmatch(literal.value) and literal.direction == "to":
        return not any(each.nouns & WARMTH for each in parameter.siblings)
    if sort == "id":
        is_long = kind == "number" and (len(literal.value) > 3 or literal.before.endswith("#"))
        has_a_unit = kind == "number" and re.match(r" ?[a-z]+s\b", literal.after)
        return (kind == "code" or is_long) and not is_of_another and not has_a_unit
    if sort == "number" and kind == "code":  # 26C
        return bool(DEGREES.fullmatch(literal.value) and parameter.nouns & WARMTH)
    if sort == "number":
        return kind in ("number", "money") and not is_of_another
    if sort == "time":
        return kind == "time" or (kind == "number" and literal.before.endswith("at "))
    if sort in ("email", "date"):
        return kind == sort and len(literal.value) > len("12-31")
    if sort == "person" and kind == "file":
        return False
    if kind == "code" and any(each.sort == "id" for each in parameter.siblings):
        return sort == "word" and not is_of_another and literal.before.endswith((" to ", " in "))
    if sort == "text":
        return kind == "quote"
    return sort != "other" and (kind in NAMING or (kind == "code" and not is_of_another))


def _is_a_siblings(parameter: Parameter, code: Literal, how_many: int) -> bool:
    """T1 is more likely a ticket than an employee. Failing that, a lone id is the first."""
    ids = [each for each in parameters_of(parameter.tool) if each.sort == "id"]
    alike_at_first = [each for each in ids if each.name[0] == code.value[0].lower()]
    return parameter not in (alike_at_first or (ids[:1] if how_many == 1 else ids))


def _is_its_name(parameter: Parameter, name: Literal) -> bool:
    if parameter.sort == "word":  # "move Ann to Sales"
        return parameter.direction == name.direction == "to"
    return " " in name.value or name.after.startswith("'s")


def _spelled_for(parameter: Parameter, literal: Literal) -> str:
    is_an_hour = literal.kind == "time" and parameter.is_numeric and literal.value.endswith(":00")
    if parameter.sort == "number" and literal.kind == "code":
        return literal.value.rstrip("CF")
    return literal.value[:2] if is_an_hour else literal.value


def _options_said(options: list[Any], text: str) -> list[Any]:
    said = stems(text)
    exact = [each for each in options if contains(text.lower(), str(each).lower())]
    stemmed = [each for each in options if (own := stems(str(each))) and own <= said]
    doers = [each for each in options if re.sub("(?:er|or)$", "", str(each)) in said]  # "to edit"
    return exact or stemmed or doers
