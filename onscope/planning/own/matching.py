"""How well each of the user's tools fits a clause, by its words and their synonyms."""

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from onscope.planning.own.catalogue import EMPTY_WORDS, Catalogue, Profile, catalogue
from onscope.planning.own.literals import NAMING, literals
from onscope.planning.own.readers import only_reads
from onscope.planning.own.thesaurus import PARTICLES, UNDOING, alike, meanings
from onscope.scope.english import LEAD_IN
from onscope.state import Want
from onscope.tools.tool import Tool
from onscope.tools.toolbox import Toolbox
from onscope.words import JAPANESE, is_japanese, terms

# "I deleted it by mistake" asks for no deletion.
BYGONE = re.compile(
    r"\b(?:I|we|someone) (?:\w+ly |just )?(?:delet|remov|cancell?)ed\b|[一-龥]+してしま"
)
LEFT_OUT = re.compile(
    r"\b(?:not counting|ignoring|outside|except|excluding|other than) (?:the |my )?\w+|\w+ excepted"
)
EMPTY_VERBS = set(terms("create add make new change update set send put"))
GENERAL_VERBS = alike(*terms("create change send"))
# They fit any action, so the rest of the clause says which.
LIGHT_VERBS = GENERAL_VERBS | alike("increas", "decreas")
LIGHT_VERBS |= set(
    terms("get give put take let turn mark flag book move fix go use place run drop cut")
)
SAYS_NOTHING = set(terms("status details info look check see give know current today right"))
SAYS_NOTHING |= set(terms("dollars yen 調べ 確認 知"))
AN_ORDER = re.compile(r"([A-Za-z]+) (?:an?|the|all|my|our|his|her|their|it|them|\S*\d|[A-Z])")
SUPERLATIVES = set(terms("biggest largest smallest cheapest highest lowest oldest newest"))
SYNONYM, REMARK = 0.7, 0.6  # of the weight of the very word, in the clause itself
CLEAR_LEAD = 1.4
Weights = dict[str, float]  # by stem


@dataclass(frozen=True)
class Match:
    tool: Tool
    score: float
    is_named: bool  # every word of its name was said
    is_called_for: bool  # some word was said for what it does, and none against it
    is_telling: bool  # by more than the thing that it is about, or a stray word of its docstring

    @property
    def uncalled(self) -> "Match":
        return replace(self, is_called_for=False)


def matches(toolbox: Toolbox, want: Want) -> list[Match]:
    """The tools that share a meaning with the clause, best first."""
    return _matches(toolbox, want.clause, want.remarks)


@lru_cache(maxsize=64)
def _matches(toolbox: Toolbox, clause: str, remarks: str) -> list[Match]:
    tools = catalogue(toolbox)
    said = dict.fromkeys(_said(BYGONE.sub(" ", remarks), tools), REMARK)
    said |= dict.fromkeys(_said(BYGONE.sub(" ", clause), tools), 1.0)
    if is_japanese(clause):  # a word in Latin letters is surer than a translation
        said |= dict.fromkeys(said.keys() & terms(JAPANESE.sub(" ", clause)), 1.5)
    hits = [{term: _hit(term, each, said, tools) for term in said} for each in tools.profiles]
    for term in said:  # a word that fits many tools says little
        said[term] *= math.log(1 + len(hits) / max(1, sum(hit[term] > 0 for hit in hits)))
    # In "order 5", the word only says what the 5 is.
    ids = [
        e for e in literals(tools.english(f"{remarks} {clause}")) if e.kind in ("code", "number")
    ]
    labels = {term for each in ids for term in each.label} & tools.subjects
    pairs = zip(tools.profiles, hits, strict=True)
    found = [_match(each, hit, said, labels, tools) for each, hit in pairs]
    found = [
        each if only_reads(each.tool) or _is_ordered(hit, clause, tools) else each.uncalled
        for each, hit in zip(found, hits, strict=True)
    ]
    return sorted((match for match in found if match.score), key=lambda match: -match.score)


def has_its_verb(tool: Tool, want: Want, toolbox: Toolbox) -> bool:
    """Whether "fertilize the bed" may be for `water_bed`. A clause with no plain verb may."""
    tools = catalogue(toolbox)
    profile = next(each for each in tools.profiles if each.tool is tool)
    said = dict.fromkeys(_said(want.clause, tools), 1.0)
    return _verb_fits({term: _hit(term, profile, said, tools) for term in said}, want.clause, tools)


