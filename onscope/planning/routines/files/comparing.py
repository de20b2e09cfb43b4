"""Two files or two folders: how they differ, and what one has that the other lacks."""

import re

from onscope.planning.routines import jobs
from onscope.planning.routines.files.syncing import syncing
from onscope.planning.routines.phrases import JOINS, REMOVES, either
from onscope.planning.routines.request import Request
from onscope.scope.mentions import PATH
from onscope.scope.places import paths_in
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.records.query import Query, Test, picked
from onscope.tools.records.sheet import Sheet, load
from onscope.tools.workspace import is_pattern

DIFFERS = any_of(
    r"diff\w*|compare\w*|changed?|drifted|match\w*|mismatch\w*|same|identical",
    "違|差分|比[べ較]|異な",
)
LACKS = any_of(
    r"not|\w+n['’]t|isnt|hasnt|nothing|ha(?:s|ve) no|still (?:has|have|needs?) to|missing|absent"
    r"|lacks?|yet to|only in|un\w+ed|no (?:copy|match\w*)",
    "未|な[いく]|だけに|足り|欠",
)
IN_BOTH = any_of("both(?! values)|in common|also in|already in", "両方|共通|どちらにも")
MAKES_ALIKE = any_of(r"make\b.* match", "合わせて(?!未)(?<!照らし合わせて)")
CHECKS = any_of("diff|compare", "照らし合わせ|照合|突き合わせ")
FIRST_IS_LACKING = either(rf"^[^{PATH}]*missing from \W\W")  # "what is missing from a, of b?"
HOW_MANY = either("how many", "何[人件]")
SETTING = re.compile("[=:] ")
LISTS = (".txt", ".csv", ".tsv", ".md", ".json", "/")


def comparing(request: Request) -> Want | None:
    named = [p for p in dict.fromkeys(paths_in(*request.clauses)) if request.names.has(p)]
    if len(named) != 2 or len(request.new_files) > 1 or request.asks(MAKES_ALIKE):
        return None
    named.sort(key=is_pattern)  # a list is checked against a folder, and not the other way round
    said = "\n".join(clause.mask for clause in request.clauses if not clause.negated)
    are_folders = all(path.endswith("/") for path in named)
    query = _lacking(request, named, said)
    if request.new_files:
        to = request.new_files[0]
        query = query or (_differing(*named) if are_folders and DIFFERS.search(said) else None)
        if not query or not request.has_only_verbs("tell") or not request.writes_to(to):
            return None
        return request.want("create", [to], [jobs.save(query, to)])
    is_a_question = not request.changes or request.asks(CHECKS)
    if query and is_a_question:
        return request.answer(query)
    if are_folders and request.changes and not request.asks(REMOVES):
        return syncing(request, named, only_missing=bool(query))
    if is_a_question and DIFFERS.search(said) and (are_folders or not any(map(is_pattern, named))):
        return request.want("look", [], [jobs.compare(*named)])
    return None


def _differing(ours: str, theirs: str) -> Query:
    """The files that are in both folders, but not the same."""
    twin = Test(field="@name", op="is in", values=[theirs])
    differs = Test(field="@name", op="same as in", values=[theirs], negated=True)
    return Query(paths=[ours], unit="files", where=[twin, differs], fields=["@name"])


def _lacking(request: Request, named: list[str], said: str) -> Query | None:
    """What one has and the other lacks, or what both have."""
    lacks = bool(LACKS.search(said))
    if request.says(JOINS) or not (lacks or IN_BOTH.search(said)):
        return None
    if not all(path.endswith(LISTS) for path in named):
        return None
    first, second = reversed(named) if FIRST_IS_LACKING.search(said) else named
    sheets = {p: load(request.workspace, [p], "files" if is_pattern(p) else "items") for p in named}
    if any(map(_holds_settings, sheets.values())):
        return None  # they are compared by their keys
    ways = [(first, second), (second, first)]
    for ours, theirs in ways if is_pattern(first) == is_pattern(second) else ways[:1]:
        if query := _by_a_key(request, sheets[ours], ours, theirs, lacks):
            query.figure = "count" if HOW_MANY.search(said) else None
            return query
    return None


def _holds_settings(sheet: Sheet) -> bool:
    return sheet.kind == "lines" and any(SETTING.search(record.text) for record in sheet.records)


def _by_a_key(request: Request, sheet: Sheet, ours: str, theirs: str, lacks: bool) -> Query | None:
    """By the first field that the two share, and that tells records apart."""
    are_folders = ours.endswith("/") and theirs.endswith("/")
    for field in ["@name"] if are_folders else sheet.columns or ["@text"]:
        test = Test(field=field, op="is in", values=[theirs])
        query = Query(paths=[ours], unit="files" if are_folders else "items", where=[test])
        shared = picked(query, sheet, request.workspace)
        is_a_key = len({record.get(field) for record in shared}) > len(shared) / 2
        if not is_a_key or (lacks and len(shared) == len(sheet.records)):
            continue
        test.negated = lacks
        if any(record.text.startswith(("#", "\n")) for record in sheet.records):
            query.where.append(Test(op="starts", values=["#"], negated=True))
            query.where.append(Test(op="is", values=[""], negated=True))
        keeps_rows = not are_folders and all(p.endswith(".csv") for p in request.new_files)
        query.fields = [] if keeps_rows else [field]
        return query
    return None
