"""The words of the user's tools: their names, docstrings and parameters, as stems."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from onscope.planning.own.japanese import in_english
from onscope.planning.own.readers import only_reads
from onscope.planning.own.thesaurus import PARTICLES, alike, are_akin, meanings
from onscope.tools.tool import Tool
from onscope.tools.toolbox import Toolbox
from onscope.words import is_japanese, terms, words

EMPTY_WORDS = frozenset(
    terms("get list find search lookup show fetch id tool tell number want many")
)
ID_OF = re.compile(r"(.+)(?:_id|Id|_ref|_reference|_no|_number|_code|_name)$")


@lru_cache(maxsize=2000)
def _akin(term: str, known: frozenset[str]) -> frozenset[str]:
    return frozenset(own for own in known if own.isascii() and are_akin(own, term))


def stems(text: str) -> set[str]:
    return set(_stems(text))


@lru_cache(maxsize=20_000)
def _stems(text: str) -> frozenset[str]:
    """Every search for a look-up goes through every name and docstring."""
    return frozenset([*meanings(in_english(text)), *filter(is_japanese, terms(text))]) - EMPTY_WORDS


@dataclass(frozen=True)
class Profile:
    tool: Tool
    name: set[str]
    weights: dict[str, float]
    subjects: set[str]  # what it takes the id of, which says nothing of what it does


@dataclass(frozen=True)
class Catalogue:
    profiles: list[Profile]
    vocabulary: frozenset[str]
    known: frozenset[str]  # the same as stems

    @cached_property
    def subjects(self) -> set[str]:
        return {subject for profile in self.profiles for subject in profile.subjects}

    @cached_property
    def readers(self) -> list[Tool]:
        return [profile.tool for profile in self.profiles if only_reads(profile.tool)]

    def alike(self, *said: str) -> set[str]:
        """Their synonyms, and the tools' own longer or shorter words for them."""
        return alike(*said).union(*(_akin(term, self.known) for term in said))

    def english(self, text: str) -> str:
        """The CO2 of `read_co2` is no id, so it loses its digit as the tool's name does."""
        text = in_english(text, self.vocabulary)
        return re.sub(
            r"\b([A-Za-z]{2,})\d\b", lambda m: m[1] if m[0].lower() in self._names else m[0], text
        )

    @cached_property
    def _names(self) -> set[str]:
        return {part for each in self.profiles for part in each.tool.name.lower().split("_")}


@lru_cache(maxsize=8)
def catalogue(toolbox: Toolbox) -> Catalogue:
    profiles, vocabulary = [], set[str]()
    firsts = Counter(name for tool in toolbox for name in tool.required[:1])
    for tool in (tool for tool in toolbox if tool.is_custom):
        parameters = " ".join(
            f"{name} {schema.get('description', '')} {' '.join(map(str, schema.get('enum', [])))}"
            for name, schema in tool.parameters.get("properties", {}).items()
        )
        name = stems(tool.name)
        weights = dict.fromkeys(stems(f"{parameters} {tool.group}") - PARTICLES - {"user"}, 0.7)
        weights |= dict.fromkeys(stems(tool.description) - PARTICLES, 1.0)
        if only_reads(tool):  # "Find people by name or email" gives no email
            weights |= dict.fromkeys(stems(tool.description.partition(" by ")[2]) - PARTICLES, 0.4)
        weights |= dict.fromkeys(name | stems(tool.keywords), 2.0)
        named = [found[1] for found in map(ID_OF.match, tool.required) if found]
        first = "".join([*tool.parameters.get("properties", {})][:1])
        is_a_thing = firsts[first] > 2 or f"list_{first}s" in toolbox.by_name
        subjects = stems(" ".join([*named, first * is_a_thing]))
        subjects -= {"name", "text", "queri", "date", "day"}
        profiles.append(Profile(tool, name, weights, subjects))
        vocabulary.update(words(f"{tool.name} {tool.description} {tool.keywords} {parameters}"))
    return Catalogue(profiles, frozenset(vocabulary), frozenset(terms(" ".join(vocabulary))))
