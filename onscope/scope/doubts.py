"""Words of a request that no rule accounted for. A change that ignores them needs approval."""

import re
from itertools import pairwise

from onscope.scope.clause import Clause
from onscope.scope.places import paths_in
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.workspace import is_pattern
from onscope.words import words

EXCEPTS = any_of("except|excluding|ignoring|apart from|other than|but not", "以外|除いて")
HARMLESS_LIMIT = any_of("else|others?|rest|names?|formatting|contents?|alone", "ほか|他|そのまま")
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
    if want.action == "edit" and want.verbatim and want.values[0][:1].isdigit():
        unread += UNIT.findall(want.clause)
    return want.but(unread=list(dict.fromkeys(unread)), clause=" ".join([want.clause, *exceptions]))


def _limits_beside(want: Want, clauses: list[Clause]) -> list[Clause]:
    """Those in the same sentence: after the clause in English, before it in Japanese."""
    found = []
    for first, second in pairwise(clauses):
        limit, main = (first, second) if first.japanese else (second, first)
        is_one_sentence = first.text.rstrip()[-1:] not in ".!?。"
        if is_one_sentence and limit.kind == "limit" and main.text.strip(" 、,") in want.clause:
            found.append(limit)
    return found
