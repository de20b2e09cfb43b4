"""A whole file copied, renamed or emptied, however loosely that is put."""

from pathlib import PurePosixPath

from onscope.planning.routines import jobs
from onscope.planning.routines.clauses import wording
from onscope.planning.routines.phrases import COPIES, either
from onscope.planning.routines.reading.leftovers import is_left_over
from onscope.planning.routines.request import Request
from onscope.scope.mentions import PATH
from onscope.scope.vocabulary import PART_OF_FILE, any_of
from onscope.state import Want

MISNAMED = any_of(
    "wrong name|misnamed|typo in (?:the|its) name|name (?:is|was) wrong", "名前を間違|名前が違"
)
BESIDE = any_of(
    "next to|beside|alongside|same (?:folder|directory|place)", "同じ(?:フォルダ|場所)|隣"
)
OF_COPYING = either(r"\bfirst\b|\bduplicate", ".*前に|取")
EMPTIES = either(
    rf"\b(?:empty|truncate|blank)(?: out)? (?:{PATH}|it\b|the (?:file|log))|空に[しす]",
    r"\b(?:clear|wipe|erase)(?: out)? (?:everything|all of it|(?:the|its) contents?)"
    "(?! but| except)",
)
SPARES_A_PART = either(r"\b(?:but|except|keep)\w* (?:the|its) (?!file)", "以外")


def one_file(request: Request) -> Want | None:
    if len(request.files) != 1 or request.patterns or len(request.new_files) > 1:
        return None
    path = request.files[0]
    if not request.new_files:
        return (
            request.want("rewrite", [path], [jobs.write(path, "")]) if _empties(request) else None
        )
    is_a_copy = _copies(request)
    is_misnamed = request.says(MISNAMED) and request.has_only_verbs("should", "fix", "rename")
    if not request.changes or not (is_a_copy or is_misnamed):
        return None
    to = request.new_files[0]
    has_no_folder = "/" not in to and f"./{to}" not in request.text
    if has_no_folder and (is_misnamed or request.has(BESIDE)):
        to = str(PurePosixPath(path).parent / to)
    job: jobs.Transfer = "copy" if is_a_copy else "move"
    return request.want(job, [path], [jobs.transfer(job, path, to)])


def _empties(request: Request) -> bool:
    if request.has(SPARES_A_PART) or request.says(PART_OF_FILE):
        return False
    return bool(request.asks(EMPTIES)) and request.has_only_verbs("delete", "set")


def _copies(request: Request) -> bool:
    if not request.asks(COPIES) or request.asks(PART_OF_FILE) or not request.has_only_verbs("copy"):
        return False
    if request.links[request.files[0]] == "from":  # something in it is to be copied
        return False
    rest = OF_COPYING.sub(" ", BESIDE.sub(" ", wording(request.orders)))
    return not is_left_over(rest, list(request.links), criteria=0, noun=False)
