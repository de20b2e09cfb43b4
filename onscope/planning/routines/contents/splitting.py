"""One file into many: a file for each section, or for each value of a column."""

from onscope.planning.routines import jobs
from onscope.planning.routines.phrases import SLOT
from onscope.planning.routines.reading.fields import Fields
from onscope.planning.routines.request import Request
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.records.query import Query, Test
from onscope.tools.records.sheet import Unit, load

SPLITS = any_of("split|break|separate|(?:its|their) own file|each|every|per", "分[け割]|ごと|別")


def splitting(request: Request) -> Want | None:
    if len(request.files) != 1 or request.new_files or not request.changes:
        return None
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
    return request.want("create", paths, calls) if request.are_free(paths) else None
