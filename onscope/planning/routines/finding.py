"""Which file is it? For one word that the user remembers, of its name or of its text."""

import re

from onscope.planning.routines.leftovers import NEUTRAL
from onscope.planning.routines.request import Request, querying, wording
from onscope.scope.vocabulary import FRAME, TEXT_FRAME, any_of
from onscope.state import Want
from onscope.tools.records.query import Query, Test, picked
from onscope.tools.records.sheet import load
from onscope.words import IDENTIFIER, words

ASKS_FOR_FILES = any_of(
    r"which (?:of )?(?:\w+ )?(?:files?|notes?|doc\w*|folder)|(?:name of|list just|just) th\w+ files?"
    r"|where (?:did i|is it|is my)|file names?",
    "どの(?:ファイル|フォルダ)|ファイル(?:はどれ|の?名)",
)
OF_CODE = any_of(
    r"defin\w+|declar\w+|function|class|import\w*|unused|uses?|not|\w+n't (?!find)",
    "定義|関数|ない|未",
)
INTRODUCES = r"(?:about|mention\w*|contain\w*|my|had|called)(?: (?:the|an?|my))? [\"']?"
WORD = r"([A-Za-z][\w-]{2,})"


def finding(request: Request) -> Want | None:
    is_a_question = request.says(ASKS_FOR_FILES) and request.has_only_verbs("tell")
    if request.changes or request.files or request.new_files or not is_a_question:
        return None
    text = wording(request.orders + request.remarks)
    if OF_CODE.search(text) or IDENTIFIER.search(text) or re.search(r"\d", text):
        return None
    found = request.quotes or [
        word
        for pattern in (INTRODUCES + WORD, rf"{WORD} ?(?:さん|について|が付|が出|を含)")
        for word in re.findall(pattern, text, re.ASCII)
        if words(word)
        and not any(known.fullmatch(word) for known in (FRAME, TEXT_FRAME, NEUTRAL))
        and f"{word}/" not in request.patterns
        and word not in request.names.folders
    ]
    goes_on = len(found) == 1 and re.search(rf"{re.escape(found[0])} (?:and|or|[A-Z])", text)
    if len(set(found)) != 1 or goes_on:
        return None
    paths = request.patterns or ["./"]
    sheet = load(request.workspace, paths, "files")
    is_by_name = re.search(r"(?i)in (?:the|its) name|called|\bsave|名前に", request.text)
    for field in ("@name", "@text") if is_by_name else ("@text", "@name"):
        test = Test(field=field, values=found[:1])
        query = Query(paths=paths, unit="files", where=[test], fields=["@path"])
        if picked(query, sheet, request.workspace):
            return request.want("look", [], [querying("pick", query)])
    return None
