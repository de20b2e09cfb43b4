"""From the user's words to a goal: what is wanted, what is forbidden, what is to be left alone.

No model takes part. Whether files may change is never a model's call.
"""

import re

from onscope.scope.clauses import Clause, split_clauses
from onscope.scope.mentions import Names
from onscope.scope.vocabulary import PRONOUN
from onscope.scope.wants import paths_of, read_want
from onscope.state import FILE_ACTIONS, Condition, FileAction, Goal, Want
from onscope.words import is_japanese

CHANGES_NOTHING = re.compile(
    r"\b(?:dry[- ]run|read[- ]only mode|no changes|leave (?:everything|them|the files))\b", re.I
)
ANYTHING = re.compile(
    r"\s*(?:anything|any (?:files?|of them|changes)|(?:the )?files|them|it|a thing|nothing|no \w+)?"
    r"(?:[ ,]+(?:yet|at all|for now|though|please|on disk|else))*[\s.,!?]*"
    r"|\s*(?:ただし|でも|まだ|[がを、はにも]|ファイル|何|なに|一切|絶対|実際)*",
    re.IGNORECASE,
)
EDITS: list[FileAction] = ["edit", "add", "cut", "rewrite"]
FORBIDS: dict[str, list[FileAction]] = {
    "delete": ["trash", "cut"],
    "tidy": ["trash"],
    "move": ["move"],
    "rename": ["move"],
    "copy": ["copy"],
    "create": ["create", "copy"],
    "write": ["create", *EDITS],
}


def read_request(text: str, names: Names) -> tuple[Goal, list[str]]:
    """The goal, and the paths that it says to leave alone."""
    clauses = split_clauses(text, names)
    limits = [clause for clause in clauses if clause.negated or clause.kind == "spare"]
    spared = [path for clause in limits for path in paths_of(clause)]
    wants = _wants([clause for clause in clauses if clause not in limits], names)
    forbidden = {action for clause in limits for action in _forbidden_by(clause, wants)}
    if any(CHANGES_NOTHING.search(clause.mask) and "else" not in clause.mask for clause in clauses):
        forbidden = set(FILE_ACTIONS)
    wants = [_only_looking(want) if want.action in forbidden else want for want in wants]
    goal = Goal(
        text=text,
        language="ja" if any(is_japanese(clause.mask) for clause in clauses) else "en",
        wants=wants or [Want(action="look", clause=text, question=True)],
        forbidden=sorted(forbidden),
    )
    return goal, spared


def _forbidden_by(clause: Clause, wants: list[Want]) -> list[FileAction]:
    start, end = clause.verb
    what = clause.mask[:start] if is_japanese(clause.mask) else clause.mask[end:]
    if not clause.negated or not ANYTHING.fullmatch(what) or clause.kind in ("look", "tell", "run"):
        return []
    if clause.kind in FORBIDS:
        return FORBIDS[clause.kind]
    wanted = {want.action for want in wants}
    if re.search(r"\b(?:else|it)\b", what) or re.match("edit|modif|編集", clause.verb_text):
        return [action for action in FILE_ACTIONS if action not in wanted]
    return list(FILE_ACTIONS)


def _only_looking(want: Want) -> Want:
    """ "Tidy them, but touch nothing yet" asks what would be done."""
    sources = [*want.sources, *want.targets]
    return Want(action="look", clause=want.clause, sources=sources, topic=want.topic, question=True)


