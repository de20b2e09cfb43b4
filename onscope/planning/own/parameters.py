"""What sort of value a parameter takes."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from onscope.planning.own.catalogue import stems
from onscope.planning.own.literals import Literal
from onscope.planning.own.thesaurus import alike, are_akin
from onscope.tools.tool import Tool
from onscope.words import terms, words

PEOPLE = "customer|client|guest|member|user|patient|employee|person|student|contact|author|owner"
# By the last word of the parameter's name. The first that fits is taken.
SORTS = {
    "id": "id|ids|number|no|num|code|ref|reference|sku|isbn|uuid|serial|tag",
    "email": "email",
    "date": "date|day|deadline|due|when",
    "time": "time|hour",
    "text": "text|message|body|note|comment|reason|description|problem|content|subject|summary",
    "person": f"{PEOPLE}|assignee|recipient|username",
    "title": "name|title|query|q|keyword|term|city",
}
# Things that go by a number, which is then no amount.
NUMBERED = set(words("zone room table floor gate line lane bay bed seat desk locker slot channel"))
NUMBERED |= set(words("order ticket issue invoice job pump station platform bus route plot tank"))
MONEY = alike("dollar") | {"cent", "amt", "fee", "limit", "budget"}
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
    def is_first(self) -> bool:
        """The first is mostly what the call is about, and the others say what to do with it."""
        return self.name in [*self.tool.parameters["properties"]][:1]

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
        if self.is_first and sort == "text" and re.search("search|find", self.tool.name):
            return "title"
        if self.is_numeric and self.is_first and sort == "word" and last in NUMBERED:
            return "id"
        if self.is_numeric and sort not in ("id", "time"):
            return "number"
        if sort == "title" and last == "name" and re.search(PEOPLE, self._about, re.IGNORECASE):
            return "person"
        return "choice" if sort == "word" and self.options else sort

    @cached_property
    def nouns(self) -> set[str]:
        """What it is the id or the amount of."""
        own = stems(self.name) - {"new", "extra", "name", "no", "num", "ref", "code"}
        own = own or set(terms(self.name)[:-1]) & {"show", "list"}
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
        is_its_subject = self.sort == "id" or (self.sort == "word" and self.is_first)
        changes = stems(self.tool.name) & alike("chang", "move") and not is_its_subject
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
        if literal.kind == "number" and literal.before.endswith((" to ", " by ")):
            is_its_unit = self.nouns & set(terms(literal.after[:20])[:1])
            if self.sort != "number" and not is_its_unit:  # in "set the oven to 5", 5 is no oven
                return False
        nouns = self.nouns if self.sort == "id" else alike(*self.nouns)
        return any(are_akin(label, noun) for label in literal.label for noun in nouns)


def parameters_of(tool: Tool) -> list[Parameter]:
    return [Parameter(tool, name) for name in tool.parameters.get("properties", {})]


def required_by(tool: Tool) -> list[Parameter]:
    return [each for each in parameters_of(tool) if each.name in tool.required]
