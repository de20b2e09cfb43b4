"""Jobs on two files or two folders: how they differ, and what one has that the other lacks."""

import filecmp
import re

from onscope.planning.routines.contents import JOINS
from onscope.planning.routines.request import COPIES, REMOVES, Request, querying
from onscope.scope.places import paths_in
from onscope.scope.vocabulary import any_of
from onscope.state import Call, Want
from onscope.tools.records.query import Query, Test, picked
from onscope.tools.records.sheet import load
from onscope.tools.workspace import is_pattern

DIFFERS = any_of(
    r"diff\w*|compare\w*|changed?|drifted|match\w*|mismatch\w*|same|identical",
    "違|差分|比[べ較]|異な",
)
LACKS = any_of(
    r"not|\w+n['’]t|isnt|hasnt|nothing|ha(?:s|ve) no|still (?:has|have|needs?) to|missing|absent|lacks?|yet to|only in|un\w+ed|no (?:copy|match\w*)",
    "未|な[いく]|だけに|足り|欠",
)
ALIKE = any_of(r"make\b.* match", "合わせて(?!未)(?<!照らし合わせて)")
CHECKS = any_of("diff|compare", "照らし合わせ|照合|突き合わせ")
REPLACES = any_of(r"overwrit\w+|replace", "上書")
BACKUP = re.compile(r"(?i)backup|mirror|usb")
SYNCS = any_of("sync|mirror|up to date", "同期|反映")
IN_BOTH = any_of("both(?! values)|in common|also in|already in", "両方|共通|どちらにも")


def comparing(request: Request) -> Want | None:
    named = [p for p in dict.fromkeys(paths_in(*request.clauses)) if request.names.has(p)]
    if len(named) != 2 or len(request.new_files) > 1 or request.asks(ALIKE):
        return None
    named.sort(key=is_pattern)  # a list is checked against a folder, and not the other way round
    said = "\n".join(clause.mask for clause in request.clauses if not clause.negated)
    are_folders = named[0].endswith("/") and named[1].endswith("/")
    query = _lacking(request, named, said, are_folders)
    if query is None and are_folders and request.new_files and DIFFERS.search(said):
        twin, same = (
            Test(field="@name", op=op, values=named[1:]) for op in ("is in", "same as in")
        )
        same.negated = True
        query = Query(paths=named[:1], unit="files", where=[twin, same], fields=["@name"])
    is_a_question = not request.new_files and (not request.changes or request.asks(CHECKS))
    if (
        query
        and request.new_files
        and request.has_only_verbs("tell")
        and (request.changes or request.links[request.new_files[0]] in ("in", "to"))
    ):
        return request.want(
            "create", request.new_files, [querying("save", query, to=request.new_files[0])]
        )
    if query and is_a_question:
        return request.want("look", [], [querying("pick", query)])
    if are_folders and request.changes and not request.new_files and not request.asks(REMOVES):
        return _synced(request, named, only_missing=bool(query))
    if is_a_question and DIFFERS.search(said) and (are_folders or not any(map(is_pattern, named))):
        return request.want(
            "look", [], [Call(tool="compare", args={"first": named[0], "second": named[1]})]
        )
    return None


def _synced(request: Request, folders: list[str], only_missing: bool) -> Want | None:
    """Copies what the second folder lacks. A file that is replaced goes to the trash first."""
    replaces = REPLACES.search(request.text) and not re.search(
        r"(?i)(?:not|n['’]t|never|without) overwrit|上書き(?:しな|せず)", request.text
    )
    if not (replaces or only_missing) or not (request.says(COPIES) or SYNCS.search(request.text)):
        return None
    links = [request.links.get(folder) for folder in folders]
    is_a_backup = [
        bool(
            BACKUP.search(
                re.sub(r"(?i)\b(?:in|folder) ", "", request.text).partition(folder.rstrip("/"))[0][
                    -8:
                ]
                + folder
            )
        )
        for folder in folders
    ]
    is_first_the_target = (
        links[0] == "to"
        and links[1] != "to"
        or links == ["object", "from"]
        or is_a_backup == [True, False]
    )
    if "to" not in links and "from" not in links and not any(is_a_backup):
        return None  # which way?
    source, to = folders[::-1] if is_first_the_target else folders
    ours, theirs = (
        {
            r.path.removeprefix(folder): r.path
            for r in load(request.workspace, [folder], "files").records
        }
        for folder in (source, to)
    )
    read = request.workspace.file
    stale = [
        n
        for n in ours
        if replaces
        and n in theirs
        and not filecmp.cmp(read(ours[n]), read(theirs[n]), shallow=False)
    ]
    calls = [Call(tool="trash", args={"paths": [theirs[name] for name in stale]})] * bool(stale)
    calls += [
        Call(tool="copy", args={"path": ours[n], "to": to + n})
        for n in ours
        if n in stale or n not in theirs
    ]
    return request.want("copy", [source], calls) if calls else None


def _lacking(request: Request, named: list[str], said: str, are_folders: bool) -> Query | None:
    lacks = LACKS.search(said)
    if request.says(JOINS):
        return None
    if not (lacks or IN_BOTH.search(said)) or (
        not are_folders
        and not all(p.endswith((".txt", ".csv", ".tsv", ".md", ".json", "/")) for p in named)
    ):
        return None
    if (
        re.search(r"(?i)missing from", said)
        and re.search(r"(?i)missing from \W+\W", said)
        and said.lower().index("missing from") < said.index("\ue000")
    ):
        named = named[::-1]
    sheets = [
        load(request.workspace, [path], "files" if is_pattern(path) else "items") for path in named
    ]
    if not are_folders and any(
        s.kind == "lines" and any(re.search("[=:] ", r.text) for r in s.records) for s in sheets
    ):
        return None  # settings, which are compared by their keys
    for ours, theirs in ((0, 1), (1, 0))[: 1 + (is_pattern(named[0]) == is_pattern(named[1]))]:
        for field in ["@name"] if are_folders else sheets[ours].columns or ["@text"]:
            query = Query(
                paths=[named[ours]],
                unit="files" if are_folders else "items",
                where=[Test(field=field, op="is in", values=[named[theirs]])],
            )
            shared = picked(query, sheets[ours], request.workspace)
            is_a_key = len({r.get(field) for r in shared}) > len(shared) / 2
            if shared and is_a_key and (not lacks or len(shared) < len(sheets[ours].records)):
                query.where[0].negated = bool(lacks)
                if any(record.text.startswith(("#", "\n")) for record in sheets[ours].records):
                    query.where += [
                        Test(op="starts", values=["#"], negated=True),
                        Test(op="is", values=[""], negated=True),
                    ]
                query.fields = [field] * (
                    are_folders
                    or not request.new_files[:1]
                    == [p for p in request.new_files if p.endswith(".csv")]
                )
                query.figure = "count" if re.search("(?i)how many|何[人件]", said) else None
                return query
    return None
