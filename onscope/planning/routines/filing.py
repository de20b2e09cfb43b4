"""Jobs on many files at once: find, count, list, trash, move, copy or rename those that fit."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from onscope.planning.routines.contents import FINDS_REPEATS
from onscope.planning.routines.naming import RENAMES, new_paths
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.request import COPIES, FORMULA, MOVES, REMOVES, Request, querying
from onscope.scope.vocabulary import FILE_NOUN, PART_OF_FILE, any_of
from onscope.state import Action, Call, Want
from onscope.tools.records.query import Query, picked
from onscope.tools.records.sheet import load

LISTS = any_of(
    r"list\w*|index|names?|table|summary|report|contents|per|each", "一覧|目次|リスト|名"
)
WHICH = any_of(
    "which|who|whose|what|list|find|show|name|tell|give|any", "どれ|どの|誰|教え|一覧|探|挙げ|名"
)
WHICH_FILE = any_of(
    "which|who|name of|(?:what|list|find|show).*\\bfiles?", "どれ|どの|誰|ファイル名"
)
ONE_OF_THEM = any_of("whichever|the (?:\\w+er|other)", "ほう|方を")
LINKS = any_of("links?", "リンク")
HEADER = re.compile(r"\b[A-Za-z_]+(?:,[A-Za-z_]+)+\b", re.ASCII)
BY_WHAT_IT_SAYS = any_of(
    r"belongs?|fits?|says?|contents?|whichever|right|appropriate|accordingly", "内容|中身|応じ"
)
ALL_OF_THEM = any_of("どんなファイル|何が入って")
FIRST_LINE = any_of("titles?|headings?|h1|first lines?", "タイトル|見出し|題名|1行目")


def about_files(request: Request) -> Want | None:
    if request.changes or request.files or request.new_files or not request.has_only_verbs("tell"):
        return None
    if not request.patterns or not all(map(request.names.has, request.patterns)):
        return None
    reading = _read(request, request.patterns)
    query, named = reading.query, reading.named_fields()
    # A figure over all of them, and a plain search, are planned step by step as any request is.
    if (
        not (query.figure or reading.selects or named)
        and request.asks(ALL_OF_THEM)
        and reading.is_whole
    ):
        query.fields = ["@path"]
        return request.want("look", [], [querying("pick", query)])
    is_a_search = all(
        test.field == "@text" and test.op == "has" and not test.negated for test in query.where
    )
    is_plain = (
        is_a_search and not (query.unique or query.per) and not query.order_by.startswith("@")
    )
    if query.figure == "count":
        is_plain = not query.where and not query.per and not _counts_the_files(reading)
    elif query.figure or query.first > 1 or reading.fields.kinds.get(query.order_by) == "date":
        is_plain = not (query.where or query.per or query.first)
    if query.first and not query.figure and not request.asks(WHICH_FILE) and not named:
        return None  # it asks about something in that file
    if is_plain or not reading.is_whole or not (query.figure or request.asks(WHICH)):
        return None
    if not query.figure:
        shown = [
            test.field
            for test in query.where
            if test.op != "is" and test.field in reading.fields.values
        ]
        labels = [
            n
            for n in reading.fields.of_kind("text")
            if len(reading.fields.values[n]) == len(reading.sheet.records)
        ]
        query.fields = list(
            dict.fromkeys(filter(None, ["@path", *labels[:1], *named, *shown, query.order_by]))
        )
    return request.want("look", [], [querying("pick", query)])


def _counts_the_files(reading: Reading) -> bool:
    """Not the lines or the errors in them."""
    counted = re.search(
        r"(?i)(?:how many|count|number of)(?: the| all)* +(\S+)(?: (\S+))?", reading.orders.rest
    )
    said = " ".join(filter(None, counted.groups())) if counted else reading.orders.rest
    stems = [PurePosixPath(path.split("*")[0]).name[:4] for path in reading.query.paths]
    return bool(
        FILE_NOUN.search(said) or (counted and (len(counted[1]) == 1 or counted[1][:4] in stems))
    )


def list_of_files(request: Request) -> Want | None:
    """An index, a table or a list of names, with a line for each file."""
    formats = [
        q for q in request.quotes if re.search(r"(?i)title|file|name|ファイル名", q)
    ] or request.shapes
    is_of_links = request.says(LINKS) and request.says(FIRST_LINE) or FORMULA.search(request.text)
    formats = formats or ["- [title](file)"] * bool(is_of_links)
    targets = [path for path in request.new_files if not any(path in each for each in formats)]
    if (
        len(targets) != 1
        or request.files
        or not request.has_only_verbs("tell", "add", "set", "should")
    ):
        return None
    to = targets[0]
    paths = request.patterns or [f"{PurePosixPath(to).parent}/"] * ("/" in to)
    if (
        not paths
        or not all(map(request.names.has, paths))
        or not (request.changes or request.links[to] in ("to", "in"))
    ):
        return None
    header = HEADER.search(request.text)
    reading = _read(request, paths, ignoring=[*formats, *([header[0]] if header else [])])
    query = reading.query
    reading.orders.take(r"(?:markdown )?links?(?: text)?|リンク")
    if not query.figure:
        query.template = _template(formats[0], reading, to) if formats else ""
        named = list(
            reading.fields.named_in(
                request.text,
                [
                    *reading.named_fields(),
                    *reading.fields.named_in(reading.remarks.rest + reading.limits.rest),
                ],
            )
        )
        by_path = re.search(r"(?i)\bpaths?\b|パス", request.text)
        has_name = not named or re.search(
            r"(?i)file ?names?|\bfile\b[,:]|paths?\b|ファイル名", request.text
        )
        titled = ["@title"] * bool(request.says(FIRST_LINE) and not named)
        query.fields = [*["@path" if by_path else "@name"] * bool(has_name), *named, *titled]
        if header:
            query.labels = re.split(", ?", header[0])
            query.fields = [_field_for(label, reading) for label in query.labels]
            reading.failed |= not all(query.fields)
        query.fields = [] if query.template else query.fields
    is_meant = (
        (reading.selects and not query.first)
        or query.per
        or (query.figure and query.where)
        or (
            (request.says(LISTS) or query.labels or formats)
            and not query.figure
            and not query.first
        )
    )
    is_of_files = (
        request.says(LISTS)
        or query.labels
        or formats
        or query.figure
        or request.says(any_of("files"))
    )
    is_of_files = (
        is_of_files
        and not request.says(any_of("comments?", "コメント"))
        and (request.patterns or formats or request.says(any_of("index")))
    )
    if not is_meant or not is_of_files or not reading.is_whole or (formats and not query.template):
        return None
    return request.want("create", [to], [querying("save", query, to=to)])


def _field_for(label: str, reading: Reading) -> str:
    if named := list(reading.fields.named_in(label)):
        return named[0]
    own = {"file": "@name", "filename": "@name", "path": "@path", "title": "@title"}
    return own.get(label.lower(), f"@{label}" if label in ("lines", "words", "size") else "")


def _template(example: str, reading: Reading, to: str) -> str:
    """`- [Title](file.md)` gives `- [{@title}]({@name})`."""
    beside = all(
        PurePosixPath(r.path).parent == PurePosixPath(to).parent for r in reading.sheet.records
    )
    file = "@path" if "](" in example and not beside else "@name"

    def slot(match: re.Match[str]) -> str:
        word = match[0].strip("<>{}")
        word = {"ファイル名": "file", "タイトル": "title"}.get(
            word, "title" if re.search("heading|見出し", word) else word
        )
        if named := list(reading.fields.named_in(word)):
            return f"{{{named[0]}}}"
        if re.match(r"(?i)title|heading", word):
            return "{@title}"
        return f"{{{file}}}" if re.match(r"(?i)file|name|path", word) else match[0]

    template = re.sub(
        r"[<{][\w ]+[>}]|first heading|file name|[A-Za-z][\w.]*|ファイル名|タイトル|(?:最初の)?見出し",
        slot,
        example,
    )
    return template if "{" in template else ""


def by_extension(request: Request) -> Want | None:
    """ "In downloads, .csv goes to sheets, and .md and .txt to docs"."""
    source = next((p for p in request.links if p.endswith("/") and request.names.has(p)), "")
    files = [
        file for file in sorted(request.names.files) if file.rpartition("/")[0] + "/" == source
    ]
    kinds = "|".join({re.escape(PurePosixPath(file).suffix[1:]) for file in files} - {""})
    group = rf"(?P<kinds>(?:\*?\.?\b(?:{kinds})\b(?: files)?(?:,? and |, ?| or |/| ?と ?)?)+)"
    forms = (
        rf"{group} ?(?:go(?:es)? )?(?:to|in|into|->|→|は) ?(?P<to>[\w/-]+)",
        rf"(?P<to>[\w/-]+) \({group}\)",
    )
    rules = max((list(re.finditer(form, request.text, re.ASCII)) for form in forms), key=len)
    if (
        not kinds
        or len(rules) < 2
        or not request.changes
        or request.asks(REMOVES)
        or request.asks(COPIES)
    ):
        return None
    is_inside = re.search(r"(?i)sub-?folder|inside|サブフォルダ|の中に", request.text)
    places = {
        kind: source * bool(is_inside and not rule["to"].startswith(source))
        + rule["to"].rstrip("/")
        for rule in rules
        for kind in re.findall(r"\w+", rule["kinds"])
    }
    calls = [
        Call(tool="move", args={"path": file, "to": f"{place}/"})
        for file in files
        if (place := places.get(PurePosixPath(file).suffix[1:]))
    ]
    return request.want("move", [source], calls) if calls else None


def refiling(request: Request) -> Want | None:
    if not request.changes or not request.has_only_verbs(
        "delete",
        "discard",
        "move",
        "copy",
        "rename",
        "set",
        "replace",
        "add",
        "should",
        "if",
        *["tell"] * bool(request.shapes),
    ):
        return None
    folders = [path for path in request.patterns if path.endswith("/")]
    to = next((p for p in folders if request.links[p] == "to" or not request.names.has(p)), "")
    to = to or next((p for p in folders[::-1] if len(request.patterns) > 1), "")
    paths = [p for p in request.patterns if p != to and request.names.has(p)] or [
        to
    ] * request.names.has(to)
    if len(request.files) > 1 and request.asks(ONE_OF_THEM):
        paths = request.files
    elif to and (request.says(COPIES) or request.asks(MOVES)) and request.listed:
        return _those_listed(request, to)
    elif (
        request.files
        or not paths
        or (request.asks(PART_OF_FILE) and not request.says(FILE_NOUN) and request.asks(REMOVES))
    ):
        return None
    removes = bool(request.asks(REMOVES)) and not request.says(RENAMES) and to in ("", *paths)
    reading = _read(
        request, paths, removes, ignoring=request.quotes if request.says(RENAMES) else []
    )
    action: Action = "trash" if removes else "copy" if request.asks(COPIES) else "move"
    records = picked(reading.query, reading.sheet, request.workspace)
    pairs = None if removes else new_paths(reading, records, to if to not in paths else "", action)
    if (
        pairs is None
        and not removes
        and to
        and to not in paths
        and (
            request.asks(MOVES)
            or request.asks(COPIES)
            or reading.selects
            and request.has_only_verbs()
        )
    ):
        is_plain = not reading.selects and "*" not in paths[0]
        pairs = (
            None
            if is_plain or len(folders) > 2
            else {r.path: to for r in records if not r.path.startswith(to)}
        )
    is_one_job = (
        sum(bool(request.asks(verb)) for verb in (REMOVES, MOVES, COPIES)) < 2
        or removes
        or request.says(RENAMES)
    )
    if reading.query.figure or not reading.is_whole or not is_one_job:
        return None
    if removes and reading.selects and request.has_only_verbs("delete", "discard", "move"):
        calls = [Call(tool="trash", args={"paths": [r.path for r in records]})] * bool(records)
    else:
        calls = [
            Call(tool=action, args={"path": old, "to": new})
            for old, new in (pairs or {}).items()
            if old != new
        ]
    reading.query.fields = ["@path"]
    shown = [querying("pick", reading.query)] * reading.selects
    return request.want(action, paths, shown + calls) if calls else None


def _those_listed(request: Request, to: str) -> Want:
    """A file's text picks them, and not the user's words, so a move is put to the user first."""
    action: Action = "copy" if request.says(COPIES) else "move"
    calls = [Call(tool=action, args={"path": path, "to": to}) for path in request.listed]
    read = Call(tool="read", args={"path": request.files[0]})
    return request.want(action, request.listed, [read, *calls]).but(guessed=action == "move")


def by_meaning(request: Request) -> Want | None:
    """Each file to one of several named folders. The model reads it and chooses: no calls yet."""
    folders = [path for path in request.patterns if path.endswith("/")]
    if len(folders) < 3 or request.files or request.new_files or not request.has_only_verbs("move"):
        return None
    if (
        not request.says(BY_WHAT_IT_SAYS)
        or not request.changes
        or not request.names.has(folders[0])
    ):
        return None
    return Want(
        action="move",
        clause=request.text,
        repeat="each",
        targets=folders[:1],
        destinations=folders[1:],
    )


def _read(
    request: Request, paths: list[str], removes: bool = False, ignoring: Sequence[str] = ()
) -> Reading:
    sheet = load(request.workspace, paths, "files")
    reading = Reading(request, sheet, Query(paths=paths, unit="files"), ignoring)
    is_of_series = any(record.get("@is_latest") == "no" for record in sheet.records)
    if request.changes and is_of_series and reading.read_versions():
        return reading
    repeats = reading.read_repeats()
    reading.failed |= repeats and bool(reading.named_fields())  # alike in what?
    reading.query.others = repeats and bool(removes or request.asks(FINDS_REPEATS))
    if repeats:  # of two copies the one with the plainer name stays, so its mark is no test
        for part in (reading.orders, reading.remarks, reading.limits):
            part.take(r"[\"「]?\(\d\)[\"」]?")
    reading.read_conditions()
    reading.read_figure()
    if not request.changes or request.new_files:
        reading.read_sorting()
    reading.read_extreme(reading.orders)
    reading.read_exceptions(removes and not repeats)
    return reading
