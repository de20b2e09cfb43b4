"""Wordings that would cut a thought in two, and the same said in whole clauses."""

import re

from onscope.scope.mentions import A_FILE, DICTATED, QUOTED

REWORDINGS = {
    r", (?:and )?nothing else, ": " ",
    r", ((?:except|excluding|other than|apart from) [^,]+), ((?:in)?to \S.*?)(?=[.?!]?$|[.?!] )": (
        r" \2, \1"
    ),
    r"に、(そうでなければ|でなければ|なければ)、?([^、。]+?)に([^。]+)。?": r"に\3。\1\2に\3。",
    # An addition to many files, told without a verb of adding.
    r"(?i)\b(wants?|needs?) (?:this|the following)(?: line| text| header)? ((?:at|to|in) [^\n]*):"
    r"\n+([^\n\"“`]+)(?:\n\n|\Z)": r'\1 "\3" \2. ',
    r"(?i)\b(?:start|begin) ((?:each|every|all) [^\n]{1,60}?) with (?:the line |the text )?"
    r"([\"`'].+[\"`'])": r"add \2 at the top of \1",
    # A copy or a new name, told in two sentences.
    r"(?i)\b(?:make|take|create) (?:me )?a (?:backup|copy)(?: of it)?(?: first)?[?.,]?"
    rf" (?:and )?(?:save|call|name) it (?:as )?({A_FILE})": r"back it up to \1",
    rf"(?i)\b(?:call|name) it ({A_FILE}) instead": r"rename it to \1",
    rf"(?<=[.?] )It (?:should|needs to) (?:be|have been) (?:called|named) ({A_FILE})\."
    r" (?i:(?:(?:can|could) you |please )+(?:fix|correct|change|rename) (?:that|it))": (
        r"Rename it to \1"
    ),
}


def reworded(text: str) -> str:
    for said, whole in REWORDINGS.items():
        text = _outside_quotes(said, whole, text)
    return text


def _outside_quotes(old: str, new: str, text: str) -> str:
    quoted = [range(*match.span()) for match in QUOTED.finditer(text)]
    quoted += [range(*told.span("text")) for told in DICTATED.finditer(text)]
    return re.sub(
        old, lambda m: m[0] if any(m.start() in q for q in quoted) else m.expand(new), text
    )
