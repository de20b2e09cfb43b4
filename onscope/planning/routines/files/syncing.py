"""One folder brought up to date with another."""

import filecmp

from onscope.planning.routines import jobs
from onscope.planning.routines.phrases import COPIES, either
from onscope.planning.routines.request import Request
from onscope.scope.vocabulary import any_of
from onscope.state import Want
from onscope.tools.records.sheet import files_at

SYNCS = any_of("sync|mirror|up to date", "同期|反映")
REPLACES = any_of(r"overwrit\w+|replace", "上書")
REPLACES_NOTHING = either("(?:not|n['’]t|never|without) (?:overwrit|replac)", "上書き(?:しな|せず)")
SPARE = either("backup|mirror")
FILLER = either(r"\b(?:in|folder) ")


def syncing(request: Request, folders: list[str], only_missing: bool) -> Want | None:
    """Copies what the target lacks. A file that is replaced goes to the trash first."""
    replaces = request.has(REPLACES) and not request.has(REPLACES_NOTHING)
    if not (replaces or only_missing) or not (request.says(COPIES) or request.has(SYNCS)):
        return None
    if not (direction := _source_and_target(request, folders)):
        return None
    (source, target), file = direction, request.workspace.file
    stale, copies = [], []
    for ours in files_at(request.workspace, [source]):
        theirs = target + ours.removeprefix(source)
        if theirs in request.names.files:
            if not replaces or filecmp.cmp(file(ours), file(theirs), shallow=False):
                continue
            stale.append(theirs)
        copies.append(jobs.transfer("copy", ours, theirs))
    calls = [jobs.trash(stale), *copies] if stale else copies
    return request.want("copy", [source], calls) if calls else None


def _source_and_target(request: Request, folders: list[str]) -> list[str]:
    """Nothing if neither "to", "from" nor a word such as "backup" says which way."""
    links = [request.links.get(folder) for folder in folders]
    are_spare = [_is_a_spare(folder, request.text) for folder in folders]
    if "to" not in links and "from" not in links and not any(are_spare):
        return []
    is_first_the_target = links[0] == "to" != links[1] or links == ["object", "from"]
    return folders[::-1] if is_first_the_target or are_spare == [True, False] else folders


def _is_a_spare(folder: str, text: str) -> bool:
    """By its name, or by the word before it."""
    before = FILLER.sub("", text).partition(folder.rstrip("/"))[0]
    return bool(SPARE.search(before[-8:] + folder))
