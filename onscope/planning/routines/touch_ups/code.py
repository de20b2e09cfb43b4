"""Edits to source files: a line commented out or in, and Git's conflict markers settled."""

import re

from onscope.planning.routines.clauses import wording
from onscope.planning.routines.request import Request
from onscope.planning.routines.touch_ups.lines import Edits, indent_of, lines_meant, lines_of
from onscope.scope.vocabulary import any_of
from onscope.tools.records.sheet import Sheet
from onscope.words import NUMBER, contains

UNCOMMENTS = any_of(
    "uncomment|commented(?: out)?", "コメントアウトされ|コメントを[外解]|コメント解除"
)
COMMENTS = any_of(r"comment\b[^.]* out|(?:making it|into) a comment", "コメントアウトし")
COMMENT_MARK = re.compile(r"^(\s*)(?:#|//|;|--) ?")
WITH_SLASHES = (".js", ".jsx", ".ts", ".tsx", ".c", ".cpp", ".java", ".go", ".rs")
SIDE = r"(?:(?![<=>]{7}).*\n)*"
CONFLICT = re.compile(
    rf"(?m)^<{{7}} (?P<head>\S+)\n(?P<ours>{SIDE})={{7}}\n(?P<theirs>{SIDE})>{{7}} (?P<branch>\S+)"
)
OURS, THEIRS = any_of("ours|mine|my version"), any_of("theirs|incoming")
REJECTS = any_of("discard|drop|wrong|not", "捨て")


def comment(request: Request, sheet: Sheet) -> Edits:
    uncomments = request.says(UNCOMMENTS)
    is_its_job = (uncomments or request.asks(COMMENTS)) and request.has_only_verbs("set")
    if not is_its_job or NUMBER.search(wording(request.orders)):
        return []
    lines = filter(str.strip, lines_of(sheet))
    meant = lines_meant(request, [x for x in lines if bool(COMMENT_MARK.match(x)) == uncomments])
    if uncomments:
        return [(line, COMMENT_MARK.sub(r"\1", line)) for line in meant]
    if any(line.rstrip().endswith((":", "{", "(", "[")) for line in meant):
        return []  # it opens a block
    mark = "//" if request.files[0].endswith(WITH_SLASHES) else "#"
    return [(line, f"{indent_of(line)}{mark} {line.lstrip()}") for line in meant]


def settle_conflicts(request: Request, sheet: Sheet) -> Edits:
    """For the side that the request names, unless it may be naming the one to drop."""
    edits = []
    for conflict in CONFLICT.finditer(sheet.text_with(sheet.records)):
        ours = contains(request.text, conflict["head"]) or request.has(OURS)
        theirs = contains(request.text, conflict["branch"]) or request.has(THEIRS)
        if ours == theirs or request.has(REJECTS):
            return []
        edits.append((conflict[0], conflict["ours" if ours else "theirs"].removesuffix("\n")))
    return edits
