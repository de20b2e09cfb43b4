"""A file filtered, sorted or rid of repeats, columns or sections, and saved over itself."""

from onscope.planning.routines import jobs
from onscope.planning.routines.phrases import COLUMN, OF_LINES, REMOVES, SECTION, SORTS, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.selection import read_records
from onscope.planning.routines.request import Request
from onscope.scope.actions import direct_object
from onscope.scope.clause import Clause
from onscope.scope.vocabulary import FILE_NOUN, any_of
from onscope.state import Call, Want
from onscope.tools.records.query import Query
from onscope.tools.records.sheet import files_at

KEEPS_ONLY = any_of(
    r"keep (?:only|just)|only keep|(?:hold|contain|have|leav)\w* (?:only|just)|down to"
    "|filter(?! out)|(?:everything|all) (?:but|except)",
    "だけ(?:を?残|に[しす])|のみ(?:を?残|に[しす])|絞",
)
THAT_LINE = either(r"\bthat (?:line|row|item|entry)\b", "その行(?!を(?:全|すべて))")
ONLY_THE_HEADER = either(
    "(?:but|except|only|just) (?:for )?(?:the|its) header|all (?:the )?(?:data )?rows",
    "ヘッダー?行?(?:だけ|のみ|以外)",
)


def in_place(request: Request) -> Want | None:
    paths, verbs = request.sources, ["delete", "discard"]
    if not request.changes or request.new_files or len(paths) != 1:
        return None
    if not (request.files or request.asks(OF_LINES) or request.asks(COLUMN)):
        return None  # in a folder, it is the files that are meant
    if any(map(_removes_a_file, request.orders)):
        return None  # one that this file names
    if request.has(KEEPS_ONLY) or request.asks(SORTS):
        verbs += ["set", "should"]
    if "まとめ" in request.text:  # it is both "sum up" and "merge"
        verbs.append("tell")
    query = what_stays(request, paths) if request.has_only_verbs(*verbs) else None
    return request.want("edit", paths, saved_in_place(request, query)) if query else None


def _removes_a_file(clause: Clause) -> bool:
    what = direct_object(clause)
    is_a_file = FILE_NOUN.search(what) and not OF_LINES.search(what)
    return clause.kind in ("delete", "discard") and bool(is_a_file)


def saved_in_place(request: Request, query: Query) -> list[Call]:
    files = files_at(request.workspace, query.paths)
    return [jobs.save(query.model_copy(update={"paths": [file]}), file) for file in files]


def what_stays(request: Request, paths: list[str]) -> Query | None:
    removes, keeps = bool(request.asks(REMOVES)), request.has(KEEPS_ONLY)
    is_of_sections = removes and request.says(SECTION) and not request.asks(OF_LINES)
    drops = removes or any(KEEPS_ONLY.search(clause.mask) for clause in request.limits)
    reading = read_records(request, paths, drops, "sections" if is_of_sections else "items")
    query, kind = reading.query, reading.sheet.kind
    if not reading.is_whole:
        return None
    if not reading.selects and kind == "rows" and request.has(ONLY_THE_HEADER):
        return query.model_copy(update={"others": True})
    if query.figure:
        return None
    if request.says(COLUMN) and kind != "lines" and not (reading.selects or query.order_by):
        named = reading.named_fields() or reading.fields_named_aside()
        query.fields = [name for name in reading.sheet.columns if (name in named) == keeps]
        return query if named and query.fields and (removes or keeps) else None
    if not (query.where or query.first):
        return query if query.unique or (query.order_by and not removes) else None
    return _filtered(reading, removes) if removes or keeps else None


def _filtered(reading: Reading, removes: bool) -> Query | None:
    query = reading.query
    if query.unique or (query.order_by and not query.first):  # "drop the blank lines and sort"
        if removes and len(query.where) != 1:
            return None
        if removes:
            query.where[0].negated = not query.where[0].negated
        return query
    if _is_of_settings(reading) or (reading.request.has(THAT_LINE) and len(reading.picked()) > 1):
        return None
    query.others = removes and not query.others
    return query if len(reading.picked()) < len(reading.sheet.records) else None


def _is_of_settings(reading: Reading) -> bool:
    """A setting is removed by its key, which is a job for the editing tools."""
    path = reading.query.paths[0]
    if reading.sheet.kind != "lines" or path.endswith((".txt", ".log", ".md")):
        return False
    are_items = all(record.text.lstrip().startswith("- ") for record in reading.picked())
    return path.endswith(".json") or not (are_items or reading.request.says(OF_LINES))
