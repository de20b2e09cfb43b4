"""Jobs on what files hold: count, look up, filter, sort, drop, merge, convert, move to another."""

import re
from pathlib import PurePosixPath

from onscope.planning.on_request.tables import drafted, without_paths
from onscope.planning.routines.reading import SORTS, Reading
from onscope.planning.routines.request import MOVES, REMOVES, Request, querying
from onscope.scope.vocabulary import any_of
from onscope.state import Call, Want
from onscope.tools.entries import entries
from onscope.tools.records.query import Query, picked
from onscope.tools.records.sheet import Unit, files_at, load

OF_LINES = any_of(
    r"(?<!one )(?<!per )(?<!a )(?<!first )(?<!its own )(?:lines?|rows?|entries|comments?)(?! each| per| 1| count)",
    "(?<![実移発銀旅1１一])行(?![数目])|コメント",
)
SECTION = any_of("sections?|chapter|part|heading", "節|章|セクション|見出し")
COLUMN = any_of("columns?|fields?|keys?|property", "列|カラム|フィールド")
JOINS = any_of(
    r"merge|join|stack|after it|concat\w*|combine|stitch|assemble|consolidate|append|together|followed by|in (?:that |the )?order|one (?:\w+ )?(?:file|csv)",
    "結合|連結|つな[げぎ]|まとめ|マージ|統合|順に",
)
KEEPS_ONLY = any_of(
    "keep (?:only|just)|only keep|(?:hold|contain|have|leav)\\w* (?:only|just)|down to|filter(?! out)|(?:everything|all) (?:but|except)",
    "だけ(?:を?残|に[しす])|のみ(?:を?残|に[しす])|絞",
)
ONLY_THE_HEADER = re.compile(
    r"(?i)(?:but|except|only|just) (?:for )?(?:the|its) header|all (?:the )?(?:data )?rows|ヘッダー?行?(?:だけ|のみ|以外)"
)
FINDS_REPEATS = any_of("duplicate[sd]?|dupes?|repeat\\w+|twice|more than once", "重複し|ダブ")
LISTS_IN = re.compile(r"(?i)\blist\b.* in (?:a new |a file )?\ue000")
WITH_THEIR_FILE = re.compile(
    r"(?i)file ?names?|(?:its|their|the) (?:file|path)\b|\bfile:|ファイル名"
)
AT_THE_END = any_of("last line of|(?:bottom|end) of")
ALL = any_of(r"all|every\w*|each|list|only|just|per", "全|すべて|一覧|だけ|ずつ")
EXTRACTED = any_of(
    r"e-?mail addresses|(?:every|each) (?:e-?mail address|url)|urls", "メールアドレス(?=を)"
)
PLACES_IT = any_of(r"(?:under|below|above) (?:its|the)")  # "list them under the heading" is an edit
CONVERTIBLE = (".csv", ".tsv", ".json", ".jsonl")


def question(request: Request) -> Want | None:
    is_of_lines = request.files or request.asks(OF_LINES)
    paths = [*request.files, *request.patterns]
    if request.changes or request.new_files or len(paths) != 1 or not is_of_lines:
        return None
    if drafted(without_paths(request.text, paths), paths[0], request.workspace):
        return None  # SQL has no limit of size
    reading = _read(request, paths, removes=False)
    query, kind = reading.query, reading.sheet.kind
    if query.unique and request.asks(FINDS_REPEATS):
        query.others = True
    if kind == "lines":
        is_a_count = query.figure and (
            reading.selects or query.fields or query.per or request.asks(OF_LINES)
        )
        is_a_list = (
            query.first and (request.asks(OF_LINES) or paths[0].endswith((".log", ".txt")))
        ) or any(test.values[0] in ("[ ]", "[x]") for test in query.where)
        shows_lines = (
            query.order_by
            or query.unique
            or is_a_list
            or (reading.selects and request.asks(OF_LINES))
        )
        is_a_count = is_a_count and (
            not query.where
            or picked(query, reading.sheet, request.workspace)
            or len(query.where) == 1
        )
        is_a_count = is_a_count and not (
            query.where
            and entries(reading.sheet.text_with(reading.sheet.records)[:300])
            and not request.asks(OF_LINES)
            and not paths[0].endswith((".log", ".txt", ".md"))
        )
        is_meant = is_a_count or (shows_lines and not query.figure and bool(request.files))
    else:
        is_meant = reading.selects or query.figure or query.order_by
        if (
            not query.figure
            and not (query.first and kind == "objects")
            and (
                named := reading.named_fields()
                + [query.unique] * (query.unique in reading.fields.values)
            )
        ):
            label = (
                []
                if query.unique
                or len(picked(query, reading.sheet, request.workspace)) == 1
                and not query.first
                else reading.fields.of_kind("text")[:1]
            )
            query.fields = list(dict.fromkeys(filter(None, [*label, *named, query.order_by])))
    is_meant = (
        is_meant
        and not request.asks(PLACES_IT)
        and request.has_only_verbs("tell")
        and reading.is_whole
    )
    query.must_match = bool(query.where) and query.figure != "count" and kind != "lines"
    return request.want("look", [], [querying("pick", query)]) if is_meant else None


