"""What a request rules out: kinds of change, and paths."""

import re
from itertools import pairwise

from onscope.scope.clause import Clause
from onscope.scope.doubts import EXCEPTS
from onscope.scope.places import places_in
from onscope.scope.vocabulary import PART_OF_FILE, any_of
from onscope.state import FILE_ACTIONS, FileAction, Want

DRY_RUN = any_of(
    "dry[- ]run|leave (?:everything|them|the files)(?! else| as they are)", "ドライラン"
)
TAKES_IT_BACK = re.compile(r"don'?t|do not|never mind|(?:scratch|cancel) that|.*やめ[てる].*", re.I)
LOOKS_ONLY = any_of("read[- ]only|no (?:changes|edits)|nothing to edit", "読み取り(?:のみ|専用)")
ANYTHING = re.compile(
    r"\s*(?:anything|any (?:files?|of them|changes)|(?:the )?files|them|it|a thing|nothing|no \w+)?"
    r"(?:[ ,]+(?:yet|at all|for now|though|please|on disk|else|changes))*[\s.,!?]*"
    r"|\s*(?:ただし|でも|まだ|[がを、はにも]|ファイル|何|なに|一切|絶対|実際)*",
    re.IGNORECASE,
)
THE_REST = any_of("else|other|others|rest|formatting", "ほか|他")
FORBIDS: dict[str, list[FileAction]] = {
    "delete": ["trash", "cut"],
    "discard": ["trash"],
    "tidy": ["trash"],
    "move": ["move"],
    "rename": ["move"],
    "copy": ["copy"],
    "create": ["create", "copy"],
    "write": ["rewrite"],
}


def without_double_negatives(clauses: list[Clause]) -> list[Clause]:
    """ "Change nothing except a.ini" neither forbids all change nor spares a.ini."""
    cancelled = []
    for first, second in pairwise(clauses):
        exception, rule = (first, second) if first.japanese else (second, first)
        if rule.negated and exception.kind == "limit" and EXCEPTS.search(exception.mask):
            cancelled += [first, second]
    return [clause for clause in clauses if clause not in cancelled]


def forbidden_by(clauses: list[Clause], wants: list[Want]) -> list[FileAction]:
    wanted = {want.action for want in wants if not want.guessed}
    unwanted = [action for action in FILE_ACTIONS if action not in wanted]
    found: set[FileAction] = set()
    for clause in clauses:
        if DRY_RUN.search(clause.mask) or TAKES_IT_BACK.fullmatch(clause.mask.strip(" .!。")):
            return list(FILE_ACTIONS)
        if LOOKS_ONLY.search(clause.mask) and not wanted & {"run", "act"}:
            found.update(unwanted)
        if clause.negated and _is_about_any_file(clause):
            found.update(_forbidden_by_verb(clause, unwanted))
    return sorted(found)


def _is_about_any_file(clause: Clause) -> bool:
    """Not so in "don't delete the tests", nor in "a.ini must not change"."""
    has_an_object = clause.japanese or clause.complement.strip(" .")
    return bool(has_an_object and ANYTHING.fullmatch(clause.complement))


def _forbidden_by_verb(clause: Clause, unwanted: list[FileAction]) -> list[FileAction]:
    """ "Move it, but don't edit it" forbids all but the move. "Touch nothing" forbids all."""
    if clause.kind not in ("edit", "set", "fix"):
        return FORBIDS.get(clause.kind, [])
    if clause.verb_text == "add":  # "join them, and add nothing"
        return []
    is_sweeping = re.match("touch|chang|alter|make|do|変|触|さわ|いじ", clause.verb_text)
    is_partial = re.search(r"\b(?:else|other|it)\b", clause.complement)
    return list(FILE_ACTIONS) if is_sweeping and not is_partial else unwanted


def spared_by(limits: list[Clause]) -> list[str]:
    """Not the file in "keep the rest of a.ini": that is about a part of it."""
    return [
        path
        for clause in limits
        for place in places_in(clause)
        for path in place.paths
        if not (place.is_one_file and place.link == "in" and _is_about_a_part(clause))
    ]


def only_looking(want: Want) -> Want:
    """A change that is wanted and also forbidden asks what would be done."""
    sources = [*want.sources, *want.targets]
    return Want(action="look", clause=want.clause, sources=sources, topic=want.topic, question=True)


def _is_about_a_part(clause: Clause) -> bool:
    is_whole = re.search(r"\b(?:any|every)thing\b(?! else)", clause.mask)
    return not is_whole and bool(
        THE_REST.search(clause.mask) or PART_OF_FILE.search(clause.mask) or " the " in clause.mask
    )
