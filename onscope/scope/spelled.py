"""What a clause spells out: the old text, the new value, the thing to set."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from onscope.scope.actions import is_mention_of_a_file
from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH, QUOTE
from onscope.scope.vocabulary import EACH
from onscope.state import Action
from onscope.tools.workspace import is_pattern

PLACE = rf"(?:\s+(?:in|inside|within|across|throughout|under|for)\s+[^{PATH}]*?(?:{PATH}+|files?))?"
TAIL = (
    r"(?=\s+(?:in|inside|within|across|throughout|under|everywhere|for|instead|please|so|because"
    r"|now|as|on (?:every|each|all))\b|,\s|[.!?]?\s*$)"
)
THING = r"(?:the (?:\w+ )?(?:word|text|string|phrase|name|function|variable|class|key|typo|line) )?"
EVERY = r"(?:(?:every|each|all) (?:(?:occurrence|instance|mention|use)s? of )?)?"
NEW = rf"(?P<new>.+?){TAIL}"
ENGLISH = [
    rf"(?P<subject>.+?){PLACE}\s+from (?P<old>[^{PATH}]+?) to {NEW}",
    rf"(?P<subject>.+?) (?P<new>\S+) (?:rather than|instead of) (?P<old>\S+?){TAIL}",
    rf"{EVERY}{THING}(?P<subject>.+?){PLACE}(?<!according)\s+(?:equal to|to|with|->|→)\s{NEW}",
    rf"(?P<subject>\S+){PLACE} (?:for|at) (?P<new>(?=\S*[\d._{QUOTE}]\S)\S+?){TAIL}",
    rf"(?:.*\bso(?: that)? |sure |that )(?P<subject>.+?){PLACE} (?:is|equals) {NEW}",
    rf"(?:the )?(?P<subject>\w+) (?:say|read) {NEW}",
    rf"(?P<subject>[\w.-]+)\s?=\s?{NEW}",
]
AFTER_SHOULD_BE = [r"(?P<subject>)(?:to )?(?P<new>\S+?)(?: now)?[.!?]*$"]
IN_A_FILE = (
    rf"{PATH}+[^、をの]*?(?:の|で|にある|内の)|(?:ファイル|モジュール)[^、をの]*?[ので]|ものは"
)
BEFORE = rf"(?:.*(?:{IN_A_FILE}|、))?\s*"
JAPANESE = [
    rf"{BEFORE}(?P<subject>[^を]+)を、?(?P<old>[^{PATH}]+)から(?P<new>[^{PATH}]+?)[にへ]?$",
    rf"{BEFORE}(?P<subject>[^を]+)を、?(?:すべて|全て|全部)?(?P<new>.+?)[にへで]?(?:すべて|全て"
    rf"|一括)?$",
]
SLOT = re.compile(
    rf"in place of (?P<old>\S+)|(?P<japanese>{QUOTE}+)のところに|\b(?:a|has"
    rf"|says) (?P<tbd>[A-Z]{{3,}}) "
)
NAME = rf"(?:the )?(?P<%s>{QUOTE}+|[A-Z\d]\w*(?: [A-Z]\w*)*|\S+?)"
TOLD_CHANGE = re.compile(
    rf"\b(?:from|renames?(?: the \w+)?) {NAME % 'old'} to {NAME % 'new'}(?:[.,]?$|, )"
)
TOLD_FAULT = re.compile(
    rf"\b(?:says|reads|has) (?P<old>{QUOTE}+),? (?:instead of|rather than|but should \w+) "
    rf"(?P<new>{QUOTE}+)"
)
POINTS_BACK = re.compile(r"(?i)it|them(?: all)?|all of them|the (?:function|class|variable|name)")
ASIDE = re.compile(r"\b(?:too \w+ for|than|because of) \S+")  # "too low for max_jobs"
EXACT_NAME = re.compile(r"[\w.-]+@[\w.-]*\w|\b[A-Za-z]\w*_\w+|\b[a-z]+[A-Z]\w+", re.ASCII)
DESCRIBES = re.compile(
    r"(?:the|a|an|its|their|that|this|it|them|what\w*|every|each|all|our|my|one|two|three|no|nothing"
    r"|just|only|from|of|in|to|you|digits|underscores?|dashes|hyphens?)(?![\w./-])",
    re.IGNORECASE,
)
UNQUOTED = rf"(?P<new>[^{QUOTE}]+?)"
WHERE = rf"(?: (?:to|in|into|at) [\w {PATH}]*(?:{PATH}|files?))?"
ONLY = r"(?: (?:just|only|exactly))?"
TEXTS = [
    rf"\b(?:containing|that says|saying|contains?|must read){ONLY}(?: the (?:text|line|words?))?:? "
    rf"{UNQUOTED}{WHERE}\.?$",
    rf"\bthe (?:single )?(?:text|content|line|word|row)s?:? {UNQUOTED}{WHERE}\.?$",
    rf"(?:text|content|line|exactly|{PATH}): {UNQUOTED}\.?$",
]
ADDED = [
    r"\b(?:add|append|prepend|put|write|insert) (?P<new>(?:\S+ ){0,3}?\S+) (?:to|at|into|in|as the"
    r"|last|(?:on|as) (?:an?|its|the) (?:\w+ ){0,2}line)\b",
    r"\bextend .* with (?P<new>\S+?)\.?$",
    r"に ?(?P<new>[!-~]+) ?[をと](?:追加|追記)",
]

IN_ANOTHER_FORM = re.compile(r"\b(?:format|style|like the|as the others?)\b|形式|書式")
POINTS_AT_A_QUOTE = re.compile(
    rf"{ONLY} (?:that|this|it)(?: (?:line|text|note))? (?:as|to|in|into|at) "
)


@dataclass(frozen=True)
class Spelled:
    subject: str = ""
    old: str = ""
    new: str = ""
    spans: tuple[tuple[int, int], ...] = ()  # of `old` and `new` in the clause


def parts_of(clause: Clause, remarks: Sequence[Clause], action: Action) -> Spelled:
    quoted = [mention.text for mention in clause.mentions if not mention.paths]
    if action == "cut":
        first = next(iter(clause.mentions), None)
        is_a_mention = (
            first and first.paths and not clause.japanese and is_mention_of_a_file(clause)
        )
        if first and is_a_mention:
            return Spelled(old=first.text, spans=((first.start, first.end),))
        return Spelled(old=next(iter(quoted), ""))
    if action == "edit":
        parts = Spelled() if clause.kind in ("copy", "write") else _substitution(clause)
        slots = (_slot(each) for each in [clause, *remarks])
        if not parts.new and (slot := next(filter(None, slots), "")):
            return Spelled(old=slot)
        if not parts.new and (change := next(filter(None, map(_told_change, remarks)), None)):
            return change
        if parts.new and POINTS_BACK.fullmatch(parts.subject):
            parts = _with_the_thing_remarked(parts, clause, remarks)
        is_typo = clause.kind == "fix" and not parts.new
        typos = [m.text for each in [clause, *remarks] for m in each.mentions if not m.paths]
        return Spelled(old=typos[0]) if is_typo and len(typos) == 1 else parts
    if action in ("create", "rewrite", "add") and not quoted:
        if (
            re.match(rf"\s*(?:ap|pre)pend {PATH}+ to {PATH}", clause.mask, re.I)
            and "ignore" not in clause.text
        ):
            return Spelled()  # it is the file's text that is meant, not its name
        if re.search(r"\.csv\b", clause.text) and "," not in clause.text:
            return Spelled()  # a row that is described in words
        if IN_ANOTHER_FORM.search(clause.mask):
            return Spelled()
        is_new_file = action == "create" and re.match(rf" {PATH}+ (?!to {PATH})", clause.complement)
        if (own := _text_in(clause, TEXTS if is_new_file else [*TEXTS, *ADDED])).new:
            return own
        if (folder := _added_folder(clause)) and action == "add":
            return folder
        said = [m.text for each in remarks for m in each.mentions if not m.paths]
        if "ignore" in clause.text:  # what goes into .gitignore is a path
            said = said or [m.text for each in remarks for m in each.mentions]
        if len(said) == 1 and POINTS_AT_A_QUOTE.match(clause.complement):
            return Spelled(new=said[0])
        remarked = (_text_in(each, TEXTS) for each in remarks)
        return next((replace(found, spans=()) for found in remarked if found.new), Spelled())
    return Spelled()


def _added_folder(clause: Clause) -> Spelled | None:
    """A folder or a glob cannot be added to a file, so its name is the text."""
    for mention in clause.mentions if clause.japanese else ():
        if is_pattern(mention.text) and re.match(" ?を(?:追加|追記)", clause.mask[mention.end :]):
            return Spelled(new=mention.text, spans=((mention.start, mention.end),))
    return None


def _substitution(clause: Clause) -> Spelled:
    """The parts of "change X to Y", "replace X with Y" and "X from A to B"."""
    is_passive = clause.kind == "should" or clause.verb_text.endswith("ed")
    start, end = (0, clause.verb[0]) if clause.japanese else (clause.verb[1], len(clause.mask))
    for pattern in JAPANESE if clause.japanese else AFTER_SHOULD_BE if is_passive else ENGLISH:
        if match := re.compile(r"\s*" + pattern).match(clause.mask, start, end):
            return _parts(clause, match)
    return Spelled()


def _with_the_thing_remarked(parts: Spelled, clause: Clause, remarks: Sequence[Clause]) -> Spelled:
    """For "max_jobs is too low. Set it to 8", and "I dislike do_it. Rename it to run"."""
    said = ASIDE.sub("", " ".join(each.mask for each in remarks))
    names = set(EXACT_NAME.findall(said))
    if len(names) != 1:
        return parts
    name = names.pop()
    is_text = clause.kind in ("rename", "replace") or "@" in name
    return replace(parts, subject="", old=name) if is_text else replace(parts, subject=name)


def _told_change(remark: Clause) -> Spelled | None:
    """For "We moved from Oslo to Bergen. Correct that in each file."."""
    match = TOLD_CHANGE.search(remark.mask) or TOLD_FAULT.search(remark.mask)
    return match and Spelled("", _text(remark, match, "old"), _text(remark, match, "new"))


def _slot(clause: Clause) -> str:
    """A placeholder that a value is to take the place of."""
    match = SLOT.search(clause.mask)
    return _text(clause, match, str(match.lastgroup)) if match else ""


def _text_in(clause: Clause, patterns: list[str]) -> Spelled:
    """The text in "a file containing hello world"."""
    for pattern in patterns:
        match = re.search(pattern, clause.mask, re.IGNORECASE)
        if (
            match
            and not DESCRIBES.match(match["new"])
            and not re.search(r", |\blast$", match["new"])
        ):
            span = match.span("new")
            whole = (m.text for m in clause.mentions if (m.start, m.end) == span)
            return Spelled(new=next(whole, clause.text[slice(*span)]), spans=(span,))
    return Spelled()


def _parts(clause: Clause, match: re.Match[str]) -> Spelled:
    subject = _text(clause, match, "subject") or clause.mask[: clause.verb[0]].replace(PATH, "")
    new = _literal(clause, match, "new")
    spans = (match.span("new"),) if new else ()
    if "old" in match.re.groupindex:
        return Spelled(subject, _literal(clause, match, "old"), new, (*spans, match.span("old")))
    if named := re.fullmatch(r"the (\S+) (?:function|method|class|variable|key)", subject):
        subject = named[1] if clause.kind == "rename" else subject
    if assignment := re.fullmatch(r"([\w.-]+)\s*[=:]\s*.+", subject):  # "debug = true" to "false"
        is_whole_line = new.startswith(assignment[1])
        return (
            Spelled("", subject, new, spans)
            if is_whole_line
            else Spelled(assignment[1], "", new, spans)
        )
    if (setting := re.fullmatch(r"([\w.-]+) ?= ?(\S+)", new)) and EACH.search(match[0]):
        return Spelled(setting[1], "", setting[2], spans)  # "switch all of deploy/ to MODE=safe"
    # In "the host old.example.com", the last word is the text itself.
    exact = re.search(r"(?<=[ の])[A-Za-z0-9]+(?:[._/@-][A-Za-z0-9]+)+$", subject)
    is_text = QUOTE in match["subject"] or not DESCRIBES.match(subject)
    is_a_field = clause.kind == "fix" and re.match(r"\d", new) and not re.search(r"\d", subject)
    if (
        clause.kind in ("replace", "rename", "fix")
        and not is_a_field
        and (is_text or exact)
        and "の値" not in subject
    ):
        return Spelled(
            "",
            exact[0] if exact and QUOTE not in match["subject"] else subject,
            new,
            (*spans, match.span("subject")),
        )
    # "Change colour to color" may be about a setting or a word. The file will tell.
    changes = clause.verb_text.startswith(("change", "switch", "update", "変", "書"))
    old = exact[0] if exact else subject if is_text and PATH not in match["subject"] else ""
    return Spelled(subject, old if changes else "", new, spans)


def _text(clause: Clause, match: re.Match[str], part: str) -> str:
    start, end = match.span(part)
    quoted = [m.text for m in clause.mentions if start <= m.start < end and not m.paths]
    return quoted[0] if len(quoted) == 1 else clause.text[start:end].strip()


def _literal(clause: Clause, match: re.Match[str], part: str) -> str:
    """Empty when the words describe a value ("the one in a.ini") and do not give it."""
    text, mask = _text(clause, match, part), match[part].strip()
    if QUOTE in mask:
        return text
    amount = re.fullmatch(r"(-?[\d.]+)(?: [A-Za-z]+|[秒分回個件円])?", mask)
    if amount and not re.match("増|減", clause.verb_text):
        return amount[1]
    is_name = text[:1].isupper() or "=" in text or clause.kind == "replace"
    is_elsewhere = (
        re.match(rf"\s+in {PATH}", clause.mask[match.end(part) :])
        and PATH in clause.mask[: match.start(part)]
    )
    if (
        DESCRIBES.match(mask)
        or re.search("[ぁ-ん]|有効|無効|倍|半分|^オ[ンフ]$", mask)
        or is_elsewhere
    ):
        return ""
    is_a_step = re.match("増|減", clause.verb_text) and not clause.mask[: clause.verb[0]].endswith(
        "に"
    )
    return "" if is_a_step or (" " in mask and not is_name) else text
