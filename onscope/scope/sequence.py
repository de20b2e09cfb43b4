"""Clauses into wants: remarks go with the request beside them, and one thought stays one want."""

import re

from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH, Names
from onscope.scope.places import paths_in
from onscope.scope.vocabulary import FILE_NOUN, PRONOUN, any_of
from onscope.scope.wants import WHOLE_FILES, read_want
from onscope.state import Condition, Want
from onscope.tools.workspace import is_pattern
from onscope.words import is_japanese

OWN_PLAN = re.compile(r"\s*(?:i|we) (?:need|want) to\b", re.IGNORECASE)
ONLY_SAVES = re.compile(
    r"(?i)(?:then )?save(?: it| the (?:file|changes|fixes))?\W*"
    r"|、?(?:上書き)?(?:保存|上書き)し[ぁ-ん]*。?"
)
OTHERWISE = any_of(r"otherwise|else|if not\W*$", "なければ、?$")
LATER = re.compile(
    r"(?i)\W*(?:after that|afterwards?|then|next|finally|lastly|その後|そのあと|最後に)"
)
# After "if a.txt is empty", "it" is the file. After "if a.txt has a TODO", it is hardly that.
OF_THE_FILE_ITSELF = re.compile(
    rf"(?i)^\W*(?:if|unless) {PATH}+ (?:\w+ |doesn't |isn't ){{0,2}}"
    r"(?:exists?|missing|there|empty)\W*$"
)
MUST = any_of("should|must|needs? to|has to|ought to", "必要|べき")
REFERS_FAR_BACK = any_of("first|earlier|beginning", "最初|控え")
CHANGE_NO_FILE = ("look", "tell", "remark", "if", "wish", "run", "act")
# A clause that only says how the one before it is to be done.
HOW = any_of("it|them|existing|whole|exactly|only|directly|instead", "だけ|のみ|箇所")


def wants_in(clauses: list[Clause], names: Names) -> list[Want]:
    wants: list[Want] = []
    groups = _grouped(clauses, names)
    for clause, remarks, if_clause in groups:
        before = wants[-1] if wants else None
        if if_clause and not before and OF_THE_FILE_ITSELF.search(if_clause.mask):
            before = Want(action="look", clause="", sources=paths_in(if_clause))
        want = read_want(clause, remarks, names, before)
        want = want.but(condition=if_clause and _condition(if_clause, wants))
        if wants and wants[-1].changes_files and ONLY_SAVES.fullmatch(clause.mask.strip()):
            continue  # a change is saved anyway
        if wants and _continues(wants, want, clause):
            want = _joined(wants.pop(), want)
        wants.append(want)
    for index in reversed(range(len(wants) - 1)):  # "set a to 1 and b to 2 in app.ini"
        want, following = wants[index : index + 2]
        if want.action == following.action == "edit" and not (want.targets or want.must_pass):
            wants[index] = want.but(targets=following.targets, repeat=following.repeat)
    # "Tidy up" with no more said may mean the unused files, but does not clearly say so.
    return [w.but(guessed=True) if w.topic == ["tidy"] and not w.background else w for w in wants]


def _grouped(
    clauses: list[Clause], names: Names
) -> list[tuple[Clause, list[Clause], Clause | None]]:
    """Each clause that asks for something, with its remarks and its "if"."""
    groups: list[tuple[Clause, list[Clause], Clause | None]] = []
    remarks: list[Clause] = []
    if_clause: Clause | None = None
    for clause in _with_weak_requests_as_remarks(clauses, names):
        if clause.kind == "remark":
            remarks.append(clause)
        elif clause.kind == "if":
            if_clause = clause
        else:
            groups.append((clause, remarks, if_clause))
            remarks = []
            if_clause = None if clause.text.rstrip()[-1:] in ".。" else if_clause
    if not groups:
        return [(remarks[-1], remarks[:-1], None)] if remarks else []
    last, own, condition = groups[-1]
    groups[-1] = (last, own + remarks, condition or if_clause)  # "delete it if it is empty"
    return groups


def _with_weak_requests_as_remarks(clauses: list[Clause], names: Names) -> list[Clause]:
    """Beside a plain request, "I need to patch this" is a reason and "edit one file" a manner."""
    weak = ("wish", "should", "unknown", "remark", "if")
    has_plain = any(clause.kind not in weak for clause in clauses)
    only_asks = all(clause.kind in (*weak, "look", "tell") for clause in clauses)
    found: list[Clause] = []
    changes = False
    for clause in clauses:
        paths = paths_in(clause)
        is_new = any(not is_pattern(path) and path not in names.files for path in paths)
        is_own_plan = OWN_PLAN.match(clause.mask) and clauses[-1] is not clause and not paths
        is_own_plan = is_own_plan and any(
            c.kind in ("tell", "look") for c in clauses if c is not clause
        )
        is_outcome = clause.verb_text.endswith(("ed", "gone")) and not paths and changes
        is_wish = clause.kind == "should" or (clause.kind == "wish" and not only_asks)
        is_reason = is_own_plan or is_outcome or (is_wish and has_plain and not is_new)
        if clause.kind == "remark" and is_new and re.search(r"\bneeds? a new\b", clause.mask):
            clause = clause.of_kind("create")
        if clause.kind == "remark" and changes and _is_a_further_job(clause, found):
            clause = clause.of_kind("unknown")
        is_reason = is_reason or (
            clause.kind == "unknown" and only_asks and has_plain and bool(paths)
        )
        is_manner = changes and not paths and _is_a_manner(clause)
        if is_reason or is_manner:
            found.append(clause.of_kind("remark"))
        else:
            found.append(clause)
            changes = changes or clause.kind not in CHANGE_NO_FILE
    return found