def _wants(clauses: list[Clause], names: Names) -> list[Want]:
    wants: list[Want] = []
    waiting: Want | None = None  # statements, which say what the next verb is about
    condition: Condition | None = None
    for index, clause in enumerate(clauses):
        if clause.kind == "if":
            condition = _condition(clause, wants)
            follows = index + 1 < len(clauses) and clauses[index + 1].kind not in (
                "if",
                "statement",
            )
            if wants and not follows:  # "delete it if it is empty"
                wants[-1], condition = wants[-1].but(condition=condition), None
            continue
        context = waiting or (wants[-1] if wants else None)
        want = read_want(clause, names, context).but(condition=condition)
        if waiting:
            want, waiting = _joined(waiting, want), None
        if clause.kind == "statement":
            waiting = want
            continue
        if wants and _continues(wants, want, clause):
            want = _joined(wants.pop(), want)
        wants.append(_with_file_of(wants[-1], want) if wants else want)
        condition = condition if clause.text.rstrip()[-1:] not in ".。" else None
    if waiting and wants and wants[-1].action == "look":
        wants[-1] = _joined(wants[-1], waiting.but(action="look"))
    elif waiting and not wants:
        wants = [waiting.but(action="unclear")]
    for index in reversed(range(len(wants) - 1)):  # "set a to 1 and b to 2 in app.ini"
        wants[index] = _with_file_of(wants[index + 1], wants[index], only_edits=True)
    return wants


def _condition(clause: Clause, earlier: list[Want]) -> Condition:
    previous = next((want.condition for want in reversed(earlier) if want.condition), None)
    if previous and re.search(r"otherwise|else|\bif not\W*$|なければ、?$", clause.mask, re.I):
        return previous.but(negated=not previous.negated)
    paths = paths_of(clause) or (earlier[-1].sources or earlier[-1].targets if earlier else [])
    return Condition(text=clause.text, paths=paths, negated=clause.verb_text == "unless")


def _continues(wants: list[Want], want: Want, clause: Clause) -> bool:
    """Whether a clause finishes the thought of the one before: "find X | and delete them"."""
    last = wants[-1]
    if last.action == "run" and want.must_pass:  # "run the tests | and fix them"
        return True
    if last.action == "create" and not last.values:  # "create a.txt | and write x in it"
        return want.action == "add" and want.targets in ([], last.targets)
    if last.action != "look" or (want.condition and want.action != "look"):
        return False
    if want.action == "look":
        alone = len(wants) == 1 or wants[-2].action != "look" or last.repeat != "once"
        refers_back = (
            re.search(r"\b(?:first|earlier|beginning)\b|最初", clause.mask) and len(wants) > 1
        )
        return (
            bool(want.condition)
            or not last.sources
            or (not want.sources and alone and not refers_back)
        )
    if not want.changes_files or want.sources:
        return False
    return not want.targets or bool(PRONOUN.search(clause.mask))


def _joined(first: Want, second: Want) -> Want:
    sources, targets = list(dict.fromkeys([*first.sources, *second.sources])), second.targets
    if second.changes_files and second.action != "create" and not targets and not second.must_pass:
        sources, targets = second.sources, first.sources
    if first.action == "create":
        second, targets = second.but(action="create"), first.targets
    space = "" if is_japanese(first.clause[-1:]) else " " if first.clause[-1:] in ".?!" else ", "
    repeats = {first.repeat, second.repeat}
    return second.but(
        clause=first.clause + space + second.clause,
        sources=[source for source in sources if source not in targets],
        targets=targets,
        repeat="until" if "until" in repeats else "each" if "each" in repeats else "once",
        topic=list(dict.fromkeys([*first.topic, *second.topic])),
        values=second.values
        or (first.values if first.action == "run" or not second.changes_files else []),
        question=first.question or second.question,
        must_pass=first.must_pass or second.must_pass,
        condition=second.condition if second.changes_files else None,
    )


def _with_file_of(other: Want, want: Want, *, only_edits: bool = False) -> Want:
    """An edit that names no file is to the file of the clause beside it."""
    if want.action not in ("edit", "add", "cut") or want.targets or want.must_pass:
        return want
    if not other.changes_files or (only_edits and other.action != "edit"):
        return want
    targets = [other.destination] if other.destination else other.targets
    return want.but(targets=targets, repeat=other.repeat)