def in_place(request: Request) -> Want | None:
    paths = request.files or (
        request.patterns if request.asks(OF_LINES) or request.asks(COLUMN) else []
    )
    if (
        not request.changes
        or request.new_files
        or len([*request.files, *request.patterns]) != 1
        or not paths
    ):
        return None
    kinds = (
        ("delete", "discard", "set", "should")
        if KEEPS_ONLY.search(request.text) or request.asks(SORTS)
        else ("delete", "discard")
    )
    kinds += ("tell",) * ("まとめ" in request.text)
    if not request.has_only_verbs(*kinds) or not (query := _reshaped(request, paths)):
        return None
    files = files_at(request.workspace, paths)
    calls = [
        querying("save", query.model_copy(update={"paths": [file]}), to=file) for file in files
    ]
    return request.want("edit", paths, calls)


def _reshaped(request: Request, paths: list[str]) -> Query | None:
    """The query for what is to stay."""
    removes, keeps = request.asks(REMOVES), KEEPS_ONLY.search(request.text)
    if removes and request.says(SECTION) and not request.asks(OF_LINES):
        reading = _read(request, paths, removes=True, unit="sections")
    else:
        reading = _read(
            request,
            paths,
            removes=bool(removes) or any(KEEPS_ONLY.search(c.mask) for c in request.limits),
        )
    query, sheet = reading.query, reading.sheet
    if not reading.selects and sheet.kind == "rows" and ONLY_THE_HEADER.search(request.text):
        return query.model_copy(update={"others": True}) if reading.is_whole else None
    if query.figure or not reading.is_whole:
        return None
    if (
        request.says(COLUMN)
        and not reading.selects
        and not query.order_by
        and sheet.kind != "lines"
    ):
        named = reading.named_fields() or list(
            reading.fields.named_in(reading.remarks.rest + reading.limits.rest)
        )
        query.fields = [name for name in sheet.columns if (name in named) == bool(keeps)]
        return query if named and query.fields and (removes or keeps) else None
    if not (query.where or query.first):
        return query if query.unique or (query.order_by and not removes) else None
    if query.unique or (query.order_by and not query.first):  # "drop the blank lines and sort"
        if len(query.where) != 1 or not removes:
            return query if keeps and not removes else None
        query.where[0].negated ^= True
        return query
    has_settings = sheet.kind == "lines" and not paths[0].endswith((".txt", ".log", ".md"))
    is_a_setting = (
        has_settings
        and not request.says(OF_LINES)
        and not all(
            r.text.lstrip().startswith("- ") for r in picked(query, sheet, request.workspace)
        )
    )
    if (
        not (removes or keeps)
        or is_a_setting
        or paths[0].endswith(".json")
        and sheet.kind == "lines"
    ):
        return None
    is_what_goes = removes or query.others
    query.others ^= bool(is_what_goes)
    return query if len(picked(query, sheet, request.workspace)) < len(sheet.records) else None


