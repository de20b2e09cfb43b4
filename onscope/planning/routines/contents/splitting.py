"""Many new files: one for each section, each value of a column, or each file of a folder."""

from pathlib import PurePosixPath

from onscope.planning.routines import jobs
from onscope.planning.routines.phrases import SLOT, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.fields import Fields
from onscope.planning.routines.request import Request
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.entries import entries
from onscope.tools.records.query import Query, Test
from onscope.tools.records.rendering import each_as_json
from onscope.tools.records.sheet import Record, Unit, load

SPLITS = any_of("split|break|separate|(?:its|their) own file|each|every|per", "分[け割]|ごと|別")
TO_JSON = either(r"\b(?:to|into|as|an?|matching) \.?json\b", r"json ?(?:形式)?[にで]")
OF_CONVERTING = either(r"\b(?:json|ya?ml|version|next to|same|gives)\b", "変換|場所")


def splitting(request: Request) -> Want | None:
    if len(request.files) != 1 or request.new_files or not request.changes:
        return None
    if any(
        quote not in request.shapes and quote != "there"
        for quote in request.quotes
        if " " in quote.strip("# ")
    ):
        return None  # it says what the files are to hold
    if not (request.shapes and request.says(SPLITS) and request.has_only_verbs("copy", "move")):
        return None
    unit: Unit = "sections" if request.files[0].endswith(".md") else "items"
    fields = Fields(load(request.workspace, request.files, unit))
    shape = fields.as_shape(request.shapes[0])
    slots = list(SLOT.finditer(shape))
    if len(slots) != 1:
        return None
    named = ["heading"] if unit == "sections" else list(fields.named_in(slots[0][1]))
    if len(named) != 1 or not (values := fields.values.get(named[0])):
        return None
    if not all(record.get(named[0]) for record in fields.sheet.records):
        return None  # a row with no value would be in no file
    paths = [shape.replace(slots[0][0], request.as_a_name(value)) for value in values]
    tests = (Test(field=named[0], op="is", values=[value]) for value in values)
    queries = (Query(paths=request.files, unit=unit, where=[test]) for test in tests)
    calls = list(map(jobs.save, queries, paths))
    if shape.endswith(".json") and fields.is_unique(named[0]) and fields.sheet.kind != "sections":
        calls = [jobs.read(request.files[0]), *map(jobs.write, paths, each_as_json(fields.sheet))]
    return request.want("create", paths, calls) if request.are_free(paths) else None


def converting_each(request: Request) -> Want | None:
    """A JSON file beside each file of plain settings."""
    paths = [path for path in request.patterns if request.names.has(path)]
    if len(paths) != 1 or request.files or not (request.changes and request.has(TO_JSON)):
        return None
    if request.new_files or request.shapes or not request.has_only_verbs("tell"):
        return None
    reading = Reading(request, paths, "files")
    reading.orders.take_all(OF_CONVERTING)
    records = reading.sheet.records
    if not reading.is_whole or not all(map(_is_flat, records)):
        return None
    made = [str(PurePosixPath(record.path).with_suffix(".json")) for record in records]
    calls = [jobs.pick(reading.query.model_copy(update={"fields": ["@path"]}))]
    calls += map(jobs.write, made, each_as_json(reading.sheet))
    want = request.want("create", made, calls)
    return want if request.are_free(made) else None


def _is_flat(file: Record) -> bool:
    """Each line is one key with one plain value, so that none is lost."""
    lines = [line for line in file.text.splitlines() if line.strip() and line[0] != "#"]
    found = entries(file.text)
    keys = {e.key for e in found if e.key == e.name and (e.quote or e.value[:1] not in "[{|>&*")}
    return len(keys) == len(lines) > 0
