"""Tests on a record's text or a file's name: "starts with #", a quotation, a telling word."""

import re

from onscope.planning.routines.phrases import captured, either
from onscope.planning.routines.reading.passage import Passage
from onscope.scope.mentions import QUOTED
from onscope.scope.vocabulary import FRAME, TEXT_FRAME
from onscope.tools.records.query import Operator
from onscope.words import GLOSSARY, contains, words

TOKEN = rf"(?:{QUOTED.pattern}|(?P<bare>[A-Za-z0-9#@_][\w.:/@+-]*\w|[#;]))"
THE_WORD = "(?: (?:the|an?))?(?: (?:word|text|phrase|string|tag))?"
# Before the token in English, and after it in Japanese.
PHRASES: dict[Operator, tuple[str, str]] = {
    "starts": (r"(?:start|begin)\w* with", "で始ま|から始ま"),
    "ends": (r"end\w* (?:with|in)", "で終わ"),
    "has": (
        r"contain\w*|mention\w*|say(?:s|ing)?|includes?|matching|tagged|marked",
        "[をが]含|と(?:いう|書)|が[入書]",
    ),
}
OF_THE_NAME = either(
    r"names? (?:\w+ )?(?:start|begin|end|contain|includ|ha[sv])",
    "in (?:the|its|their) (?:file ?)?name|名前?[がに]",
)
WORD = re.compile(r"[A-Za-z0-9#@][\w.@:/-]*\w", re.ASCII)
COMMON = re.compile("(?:entr(?:y|ie)|note|row|record|level|many|count|list|number|keep|real|log)s?")
AND_OR = re.compile(r"\b(?:or|and)\b|[とやか]")


def read_phrases(part: Passage) -> None:
    is_of_files = part.sheet.kind == "files"
    field = "@name" if is_of_files and OF_THE_NAME.search(part.rest) else "@text"
    for op, (before, after) in PHRASES.items():
        for form in (rf"\b(?:{before}){THE_WORD} {TOKEN}", rf"{TOKEN} ?(?:{after})"):
            match = re.search(form, part.rest, re.IGNORECASE | re.ASCII | re.DOTALL)
            if match and not _is_filler(match["bare"] or ""):
                by_name = is_of_files and op != "has" and match["bare"]
                names = (record.get("@name").lower() for record in part.sheet.records)
                if not by_name or any(captured(match).lower() in name for name in names):
                    part.add("@name" if by_name else field, op, [captured(match)], match)
    while (match := QUOTED.search(part.rest)) and _is_telling(part, text := captured(match)):
        is_whole = any(record.get("@text") == text for record in part.sheet.records)
        part.add(field, "is" if is_whole else "has", [text], match)
        if not text.strip():
            break


def _is_filler(word: str) -> bool:
    return len(word) > 1 and not words(word)


def read_telling_words(part: Passage, any_case: bool) -> None:
    """Words that some records have and others lack: the DEBUG of "the DEBUG lines"."""
    found = [match for match in WORD.finditer(part.rest) if _may_tell(part, match[0])]
    chosen = marked = list(filter(_stands_out, found))
    if any_case and not marked:
        field_names = {name.lower() for name in part.fields.values}
        chosen = [match for match in found if match[0].lower() not in field_names]
    if any_case and not chosen:
        _read_translated(part)
    spelled = [match[0] for match in chosen]
    if _are_alternatives(part, chosen):
        part.add("@text", "has", spelled, chosen[0])
        part.take_all(re.compile("|".join(map(re.escape, spelled))))
        return
    stems = {r.get("@stem") for r in part.sheet.records if part.sheet.kind == "files"}
    for match in chosen:
        if match[0] in stems:  # "the billing config" is billing.conf, whichever others speak of it
            part.add("@stem", "is", [match[0]], match)
            continue
        word = match[0] if _is_telling(part, match[0]) else match[0].removesuffix("s")
        part.add("@text", "has", [word], match)


def _read_translated(part: Passage) -> None:
    """A log is in English, whatever the user writes."""
    for japanese, english in GLOSSARY.items():
        if (match := re.search(japanese, part.rest)) and _is_telling(part, english):
            part.add("@text", "has", [english], match)


def _stands_out(word: re.Match[str]) -> bool:
    opens_the_sentence = word.start() == 0 and word[0].istitle()
    return not word[0].islower() and not opens_the_sentence


def _are_alternatives(part: Passage, found: list[re.Match[str]]) -> bool:
    """As in "the INFO and DEBUG lines", where no line has both."""
    if len(found) < 2 or not AND_OR.search(part.rest[found[0].end() : found[1].start()]):
        return False
    return not any(all(m[0].lower() in r.text.lower() for m in found) for r in part.sheet.records)


def _may_tell(part: Passage, word: str) -> bool:
    if not words(word) or any(p.fullmatch(word.lower()) for p in (FRAME, TEXT_FRAME, COMMON)):
        return False
    return _is_telling(part, word) or (word.islower() and _is_telling(part, word.removesuffix("s")))


def _is_telling(part: Passage, text: str) -> bool:
    lowered, texts = text.lower(), [record.text.lower() for record in part.sheet.records]
    having = sum(lowered in each and contains(each, lowered) for each in texts)
    return 0 < having < len(texts) or having == len(texts) == 1