def into_a_file(request: Request) -> Want | None:
    """To a new file, or to the end of one that exists."""
    linked = [path for path in request.files if request.links[path] == "to"]
    linked = linked or request.files[1:] * bool(
        request.asks(AT_THE_END) and len(request.files) == 2
    )
    targets = request.new_files or linked * (len([*request.files, *request.patterns]) > 1)
    is_misnamed = request.new_files and (linked or request.links[request.new_files[0]] == "from")
    lists_into = (
        request.new_files and request.links[request.new_files[0]] == "in" and request.asks(LISTS_IN)
    )
    if (
        len(targets) != 1
        or not (request.changes or lists_into)
        or (is_misnamed and not re.search("next to|beside", request.text))
    ):
        return None
    to = targets[0]
    paths = _without(
        request,
        [p for p in request.links if p in request.files and p != to] or request.patterns,
        to,
    )
    joins = request.says(JOINS)
    if (joins or re.search(r"\border\b", request.text)) and request.listed:
        want = _written(request, Query(paths=request.listed), to)
        return want.but(calls=[Call(tool="read", args={"path": request.files[0]}), *want.calls])
    if not paths or (not request.files and not (joins or request.says(OF_LINES))):
        return None
    takes_out = request.asks(REMOVES) and to in request.files
    moves = request.asks(MOVES) or takes_out
    is_a_section = request.says(SECTION) and len(paths) == 1 and paths[0].endswith(".md")
    reading = _read(request, paths, removes=False, unit="sections" if is_a_section else "items")
    query, sheet = reading.query, reading.sheet
    if request.asks(REMOVES) and not moves:  # "save a copy with the X rows removed"
        return _written(request, kept, to) if (kept := _reshaped(request, paths)) else None
    if (
        not request.files
        and query.where
        and sheet.kind == "lines"
        and request.says(WITH_THEIR_FILE)
    ):
        query.template = "{@path}: {@text}"
    named = reading.named_fields()
    is_a_part = (
        request.says(COLUMN)
        or not to.endswith(CONVERTIBLE)
        or re.search(r"(?i)\b(?:only|just)\b|だけ", request.text)
    )
    if (
        named
        and not query.figure
        and is_a_part
        and sheet.kind in ("rows", "objects")
        and not re.search(r"(?i)\ball (?:the )?columns|numer|number|数値", request.text)
    ):
        query.fields = list(
            reading.fields.named_in(
                request.text,
                [*named, *[query.order_by] * (len(named) > 0 and to.endswith(CONVERTIBLE))],
            )
        )
    converts = (
        sheet.kind != "lines"
        and PurePosixPath(to).suffix != PurePosixPath(paths[0]).suffix
        and (
            to.endswith(CONVERTIBLE) or (to.endswith(".md") and re.search("table|表", request.text))
        )
    )
    merges = len(files_at(request.workspace, paths)) > 1 and (joins or sheet.kind == "rows")
    is_of_settings = sheet.kind == "lines" and not (
        request.says(OF_LINES) or paths[0].endswith((".txt", ".log"))
    )
    selects = (
        reading.selects
        and not is_of_settings
        and (
            sheet.kind != "lines"
            or query.unique
            or request.says(OF_LINES)
            or request.quotes
            or query.figure
            or moves
        )
    )
    if not (selects or merges or converts or query.fields or query.order_by or query.figure) or (
        query.where and not selects
    ):
        return None
    if (
        not request.has_only_verbs("tell", "copy", "move", "add", "delete", "set")
        or not reading.is_whole
    ):
        return None
    if query.fields and not reading.selects and not request.says(COLUMN) and not request.says(ALL):
        return None  # "write Ann's phone number", where there is no Ann
    if query.where and not query.figure and not picked(query, sheet, request.workspace):
        return None
    want = _written(request, query, to)
    if moves and reading.selects:  # written first, so that nothing is ever in neither file
        rest = query.model_copy(update={"others": not query.others})
        calls = [
            querying("save", rest.model_copy(update={"paths": [p]}), to=p)
            for p in files_at(request.workspace, paths)
        ]
        return want.but(action="edit", targets=[to, *paths], calls=want.calls + calls)
    return want


def extracting(request: Request) -> Want | None:
    """Every email address or URL in some prose."""
    what, paths = request.asks(EXTRACTED), [*request.files, *request.patterns]
    if (
        not what
        or not paths
        or len(request.new_files) > 1
        or not request.has_only_verbs("tell", "copy")
    ):
        return None
    if any(path.endswith(CONVERTIBLE) for path in paths) or (
        request.changes and not request.new_files
    ):
        return None
    unit: Unit = "urls" if "url" in what[0].lower() else "emails"
    reading = _read(request, paths, removes=False, unit=unit)
    reading.orders.take(EXTRACTED)
    reading.orders.take("pull")
    query = reading.query
    query.unique = "@text"
    if not reading.is_whole or not reading.sheet.records:
        return None
    return (
        _written(request, query, request.new_files[0])
        if request.new_files
        else request.want("look", [], [querying("pick", query)])
    )


def _without(request: Request, paths: list[str], target: str) -> list[str]:
    return (
        [p for p in files_at(request.workspace, paths) if p != target]
        if target in files_at(request.workspace, paths)
        else paths
    )


def _written(request: Request, query: Query, to: str) -> Want:
    exists = to in request.files
    overwrites = re.search(r"(?i)overwrit|上書", request.text)
    call = querying("save", query, to=to, **({"append": True} if exists and not overwrites else {}))
    return request.want("add" if exists else "create", [to], [call])


def _read(request: Request, paths: list[str], removes: bool, unit: Unit = "items") -> Reading:
    reading = Reading(request, load(request.workspace, paths, unit), Query(paths=paths, unit=unit))
    repeats = reading.read_repeats()
    reading.orders.take(r"(?<=\ue000 )first\b")
    reading.orders.take("after it")
    reading.read_conditions(
        any_word=not repeats and not request.asks(SORTS) and not request.says(JOINS)
    )
    reading.read_figure()
    reading.read_sorting()
    reading.read_extreme(reading.orders)
    reading.read_exceptions(removes and not repeats)
    return reading