def _is_a_further_job(remark: Clause, earlier: list[Clause]) -> bool:
    """ "After that, a.csv should be empty" has no verb that is known, and yet it asks."""
    writes = any(
        clause.kind in ("create", "write", "add", "edit", "set", "fix") for clause in earlier
    )
    describes_the_change = writes and not LATER.match(remark.mask)
    asks = LATER.match(remark.mask) or MUST.search(remark.mask)
    return bool(asks and paths_in(remark)) and not describes_the_change


def _is_a_manner(clause: Clause) -> bool:
    gives_a_value = (
        re.search(r"\b(?:to|with) (?!the|be\b)|[にへ](?:変更|設定|し)", clause.mask)
        or clause.mentions
    )
    if clause.verb_text == "do" and re.fullmatch(r" (?:it|that|the rest)\W*", clause.complement):
        return True
    if clause.kind in ("look", "unknown"):
        return (
            clause.kind == "look"
            and not FILE_NOUN.search(clause.mask)
            and not re.match("find|search|探", clause.verb_text)
        )
    if clause.kind == "tell":
        return bool(re.match(r"give it\b", clause.mask.strip(), re.IGNORECASE))
    is_change = clause.kind in ("edit", "set", "fix", "create", "write", "delete")
    is_change = is_change and not re.fullmatch(r" (?:it|them)\W*", clause.complement)
    return is_change and not gives_a_value and bool(HOW.search(clause.mask))


def _condition(clause: Clause, earlier: list[Want]) -> Condition:
    previous = next((want.condition for want in reversed(earlier) if want.condition), None)
    if previous and OTHERWISE.search(clause.mask):
        return previous.but(negated=not previous.negated)
    paths = paths_in(clause) or (earlier[-1].sources or earlier[-1].targets if earlier else [])
    return Condition(text=clause.text, paths=paths, negated=clause.verb_text == "unless")


def _continues(wants: list[Want], want: Want, clause: Clause) -> bool:
    """Whether a clause finishes the thought of the one before: "find X | and delete them"."""
    last = wants[-1]
    if last.action == "run":  # "run the tests | and fix them"
        return want.must_pass
    if last.action == "create" and not last.values:  # "create a.txt | and write x in it"
        return want.action == "add" and want.targets in ([], last.targets)
    if last.action == "move" and clause.verb_text in ("call", "name"):  # "| and call it b.txt"
        return bool(want.sources)
    if _only_names_a_file(last):  # "edit a.ini | and set the port to 1"
        return want.changes_files and want.targets in ([], last.targets)
    if last.action == "edit" and not (last.targets or last.must_pass):
        return want.action == "edit" and not want.values and bool(want.targets)
    if last.action != "look" or (want.condition and want.action != "look"):
        return False
    if want.action == "look":
        alone = len(wants) == 1 or wants[-2].action != "look" or last.repeat != "once"
        alone = alone and not (len(wants) > 1 and REFERS_FAR_BACK.search(clause.mask))
        alone = alone and not any(set(want.topic) & set(each.topic) for each in wants[:-1])
        adds_no_file = set(want.sources) <= set(last.sources) or (
            want.repeat == "until" == last.repeat
        )
        return bool(want.condition) or not last.sources or (adds_no_file and alone)
    if want.action in WHOLE_FILES:  # a file that was read is read, whatever becomes of it
        lists = all(map(is_pattern, last.sources))
        return lists and want.targets in ([], last.sources) and want.topic in ([], ["tidy"])
    if not want.changes_files or want.sources:
        return False
    if want.targets == last.sources:  # a value that was noted first may be needed later
        return not last.topic
    return bool(PRONOUN.search(clause.mask)) and len(wants) == 1


def _only_names_a_file(want: Want) -> bool:
    is_bare = not (want.topic or want.values or want.old or want.sources)
    return want.action == "edit" and bool(want.targets) and is_bare


def _joined(first: Want, second: Want) -> Want:
    space = "" if is_japanese(first.clause[-1:]) else " " if first.clause[-1:] in ".?!" else ", "
    clause = first.clause + space + second.clause
    if first.action == "move":
        folder = first.destination if first.destination.endswith("/") else ""
        return first.but(clause=clause, destination=folder + second.sources[0])
    main = first if first.action in ("create", "edit") and not _only_names_a_file(first) else second
    targets = second.targets or first.targets
    if second.action in WHOLE_FILES:
        targets = targets or first.sources
    repeats = {first.repeat, second.repeat}
    inherits_values = (
        first.action != "look" or not second.changes_files or second.action in WHOLE_FILES
    )
    return main.but(
        clause=clause,
        remarks=f"{first.remarks} {second.remarks}".strip(),
        sources=[p for p in dict.fromkeys([*first.sources, *second.sources]) if p not in targets],
        targets=targets,
        repeat="until" if "until" in repeats else "each" if "each" in repeats else "once",
        topic=list(dict.fromkeys([*first.topic, *second.topic])),
        background=[*first.background, *second.background],
        values=second.values or first.values * inherits_values,
        verbatim=second.verbatim or (first.verbatim and first.action == "edit"),
        question=first.question or second.question,
        condition=second.condition if second.changes_files else None,
    )
