"""What sort of value a parameter takes, and which of a request's values are of that sort."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from onscope.planning.own.literals import NAMING, Literal
from onscope.planning.own.matching import stems
from onscope.planning.own.thesaurus import alike
from onscope.tools.tool import Tool
from onscope.words import contains, terms, words

PEOPLE = "customer|client|guest|member|user|patient|employee|person|student|contact|author|owner"
# By the last word of the parameter's name. The first that fits is taken.
SORTS = {
    "id": "id|ids|number|no|num|code|ref|reference|sku|isbn|uuid|serial|tag",
    "email": "email",
    "date": "date|day|deadline|due|when",
    "time": "time|hour",
    "text": "text|message|body|note|comment|reason|description|problem|content|subject|summary",
    "person": f"{PEOPLE}|assignee|recipient|username",
    "title": "name|title|query|keyword|term|city",
}
MONEY = alike("dollar") | {"cent", "fee", "limit", "budget"}
HEADS = alike("peopl") | {"size"}
LISTED = re.compile(r"(?:[\w-]+, )*[\w-]+,? or [\w-]+|(?:[\w-]+, ){2,}[\w-]+")


@dataclass(frozen=True)
class Parameter:
    tool: Tool
    name: str

    @cached_property
    def schema(self) -> dict[str, Any]:
        given = self.tool.parameters["properties"][self.name]
        kinds = [each for each in given.get("anyOf", []) if each.get("type") != "null"]
        return dict(kinds[0] | given if len(kinds) == 1 else given)

    @property
    def is_numeric(self) -> bool:
        return self.schema.get("type") in ("integer", "number")

    @cached_property
    def sort(self) -> str:
        if "enum" in self.schema:
            return "choice"
        if self.schema.get("type") != "string" and not self.is_numeric:
            return "other"
        last = "".join(words(self.name)[-1:]) or self.name
        sort = next((sort for sort, ends in SORTS.items() if re.fullmatch(ends, last)), "word")
        if "phone" in self.name:
            return "phone"
        if self.is_numeric and sort not in ("id", "time"):
            return "number"
        if sort == "title" and last == "name" and re.search(PEOPLE, self._about, re.IGNORECASE):
            return "person"
        return "choice" if sort == "word" and self.options else sort

    @cached_property
    def nouns(self) -> set[str]:
        """What it is the id or the amount of."""
        own = stems(self.name) - {"new", "extra", "name", "no", "num", "ref", "code"}
        return own or stems(" ".join(words(self.tool.name)[-1:]))

    @cached_property
    def options(self) -> list[Any]:
        """An enum, or what a docstring lists: "The category is food, drink or travel"."""
        if "enum" in self.schema:
            return list(self.schema["enum"])
        is_alone = len(self.tool.parameters["properties"]) == 1
        sentences = [self.schema.get("description", "")] + [
            sentence[max(0, sentence.lower().find(self.name)) :]
            for sentence in re.split(r"[.;] ", re.sub("[\"'`]", "", self.tool.description))
            if is_alone or set(terms(self.name)) & set(terms(sentence))
        ]
        listed = next(filter(None, map(LISTED.search, sentences)), None)
        return re.split(r",? or |, ", listed[0]) if listed else []

    @property
    def direction(self) -> str:
        """Which of "from A to B" it takes. A change is to B, and a span starts at A."""
        parts = set(self.name.lower().split("_"))
        if parts & {"from", "source", "origin", "start", "old"}:
            return "from"
        if parts & {"to", "destination", "target", "end", "new"}:
            return "to"
        changes = stems(self.tool.name) & alike("chang", "move") and self.sort != "id"
        return "to" if changes else "from" if self.sort in ("time", "date") else ""

    @property
    def siblings(self) -> list["Parameter"]:
        return [each for each in parameters_of(self.tool) if each.name != self.name]

    @property
    def _about(self) -> str:
        return f"{self.name} {self.tool.name} {self.tool.description}"

    def typed(self, text: str) -> Any:
        """The text as a value of this parameter, or None."""
        if not self.is_numeric:
            return text
        if not re.fullmatch(r"-?\d{1,30}(?:\.\d+)?", text):
            return None
        if "." not in text or not text.partition(".")[2].strip("0"):
            return int(text.partition(".")[0])
        return float(text) if self.schema["type"] == "number" else None

    def is_named_by(self, literal: Literal) -> bool:
        if literal.kind == "money":
            return bool(self.nouns & MONEY)
        if self.nouns & HEADS and literal.before.endswith(("for ", "party of ")):
            return True
        return bool(literal.label & (self.nouns if self.sort == "id" else alike(*self.nouns)))


def parameters_of(tool: Tool) -> list[Parameter]:
    return [Parameter(tool, name) for name in tool.parameters.get("properties", {})]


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
        free = [e for e in free if e.kind != "name" or (sort == "title" and _is_a_title(e))]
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
    if sort == "id":
        is_long = kind == "number" and (len(literal.value) > 3 or literal.before.endswith("#"))
        has_a_unit = kind == "number" and re.match(r" ?[a-z]+s\b", literal.after)
        return (kind == "code" or is_long) and not is_of_another and not has_a_unit
    if sort == "number":
        return kind in ("number", "money") and not is_of_another
    if sort == "time":
        return kind == "time" or (kind == "number" and literal.before.endswith("at "))
    if sort in ("email", "date"):
        return kind == sort and len(literal.value) > len("12-31")
    if sort == "person" and kind == "file":
        return False
    if kind == "code" and any(each.sort == "id" for each in parameter.siblings):
        return False
    if sort == "text":
        return kind == "quote"
    return sort != "other" and (kind in NAMING or (kind == "code" and not is_of_another))


def _is_a_siblings(parameter: Parameter, code: Literal, how_many: int) -> bool:
    """T1 is more likely a ticket than an employee. Failing that, a lone id is the first."""
    ids = [each for each in parameters_of(parameter.tool) if each.sort == "id"]
    alike_at_first = [each for each in ids if each.name[0] == code.value[0].lower()]
    return parameter not in (alike_at_first or (ids[:1] if how_many == 1 else ids))


def _is_a_title(name: Literal) -> bool:
    return " " in name.value or name.after.startswith("'s")


def _spelled_for(parameter: Parameter, literal: Literal) -> str:
    is_an_hour = literal.kind == "time" and parameter.is_numeric and literal.value.endswith(":00")
    return literal.value[:2] if is_an_hour else literal.value


def _options_said(options: list[Any], text: str) -> list[Any]:
    said = stems(text)
    exact = [each for each in options if contains(text.lower(), str(each).lower())]
    stemmed = [each for each in options if (own := stems(str(each))) and own <= said]
    doers = [each for each in options if re.sub("(?:er|or)$", "", str(each)) in said]  # "to edit"
    return exact or stemmed or doers
