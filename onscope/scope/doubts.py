"""Words of a request that no rule accounted for. A change that ignores them needs approval."""

import re
from collections.abc import Sequence
from itertools import pairwise

from onscope.scope.clause import Clause
from onscope.scope.members import spared_part
from onscope.scope.mentions import PATH
from onscope.scope.places import paths_in, places_in
from onscope.scope.vocabulary import FRAME, PART_OF_FILE, any_of
from onscope.state import Want
from onscope.tools.workspace import is_pattern
from onscope.words import IDENTIFIER, words

EXCEPTS = any_of("except|excluding|ignoring|apart from|other than|but not", "以外|除いて")
HARMLESS_LIMIT = any_of("else|others?|rest|names?|formatting|contents?|alone", "ほか|他|そのまま")
# What every job leaves alone anyway.
SPARED_ANYWAY = any_of(
    r"else|others?|rest|names?|format\w*|contents?|originals?|(?:any|every|no)thing|already|folder"
    r"|layout|order|indent\w*|spacing|structure|text|values?|head\w+|case|extensions?",
    "ほか|他|それ以外|名前|元|すでに|既に|内容|中身|本文|書式|形式|順|何も",
)
# "Keep the amounts" and "the CSV stays" are mostly said of what the job does not touch at all.
MERELY_KEEPS = re.compile(
    r"(?i)^(?!.*\b(?:alone|untouched)).*(?:\b(?:keep|stay|remain|leave)|残|そのまま)"
)
SOME_OF_THEM = any_of("ones|those (?:that|which|who|with|in)", "もの")
REASON = re.compile(r"\b(?:because|since|as it|it is|it's)\b.*|^.*(?:ので|だから)", re.IGNORECASE)
SAYS_WHY = re.compile(
    "old|obsolete|stale|unused|longer|no|not|unlonger|不要|古|要|未要|stray|permanently"
)
# A bare number cannot stand for these without knowing the setting's own unit.
UNIT = re.compile(
    r"\d ?(minutes?|mins?|hours?|days?|ms|milliseconds?|[kmg]b|分|時間)\b", re.IGNORECASE
)
ASK_FIRST = any_of(
    "ask me|(?:once|after|when|if) i (?:confirm|approve|say)|check with me|confirm with me|said:",
    "^確認してから|聞いてから|確認を取",
)


def wants_to_be_asked(clauses: list[Clause]) -> bool:
    return any(ASK_FIRST.search(clause.mask) or clause.mask.endswith(" said") for clause in clauses)


def with_unread(want: Want, clauses: list[Clause]) -> Want:
    beside = [limit for limit in _limits_beside(want, clauses) if not paths_in(limit)]
    exceptions = [limit.text.strip(" .。") for limit in beside if EXCEPTS.search(limit.mask)]
    unread = exceptions + re.findall(r"[^\s、のでを]+(?:以外|を除いて)", want.clause)
    if want.action == "trash" and want.targets and not all(map(is_pattern, want.targets)):
        # "Delete a.txt tomorrow" is not "delete a.txt".
        said = words(REASON.sub("", want.clause))
        unread += [word for word in want.topic if word in said and not SAYS_WHY.fullmatch(word)]
        unread += want.sources
        unread += [limit.text for limit in beside if not HARMLESS_LIMIT.search(limit.mask)]
    is_of_many = any(map(is_pattern, want.targets)) or (want.action == "trash" and not want.targets)
    if want.changes_files and is_of_many:
        unread += [
            clause.text.strip(" .。")
            for clause in clauses
            if clause.is_limit and spares_the_unknown(clause.mask, want.topic)
        ]
    if want.action in ("move", "copy"):  # "to a/, b/ or c/" is not "to a/"
        own = [clause for clause in clauses if clause.text.strip(" 、,") in want.clause]
        places = (place for clause in own for place in places_in(clause) if place.link == "to")
        unread += [p for place in places for p in place.paths[1:] if p != want.destination]
    if want.action == "edit" and want.verbatim and want.values[0][:1].isdigit():
        unread += UNIT.findall(want.clause)
    return want.but(unread=list(dict.fromkeys(unread)), clause=" ".join([want.clause, *exceptions]))


def spares_the_unknown(limit: str, topic: Sequence[str] = ()) -> bool:
    """As "leave the important ones alone" does. "Don't touch the other port" is about a part."""
    what = limit[slice(*spared_part(limit))]
    if PATH in limit or SPARED_ANYWAY.search(what) or all(map(FRAME.fullmatch, words(what))):
        return False
    if SOME_OF_THEM.search(what):
        return True
    is_a_part = PART_OF_FILE.search(what) or IDENTIFIER.search(what) or {*words(what)} & {*topic}
    return not (is_a_part or MERELY_KEEPS.search(limit))


def _limits_beside(want: Want, clauses: list[Clause]) -> list[Clause]:
    """Those in the same sentence: after the clause in English, before it in Japanese."""
    found = []
    for first, second in pairwise(clauses):
        limit, main = (first, second) if first.japanese else (second, first)
        is_one_sentence = first.text.rstrip()[-1:] not in ".!?。"
        if is_one_sentence and limit.kind == "limit" and main.text.strip(" 、,") in want.clause:
            found.append(limit)
    return found
