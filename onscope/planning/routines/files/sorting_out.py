"""The files of one folder shared out among several: by their extension, or by what they say."""

import re
from pathlib import PurePosixPath

from onscope.planning.routines import jobs
from onscope.planning.routines.phrases import COPIES, REMOVES, either
from onscope.planning.routines.request import Request
from onscope.scope.vocabulary import any_of
from onscope.state import Want

INSIDE = either("sub-?folder|inside", "サブフォルダ|の中に")
BY_WHAT_IT_SAYS = any_of(
    "belongs?|fits?|says?|contents?|whichever|right|appropriate|according(?:ly| to)"
    "|based on|depending|by",
    "内容|中身|応じ|ごと|別に",
)


def by_extension(request: Request) -> Want | None:
    """As in "in downloads, .csv goes to sheets, and .md and .txt to docs"."""
    if not request.changes or request.asks(REMOVES) or request.asks(COPIES):
        return None
    source = next((p for p in request.links if p.endswith("/") and request.names.has(p)), "")
    files = sorted(file for file in request.names.files if file.rpartition("/")[0] + "/" == source)
    kinds = {file: kind for file in files if (kind := PurePosixPath(file).suffix[1:])}
    if not kinds or len(rules := _rules(request.text, set(kinds.values()))) < 2:
        return None
    places: dict[str, str] = {}
    for rule in rules:
        base = source if request.has(INSIDE) and not rule["to"].startswith(source) else ""
        places |= dict.fromkeys(_extensions(rule["kinds"]), base + rule["to"].rstrip("/"))
    calls = [jobs.transfer("move", f, f"{places[k]}/") for f, k in kinds.items() if places.get(k)]
    return request.want("move", [source], calls) if calls else None


def _extensions(said: str) -> list[str]:
    """ "PDFs" is pdf."""
    found = re.findall(r"\w+", said)
    return found + [word.lower().removesuffix("s") for word in found]


def _rules(text: str, extensions: set[str]) -> list[re.Match[str]]:
    """Each is like ".md and .txt go to docs", or each is like "docs (.md, .txt)"."""
    kind = "|".join(map(re.escape, sorted(extensions)))
    kinds = rf"(?P<kinds>(?:\*?\.?\b(?i:{kind})s?\b(?: files)?(?:,? and |, ?| or |/| ?と ?)?)+)"
    forms = (
        rf"{kinds} ?(?:go(?:es)? )?(?:into|to|in|->|→|は) ?(?P<to>[\w/-]+)",
        rf"(?P<to>[\w/-]+) \({kinds}\)",
    )
    return max((list(re.finditer(form, text, re.ASCII)) for form in forms), key=len)


def by_meaning(request: Request) -> Want | None:
    """Each file to one of several named folders. The model reads it and chooses: no calls yet."""
    if len(request.folders) < 3 or request.files or request.new_files or not request.changes:
        return None
    source, *places = request.folders
    is_meant = request.says(BY_WHAT_IT_SAYS) and request.has_only_verbs("move")
    if not is_meant or not request.names.has(source):
        return None
    want = Want(action="move", clause=request.text, repeat="each", targets=[source])
    return want.but(destinations=places)
