"""One file into many: a file for each section, or for each value of a column."""

import re

from onscope.planning.routines.fields import Fields, as_a_name
from onscope.planning.routines.request import SLOT, Request, querying
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.records.query import Query, Test
from onscope.tools.records.sheet import Unit, load

SPLITS = any_of("split|break|separate|(?:its|their) own file|each|every|per", "分[け割]|ごと|別")


def splitting(request: Request) -> Want | None:
    if len(request.files) != 1 or request.new_files or not request.changes:
        return None
    if not request.says(SPLITS) or not request.has_only_verbs("copy", "move"):
        return None
    path = request.files[0]
    unit: Unit = "sections" if path.endswith(".md") else "items"
    fields = Fields(load(request.workspace, [path], unit))
    shape = next((fields.as_shape(each) for each in request.shapes), "")
    slots = SLOT.findall(shape)
    named = ["heading"] if unit == "sections" else list(fields.named_in(" ".join(slots)))
    if len(slots) != 1 or len(named) != 1 or named[0] not in fields.values:
        return None
    is_lower = re.search(r"(?i)lower[- ]?case|小文字", request.text)
    values = fields.values[named[0]]
    paths = [
        SLOT.sub(lambda _, name=as_a_name(value): name.lower() if is_lower else name, shape)
        for value in values
    ]
    if len(set(paths)) < len(paths) or set(paths) & request.names.files:
        return None
    tests = (Test(field=named[0], op="is", values=[value]) for value in values)
    calls = [
        querying("save", Query(paths=[path], unit=unit, where=[test]), to=to)
        for test, to in zip(tests, paths, strict=True)
    ]
    return request.want("create", paths, calls)
