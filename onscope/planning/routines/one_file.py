"""A whole file copied, renamed or emptied, however loosely that is put."""

import re
from pathlib import PurePosixPath

from onscope.planning.routines.leftovers import is_left_over
from onscope.planning.routines.naming import BESIDE
from onscope.planning.routines.request import COPIES, Request, wording
from onscope.scope.mentions import PATH
from onscope.scope.vocabulary import PART_OF_FILE, any_of
from onscope.state import Action, Call, Want

MISNAMED = any_of(
    r"wrong name|misnamed|typo in (?:the|its) name|name (?:is|was) wrong", "名前を間違|名前が違"
)
EMPTIES = re.compile(
    rf"(?i)\b(?:empty|truncate|blank)(?: out)? (?:{PATH}|it\b|the (?:file|log))|空に[しす]"
    r"|\b(?:clear|wipe|erase)(?: out)? (?:everything|all of it|(?:the|its) contents?)(?! but| except)"
)


def one_file(request: Request) -> Want | None:
    if len(request.files) != 1 or request.patterns or len(request.new_files) > 1:
        return None
    path = request.files[0]
    if not request.new_files:
        empties = request.asks(EMPTIES) and request.has_only_verbs("delete", "set")
        is_in_part = re.search(
            r"(?i)\b(?:but|except|keep)\w* (?:the|its) (?!file)|以外", request.text
        )
        if not empties or is_in_part or request.says(PART_OF_FILE):
            return None
        return request.want(
            "rewrite", [path], [Call(tool="rewrite", args={"path": path, "content": ""})]
        )
    to, rest = request.new_files[0], BESIDE.sub(" ", wording(request.orders))
    is_a_copy = request.asks(COPIES) and request.changes and request.has_only_verbs("copy")
    is_a_copy = is_a_copy and not request.asks(PART_OF_FILE)
    is_a_copy = is_a_copy and not is_left_over(
        re.sub(r"(?i)\bfirst\b|\bduplicate|.*前に|取", " ", rest), [path, to], 0, noun=False
    )
    is_misnamed = request.says(MISNAMED) and request.has_only_verbs("should", "fix", "rename")
    if not (is_a_copy or (is_misnamed and request.changes)):
        return None
    is_beside = (
        "/" not in to
        and f"./{to}" not in request.text
        and (is_misnamed or BESIDE.search(request.text))
    )
    action: Action = "copy" if is_a_copy else "move"
    to = str(PurePosixPath(path).parent / to) if is_beside else to
    return request.want(action, [path], [Call(tool=action, args={"path": path, "to": to})])
