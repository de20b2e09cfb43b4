"""A line added to each of the files that fit some tests."""

from onscope.planning.edits import AT_START
from onscope.planning.routines import jobs
from onscope.planning.routines.reading.selection import read_files
from onscope.planning.routines.request import Request
from onscope.scope.limits import spared_by
from onscope.state import Want
from onscope.tools.workspace import matches_any

PLACES = ("first line", "last line")  # they say where it goes, and pick no file


def stamping(request: Request) -> Want | None:
    paths = request.patterns
    if request.files or request.new_files or len(request.quotes) != 1 or not paths:
        return None
    if not (request.has_verb("add") and request.has_only_verbs("add")):
        return None
    reading, line = (
        read_files(request, paths, ignoring=[*request.quotes, *PLACES]),
        request.quotes[0],
    )
    is_by_a_field = all(test.field in reading.fields.values for test in reading.query.where)
    if not (reading.query.where and is_by_a_field and reading.is_whole) or reading.query.first:
        return None
    spared, at = spared_by(request.limits), "start" if request.asks(AT_START) else "end"
    files = [file for file in reading.picked() if not matches_any(file.path, spared)]
    calls = [jobs.add(file.path, line, at) for file in files if line not in file.text.splitlines()]
    shown = jobs.pick(reading.query.model_copy(update={"fields": ["@path"]}))
    return request.want("add", paths, [shown, *calls]) if files else None
