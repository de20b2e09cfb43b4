"""The files that fit some tests, or that a list names: trashed, moved, copied or renamed."""

from onscope.planning.routines import jobs
from onscope.planning.routines.files.naming import naming_rule
from onscope.planning.routines.files.respelling import with_its_example_read
from onscope.planning.routines.phrases import COPIES, MOVES, REMOVES, RENAMES
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.selection import read_files
from onscope.planning.routines.request import Request
from onscope.scope.limits import spared_by
from onscope.scope.vocabulary import FILE_NOUN, PART_OF_FILE, any_of
from onscope.state import Action, Call, Want
from onscope.tools.records.sheet import Record
from onscope.tools.workspace import matches_any

VERBS = ("delete", "discard", "move", "copy", "rename", "set", "replace", "add", "should", "if")
ONE_OF_THEM = any_of(r"whichever|the (?:\w+er|other)", "ほう|方を")


def refiling(request: Request) -> Want | None:
    verbs = (*VERBS, "tell") if request.shapes else VERBS  # "name them <date>.txt"
    if not request.changes or not request.has_only_verbs(*verbs):
        return None
    request = with_its_example_read(request)
    to = _destination(request)
    if len(request.files) > 1 and request.asks(ONE_OF_THEM):
        return _refiled(request, request.files, to)
    if to and (request.says(COPIES) or request.asks(MOVES)) and request.listed:
        return _those_listed(request, to)
    cuts_text = request.asks(REMOVES) and request.asks(PART_OF_FILE) and not request.says(FILE_NOUN)
    if request.files or cuts_text:
        return None
    if paths := [path for path in request.patterns if path != to and request.names.has(path)]:
        return _refiled(request, paths, to)
    return _refiled(request, [to], "") if request.names.has(to) else None


def _destination(request: Request) -> str:
    for folder in request.folders:
        if request.links.get(folder) == "to" or not request.names.has(folder):
            return folder
    return request.folders[-1] if request.folders and len(request.patterns) > 1 else ""


def _refiled(request: Request, paths: list[str], to: str) -> Want | None:
    renames = request.says(RENAMES)
    removes = bool(request.asks(REMOVES)) and not renames and not to
    are_two_jobs = sum(bool(request.asks(verb)) for verb in (REMOVES, MOVES, COPIES)) > 1
    if are_two_jobs and not (removes or renames):
        return None
    reading = read_files(request, paths, removes, ignoring=request.quotes if renames else [])
    job: jobs.Transfer = "copy" if request.asks(COPIES) else "move"
    calls = _trashed(reading) if removes else _transferred(reading, job, to)
    if not calls or reading.query.figure or not reading.is_whole:
        return None
    if reading.selects:  # so that the user sees which were meant
        calls.insert(0, jobs.pick(reading.query.model_copy(update={"fields": ["@path"]})))
    action: Action = "trash" if removes else job
    return request.want(action, paths, calls)


def _trashed(reading: Reading) -> list[Call]:
    is_meant = reading.selects and reading.request.has_only_verbs("delete", "discard", "move")
    paths = [record.path for record in _not_spared(reading)]
    return [jobs.trash(paths)] if is_meant and paths else []


def _transferred(reading: Reading, job: jobs.Transfer, to: str) -> list[Call]:
    if rule := naming_rule(reading, job, to):
        pairs = [(record.path, rule(record)) for record in _not_spared(reading)]
    elif to and _all_go_to_one_folder(reading):
        pairs = [
            (record.path, to) for record in _not_spared(reading) if not record.path.startswith(to)
        ]
    else:
        return []
    return [jobs.transfer(job, old, new) for old, new in pairs if new and new != old]


def _not_spared(reading: Reading) -> list[Record]:
    spared = spared_by(reading.request.limits)
    return [record for record in reading.picked() if not matches_any(record.path, spared)]


def _all_go_to_one_folder(reading: Reading) -> bool:
    request = reading.request
    is_the_whole_folder = not reading.selects and "*" not in reading.query.paths[0]
    if is_the_whole_folder or len(request.folders) > 2:
        return False
    has_its_verb = bool(request.asks(MOVES) or request.asks(COPIES))
    return has_its_verb or (reading.selects and request.has_only_verbs())


def _those_listed(request: Request, to: str) -> Want:
    """A file's text picks them, and not the user's words, so a move is put to the user first."""
    job: jobs.Transfer = "copy" if request.says(COPIES) else "move"
    calls = [jobs.read(request.files[0]), *(jobs.transfer(job, p, to) for p in request.listed)]
    return request.want(job, request.listed, calls).but(guessed=job == "move")
