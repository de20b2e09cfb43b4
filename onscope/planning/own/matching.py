"""How well each of the user's tools fits a clause, by its words and their synonyms."""

import math
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from onscope.planning.own.japanese import in_english
from onscope.planning.own.literals import NAMING, literals
from onscope.planning.own.readers import only_reads
from onscope.planning.own.thesaurus import PARTICLES, UNDOING, alike, meanings
from onscope.state import Want
from onscope.tools.tool import Tool
from onscope.tools.toolbox import Toolbox
from onscope.words import is_japanese, terms, words

EMPTY_WORDS = frozenset(
    terms("get list find search lookup show fetch id tool tell number want many")
)
# "I deleted it by mistake" asks for no deletion.
BYGONE = re.compile(
    r"\b(?:I|we|someone) (?:\w+ly |just )?(?:delet|remov|cancell?)ed\b|[一-龥]+してしま"
)
LEFT_OUT = re.compile(
    r"\b(?:not counting|ignoring|outside|except|excluding|other than) (?:the |my )?\w+|\w+ excepted"
)
EMPTY_VERBS = set(terms("create add make new change update set send put"))
GENERAL_VERBS = alike(*terms("create change send"))
SUPERLATIVES = set(terms("biggest largest smallest cheapest highest lowest oldest newest"))
ID_OF = re.compile(r"(.+)(?:_id|Id|_ref|_reference|_no|_number|_code)$")
SYNONYM, REMARK = 0.7, 0.6  # of the weight of the very word, in the clause itself
CLEAR_LEAD = 1.4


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

    def english(self, text: str) -> str:
        return in_english(text, self.vocabulary)


@dataclass(frozen=True)
class Match:
    tool: Tool
    score: float
    is_named: bool  # every word of its name was said
    is_called_for: bool  # some word was said for what it does, and none against it


@lru_cache(maxsize=8)
def catalogue(toolbox: Toolbox) -> Catalogue:
    profiles, vocabulary = [], set[str]()
    for tool in (tool for tool in toolbox if tool.is_custom):
        parameters = " ".join(
            f"{name} {schema.get('description', '')} {' '.join(map(str, schema.get('enum', [])))}"
            for name, schema in tool.parameters.get("properties", {}).items()
        )
        name = stems(tool.name)
        weights = dict.fromkeys(stems(f"{parameters} {tool.group}") - PARTICLES - {"user"}, 0.7)
        weights |= dict.fromkeys(stems(tool.description) - PARTICLES, 1.0)
        weights |= dict.fromkeys(name | stems(tool.keywords), 2.0)
        subjects = stems(" ".join(found[1] for found in map(ID_OF.match, tool.required) if found))
        profiles.append(Profile(tool, name, weights, subjects))
        vocabulary.update(words(f"{tool.name} {tool.description} {tool.keywords} {parameters}"))
    return Catalogue(profiles, frozenset(vocabulary), frozenset(terms(" ".join(vocabulary))))


def matches(toolbox: Toolbox, want: Want) -> list[Match]:
    """The tools that share a meaning with the clause, best first."""
    return _matches(toolbox, want.clause, want.remarks)


@lru_cache(maxsize=64)
def _matches(toolbox: Toolbox, clause: str, remarks: str) -> list[Match]:
    tools = catalogue(toolbox)
    said = dict.fromkeys(_said(BYGONE.sub(" ", remarks), tools), REMARK)
    said |= dict.fromkeys(_said(BYGONE.sub(" ", clause), tools), 1.0)
    hits = [{term: _hit(term, each, said, tools) for term in said} for each in tools.profiles]
    for term in said:  # a word that fits many tools says little
        said[term] *= math.log(1 + len(hits) / max(1, sum(hit[term] > 0 for hit in hits)))
    # In "order 5", the word only says what the 5 is.
    ids = [
        e for e in literals(tools.english(f"{remarks} {clause}")) if e.kind in ("code", "number")
    ]
    labels = {term for each in ids for term in each.label} & tools.subjects
    pairs = zip(tools.profiles, hits, strict=True)
    found = [_match(each, hit, said, labels) for each, hit in pairs]
    return sorted((match for match in found if match.score), key=lambda match: -match.score)


def clear_best(found: list[Match]) -> Tool | None:
    """The tool that the words settle on, if they do."""
    if not found or not found[0].is_called_for:
        return None
    best, rivals = found[0], [each for each in found[1:] if each.is_called_for]
    lead = best.score / rivals[0].score if rivals else math.inf
    is_clear = lead >= CLEAR_LEAD or (best.is_named and lead > 1.1 and not rivals[0].is_named)
    return best.tool if is_clear else None


def _said(text: str, tools: Catalogue) -> set[str]:
    """Less the names and ids: a guest called Bill asks for no invoice."""
    english = LEFT_OUT.sub(" ", tools.english(text))
    for literal in literals(english, tools.known):
        is_ordinary = literal.kind == "name" and set(terms(literal.value)) <= tools.known
        if literal.kind in (*NAMING, "code") and not is_ordinary:
            english = english.replace(literal.value, " ")
    return {*meanings(english), *filter(is_japanese, terms(text))} - EMPTY_WORDS


def _hit(term: str, profile: Profile, said: dict[str, float], tools: Catalogue) -> float:
    if term in PARTICLES - {"where"}:
        has_its_verb = (profile.name - PARTICLES) & alike(*said)
        return 2.0 if term in profile.name and has_its_verb else 0.0
    if term in tools.subjects and not only_reads(profile.tool):
        return profile.weights.get(term, 0)  # a book that has an id is no reservation
    others = (profile.weights.get(other, 0) for other in alike(term) - PARTICLES)
    return max(profile.weights.get(term, 0), SYNONYM * max(others, default=0))


def _match(
    profile: Profile, hits: dict[str, float], said: dict[str, float], labels: set[str]
) -> Match:
    heard = alike(*(said.keys() - PARTICLES)) | said.keys()
    naming = sum(bool(profile.name & (alike(term) | {term})) for term in said)  # a word counts once
    # "Close it" names `close_ticket` as well as "close the ticket" does.
    name = profile.name - (set() if only_reads(profile.tool) else profile.subjects - heard)
    share = min(len(name & heard), naming) / max(1, len(name))
    score = sum(hits[term] * said[term] for term in said) * (1 + share) / 2
    is_called_for = any(hits[term] for term in said.keys() - profile.subjects - labels)
    if only_reads(profile.tool):  # `get_order(order_id)` has no word but its subject
        is_called_for = is_called_for or (share == 1 and profile.name <= profile.subjects)
    else:
        # "Create" alone does not call for `create_folder`. "Cancel A1" says what by the id.
        heard_of_it = {term for term in said if hits[term]}
        if not profile.subjects and len(profile.name) > 1 and len(heard_of_it) == 1:
            is_called_for = is_called_for and not heard_of_it <= EMPTY_VERBS | UNDOING
        if heard_of_it - profile.subjects <= (GENERAL_VERBS | {"give"}) - profile.weights.keys():
            is_called_for = is_called_for and share == 1
        undoes, is_to_undo = bool(profile.name & UNDOING), bool(said.keys() & UNDOING)
        is_called_for = is_called_for and (is_to_undo or not undoes)
        if is_to_undo and not profile.weights.keys() & UNDOING:
            is_called_for = is_called_for and share == 1 and not profile.name & alike("book", "add")
    if only_reads(profile.tool) and profile.tool.required and said.keys() & SUPERLATIVES:
        score *= 0.5  # the largest is found in a list
    return Match(profile.tool, score, share == 1, is_called_for)