def words_asked(want: Want, tools: Catalogue) -> set[str]:
    """What a question asks about its subject: the "email" of "the rider's email"."""
    left = set(terms(tools.english(want.clause)))  # of Japanese, what has no translation
    said = {term for term in _said(want.clause, tools) if term.isascii() or term in left}
    return _asked(said, tools)


def _asked(said: set[str], tools: Catalogue) -> set[str]:
    things = tools.subjects | (alike(*tools.subjects) - tools.known)
    return {term for term in said if not term.isdigit()} - things - PARTICLES - SAYS_NOTHING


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


def _is_ordered(hits: Weights, clause: str, tools: Catalogue) -> bool:
    """An action needs more than a shared noun: "donate my miles" asks for no upgrade with miles."""
    own = _said(clause, tools)
    if own - PARTICLES - LIGHT_VERBS and not any(hits.get(term) for term in own):
        return False
    return _verb_fits(hits, clause, tools)


def _verb_fits(hits: Weights, clause: str, tools: Catalogue) -> bool:
    own = _said(clause, tools)
    verb = None if is_japanese(clause) else AN_ORDER.match(LEAD_IN.sub("", clause, count=1))
    said = set(meanings(verb[1])) & own if verb else set()
    phrases = own - set(terms(clause)) - PARTICLES
    return not said or bool(said & LIGHT_VERBS) or any(hits.get(term) for term in said | phrases)


def _hit(term: str, profile: Profile, said: Weights, tools: Catalogue) -> float:
    if term in PARTICLES - {"where"}:
        has_its_verb = (profile.name - PARTICLES) & alike(*said)
        return 2.0 if term in profile.name and has_its_verb else 0.0
    if term in tools.subjects and not only_reads(profile.tool):
        return profile.weights.get(term, 0)  # a book that has an id is no reservation
    others = (profile.weights.get(other, 0) for other in tools.alike(term) - PARTICLES)
    return max(profile.weights.get(term, 0), SYNONYM * max(others, default=0))


def _match(
    profile: Profile, hits: Weights, said: Weights, labels: set[str], tools: Catalogue
) -> Match:
    heard = tools.alike(*(said.keys() - PARTICLES)) | said.keys()
    naming = sum(bool(profile.name & tools.alike(term)) for term in said)  # a word counts once
    reads = only_reads(profile.tool)
    # "Close it" names `close_ticket` as well as "close the ticket" does.
    name = profile.name - (set() if reads else profile.subjects - heard)
    share = min(len(name & heard), naming) / max(1, len(name))
    score = sum(hits[term] * said[term] for term in said) * (1 + share) / 2
    is_called_for = any(hits[term] for term in said.keys() - profile.subjects - labels)
    if not reads:
        is_called_for = is_called_for and _asks_for_the_deed(profile, hits, name, share == 1)
        return Match(profile.tool, score, share == 1, is_called_for, is_called_for)
    # `get_order(order_id)` has no word but its subject.
    is_called_for = is_called_for or (share == 1 and profile.name <= profile.subjects)
    asked = {term for term in _asked(set(said), tools) if term.isascii()}
    found = [hits[term] for term in asked if hits[term]]
    if (asked and not found) or (profile.tool.required and said.keys() & SUPERLATIVES):
        score *= 0.5  # the largest is found in a list
    is_telling = max(found, default=0) > 1 or 2 * len(found) >= len(asked)
    return Match(profile.tool, score, share == 1, is_called_for, is_telling)


def _asks_for_the_deed(profile: Profile, hits: Weights, name: set[str], is_named: bool) -> bool:
    """ "Create" alone does not call for `create_folder`. "Cancel A1" says what by the id."""
    heard = {term for term in hits if hits[term]}
    is_bare = len(heard) == 1 and heard <= EMPTY_VERBS | UNDOING
    if is_bare and not profile.subjects and len(profile.name) > 1:
        return False
    is_general = heard - profile.subjects <= (GENERAL_VERBS | {"give"}) - profile.weights.keys()
    if is_general and not (is_named and len(name) > 1):
        return False
    if not hits.keys() & UNDOING:
        return not profile.name & UNDOING
    is_the_opposite = profile.name & alike("book", "add")
    return bool(profile.weights.keys() & UNDOING) or (is_named and not is_the_opposite)
