"""What a clause spells out: the old text, the new value, the thing to set."""

import re
from dataclasses import dataclass

from onscope.scope.clauses import Clause
from onscope.scope.mentions import PATH, QUOTE

PLACE = rf"\s+(?:in|inside|within|across|throughout|under|of|for)\s+[^{PATH}]*?(?:{PATH}+|files?|project)"
TAIL = r"(?=\s+(?:in|inside|within|across|throughout|under|everywhere|for|instead|please|so|because)\b|,\s|[.!?]?\s*$)"
THING = r"(?:the (?:word|text|string|phrase|name|function|variable|class|method|key|typo|line) )?"
EVERY = r"(?:(?:every|each|all) (?:(?:occurrence|instance|mention|use)s? of )?)?"
ENGLISH = [
    rf"(?P<subject>.+?)(?:{PLACE})?\s+from (?P<old>[^{PATH}]+?) to (?P<new>.+?){TAIL}",
    rf"{EVERY}{THING}(?P<subject>.+?)(?:{PLACE})?\s+(?:to|with|->|→)\s(?P<new>.+?){TAIL}",
    rf"(?:.*\bso(?: that)? |sure |that )(?P<subject>.+?)(?:{PLACE})? (?:is|equals) (?P<new>.+?){TAIL}",
    r"(?P<subject>)(?:to )?(?P<new>(?<=be )\S+?|(?<=to )\S+?)\.?$",  # after "should be"
    rf"(?P<subject>[\w.-]+)\s?=\s?(?P<new>.+?){TAIL}",
]
BEFORE = rf"(?:.*(?:{PATH}+[^、をの]*?(?:の|で|にある|内の)|ファイル[^、をの]*?[ので]|、))?\s*"
JAPANESE = [
    rf"{BEFORE}(?P<subject>[^を]+)を、?(?P<old>[^{PATH}]+)から(?P<new>[^{PATH}]+?)[にへ]?$",
    rf"{BEFORE}(?P<subject>[^を]+)を、?(?:すべて|全て|全部)?(?P<new>.+?)[にへで]?(?:すべて|全て|一括)?$",
]
DESCRIBES = re.compile(r"(?:the|a|an|its|their|that|this|it|what\w*|every|each|all|our|my)\b", re.I)
UNQUOTED_TEXT = re.compile(
    rf"(?:\b(?:containing|that says|saying|contains)(?: (?:just|only|exactly))?(?: the (?:text|line|words?))?"
    rf"|\bthe (?:text|content|line|word)s?|(?<=[\w{PATH}]):):? (?P<new>[^{PATH}{QUOTE}]+?)"
    rf"(?=(?: (?:to|in|into|at) [\w ]*{PATH}+)?\.?$)"
)


@dataclass(frozen=True)
class Spelled:
    subject: str = ""
    old: str = ""
    new: str = ""
    spans: tuple[tuple[int, int], ...] = ()  # of `old` and `new` in the clause


def substitution(clause: Clause, japanese: bool) -> Spelled:
    """The parts of "change X to Y", "replace X with Y" and "X from A to B"."""
    start, end = (0, clause.verb[0]) if japanese else (clause.verb[1], len(clause.mask))
    for pattern in JAPANESE if japanese else ENGLISH:
        if match := re.compile(r"\s*" + pattern).match(clause.mask, start, end):
            return _parts(clause, match)
    return Spelled()


def unquoted_text(clause: Clause) -> Spelled:
    """The text in "a file containing hello world"."""
    match = UNQUOTED_TEXT.search(clause.mask)
    if (
        not match
        or DESCRIBES.match(match["new"])
        or re.match(r"(?:from|of|in|to|you)\b", match["new"])
    ):
        return Spelled()
    return Spelled(new=clause.text[slice(*match.span("new"))], spans=(match.span("new"),))


def _parts(clause: Clause, match: re.Match[str]) -> Spelled:
    subject = _text(clause, match, "subject") or clause.text[: clause.verb[0]].strip()
    new = _literal(clause, match, "new")
    spans = [match.span("new")] if new else []
    if "old" in match.re.groupindex:
        return Spelled(subject, _literal(clause, match, "old"), new, (*spans, match.span("old")))
    if assignment := re.fullmatch(r"([\w.-]+)\s*[=:]\s*.+", subject):  # "debug = true" to "false"
        if not new.startswith(assignment[1]):
            return Spelled(assignment[1], "", new, tuple(spans))
        return Spelled("", subject, new, tuple(spans))
    is_text = QUOTE in match["subject"] or not DESCRIBES.match(subject)
    if clause.kind in ("replace", "rename", "fix") and is_text:
        return Spelled("", subject, new, (*spans, match.span("subject")))
    # "Change colour to color" may be a setting or a word. The file will tell.
    may_be_text = (
        is_text
        and PATH not in match["subject"]
        and clause.verb_text.startswith(("change", "変", "書"))
    )
    return Spelled(subject, subject if may_be_text else "", new, tuple(spans))


def _text(clause: Clause, match: re.Match[str], part: str) -> str:
    start, end = match.span(part)
    quoted = [m.text for m in clause.mentions if start <= m.start < end and not m.paths]
    return quoted[0] if len(quoted) == 1 else clause.text[start:end].strip()


def _literal(clause: Clause, match: re.Match[str], part: str) -> str:
    """Empty when the words describe a value ("the one in a.ini") and do not give it."""
    text, mask = _text(clause, match, part), match[part].strip()
    if QUOTE in mask:
        return text
    if amount := re.fullmatch(r"(-?[\d.]+)(?: [a-z]+|[秒分回個件円])", mask):
        return amount[1]
    is_name = text[:1].isupper() or "=" in text or clause.kind == "replace"
    if (
        DESCRIBES.match(mask)
        or re.search("[ぁ-ん]|有効|無効|倍", mask)
        or (" " in mask and not is_name)
    ):
        return ""
    return text if clause.mentions or not text.isascii() else mask or text
