"""What one clause asks for. The verb gives the kind of action; its objects settle which."""

import re
from dataclasses import dataclass

from onscope.scope import spelled
from onscope.scope.clauses import Clause
from onscope.scope.mentions import PATH, QUOTE, Names
from onscope.scope.vocabulary import EACH, FILE_NOUN, FRAME, PRONOUN, TEXT_FRAME, UNTIL
from onscope.state import Action, Repeat, Want
from onscope.tools.workspace import is_pattern
from onscope.words import is_japanese, negations, words

NOISE = (
    r"(?:\s+(?:the|a|an|new|empty|all|every|each|both|my|our|of the|files?|folder|directory|script"
    r"|module|called|named|old|obsolete|ending|with|extension|\d+))*\s*$"
)
LINKS = {
    "to": r"\b(?:to|into|onto|as)(?: the (?:end|top|start|bottom|beginning) of)?",
    "from": r"\b(?:from|match)",
    "in": r"\b(?:in|inside|within|under|at|across|throughout|of)",
}
PARTICLES = {
    "to": r"(?:の(?:末尾|先頭|最後|最初))?(?:に(?!ある|書かれ)|へ|として)",
    "from": "から",
    "object": "[をは]|という",
}
AND = re.compile(r"(?: files?| folder)?(?:,? (?:and|or) |, ?|[と、や]\s*)(?:the )?")
TESTS = re.compile(r"\b(?:tests?|checks?|pytest|unittest|build|suite)\b|テスト", re.IGNORECASE)
PART_OF_FILE = re.compile(
    r"\b(?:lines?|words?|functions?|imports|keys?|settings?|comments?|entry|entries|rows?)\b|行|関数"
)


@dataclass(frozen=True)
class Place:
    """Paths named together, and the word that links them to the verb."""

    link: str  # "object", "to", "from", "in" or ""
    paths: list[str]


def paths_of(clause: Clause) -> list[str]:
    return [path for place in _places(clause) for path in place.paths]


def read_want(clause: Clause, names: Names, context: Want | None) -> Want:
    """`context` is the clause before, which an "it" or "them" refers to."""
    japanese = is_japanese(clause.mask)
    places = _places(clause)
    action = _action(clause, places, names, context)
    parts = spelled.Spelled()
    if action == "cut":
        parts = spelled.Spelled(old=next((m.text for m in clause.mentions if not m.paths), ""))
    elif action == "edit" and clause.kind not in ("copy", "move"):
        parts = spelled.substitution(clause, japanese)
        places = _places(clause, without=parts.spans)
    elif action in ("create", "rewrite", "add") and QUOTE not in clause.mask:
        parts = spelled.unquoted_text(clause)
    topic = _topic(clause, parts, action)
    quoted = [
        m.text for m in clause.mentions if not m.paths and m.text not in (parts.old, parts.subject)
    ]
    values = [parts.new] if parts.new else quoted
    want = Want(
        action=action,
        clause=clause.text.strip(" 、,"),
        repeat=_repeat(clause),
        values=values,
        verbatim=bool(parts.new) or (len(values) == 1 and not topic and action != "edit"),
        old=parts.old,
        subject=parts.subject,
        # "Tidy" alone never says which files are to go, so it stays among the words to account for.
        topic=[*topic, "tidy"] if clause.kind == "tidy" else topic,
        question=clause.kind == "tell"
        or (action == "look" and clause.kind != "look" and clause.kind != "statement"),
        must_pass=action == "edit" and _is_about_passing(clause, context),
    )
    return _with_places(want, clause, places, names)


def _action(clause: Clause, places: list[Place], names: Names, context: Want | None) -> Action:
    kind, links = clause.kind, [place.link for place in places]
    refers_back = (
        context is not None
        and not set(links) - {"to"}
        and (
            bool(PRONOUN.search(clause.mask))
            or not words(_without_verb(clause))
            or (is_japanese(clause.mask) and "を" not in clause.mask)
        )
    )
    earlier_files = (
        context is not None
        and refers_back
        and bool(
            FILE_NOUN.search(context.clause)
            or (context.action != "look" and context.targets)
            or (context.sources and not context.topic)
        )
    )
    of_files = earlier_files or "object" in links or bool(FILE_NOUN.search(_object(clause)))
    of_files = of_files and not PART_OF_FILE.search(_object(clause))
    if kind in ("look", "tell", "statement"):
        return "look"
    if kind in ("run", "act"):
        return "run" if kind == "run" else "act"
    if kind == "delete":
        return "trash" if of_files else "cut"
    if kind == "tidy":
        one_file = any(not is_pattern(p) for place in places for p in place.paths)
        return "edit" if one_file else "trash" if of_files else "unclear"
    if kind in ("rename", "move", "copy") and of_files:
        return "copy" if kind == "copy" else "move"
    if kind == "set" and (
        links == ["object", "to"] or re.search(r"name of|の名前|ファイル名", clause.mask)
    ):
        if links[-1:] == ["to"] and len(links) == 2 and places[1].paths[0] not in names.files:
            return "move"
    if kind == "create" and re.search(r"\b(?:copy|backup|duplicate) of\b", clause.mask):
        return "copy"
    if kind == "create" and re.search(r"\bmake (?:sure|the|it|them|all)\b", clause.mask, re.I):
        return "edit"
    if kind in ("create", "write", "copy", "move", "add"):
        return _writing(clause, places, names, context)
    return "unclear" if kind == "unknown" else "edit"


def _writing(clause: Clause, places: list[Place], names: Names, context: Want | None) -> Action:
    target = _written_place(places)
    if target is None:
        if clause.kind == "add" or (clause.kind == "write" and context and context.targets):
            return "add"
        if FILE_NOUN.search(clause.mask):
            return "create"
        composes = re.match("write|compose|draft|output|書|出力", clause.verb_text)
        return "look" if composes else "act"  # "write a haiku"; "create a ticket"
    path = target.paths[0]
    if path not in names.files and not is_pattern(path):
        return "add" if re.match("append|prepend|insert|追記", clause.verb_text) else "create"
    if clause.kind == "create":
        return "create" if target.link == "object" or is_pattern(path) else "add"
    if re.match("overwrite|rewrite|上書", clause.verb_text):
        return "rewrite"
    return "edit" if clause.kind in ("copy", "move") else "add"  # adding loses nothing


def _written_place(places: list[Place]) -> Place | None:
    for link in ("to", "object", "", "in"):
        if fitting := [place for place in places if place.link == link]:
            return fitting[0] if link in ("object", "") else fitting[-1]
    return None


def _with_places(want: Want, clause: Clause, places: list[Place], names: Names) -> Want:
    target: Place | None = None
    destination = ""
    if want.action in ("move", "copy", "trash"):
        if want.action != "trash" and places and (places[-1].link == "to" or len(places) > 1):
            *places, last = places
            destination = last.paths[0]
        elif want.action != "trash" and (
            bare := re.search(r" (?:to|into|as) ([\w.-]*\w)\.?$", clause.mask)
        ):
            destination = bare[1] + "/" * (clause.kind == "move")
        # In "delete the files listed in a.txt", a.txt is to be read and not deleted.
        named = (p for p in places if p.link == "object" or is_pattern(p.paths[0]) or destination)
        target = next(named, None)
    elif (
        want.action in ("edit", "cut")
        and clause.kind not in ("copy", "move")
        and not want.must_pass
    ):
        target = next((p for p in places if p.link != "from" or clause.kind == "delete"), None)
    elif want.changes_files and not want.must_pass:
        target = _written_place(places)
    sources = [path for place in places if place is not target for path in place.paths]
    return want.but(
        sources=sources, targets=target.paths if target else [], destination=destination
    )


def _places(clause: Clause, without: tuple[tuple[int, int], ...] = ()) -> list[Place]:
    places: list[Place] = []
    end = 0
    mentions = [
        m for m in clause.mentions if m.paths and not any(a <= m.start < b for a, b in without)
    ]
    for mention in mentions:
        between, paths = clause.mask[end : mention.start], list(mention.paths)
        link = _link(clause, mention.start, mention.end)
        last = places[-1] if places else None
        if last and (narrowed := _narrowed(last.paths, paths, link)):
            places[-1] = Place(link if is_japanese(clause.mask) else last.link, narrowed)
        elif last and AND.fullmatch(between):
            places[-1] = Place(link if is_japanese(clause.mask) else last.link, last.paths + paths)
        else:
            places.append(Place(link, paths))
        end = mention.end
    return places


def _narrowed(first: list[str], second: list[str], link: str) -> list[str]:
    """ "The .log files in old/" is one place, and so is "a.txt in docs/"."""
    if first[0].endswith("/") and "*" in second[0] and "/" not in second[0]:
        return [folder + glob for folder in first for glob in second]
    if second[0].endswith("/") and link in ("in", "from"):
        if all(path.startswith(second[0]) for path in first):
            return first
        if not any("/" in path for path in first):
            return [folder + path for folder in second for path in first]
    return []


def _link(clause: Clause, start: int, end: int) -> str:
    if is_japanese(clause.mask):
        after = re.sub(r"^\s*(?:フォルダー?|ディレクトリ|ファイル)?\s*", "", clause.mask[end:])
        return next((link for link, p in PARTICLES.items() if re.match(p, after)), "in")
    before = clause.mask[:start].lower()
    if (
        re.fullmatch(r"(?: up| out| away)?" + NOISE, " " + before[clause.verb[1] :].strip())
        or start <= 1
    ):
        return "in" if clause.mask[end : end + 2] == "'s" else "object"
    return next((link for link, p in LINKS.items() if re.search(p + NOISE, before)), "")


def _object(clause: Clause) -> str:
    """The words that the verb acts on, without "in every file" and the like."""
    if is_japanese(clause.mask):
        return re.split(
            "から|の(?!ファイル)", clause.mask[: clause.verb[0]].rpartition("を")[0] or clause.mask
        )[-1]
    if re.search(r"ed$|gone", clause.verb_text):
        return clause.mask[: clause.verb[0]]
    return re.split(r"\b(?:in|from|across|to|into|that|which)\b", clause.mask[clause.verb[1] :])[0]


def _without_verb(clause: Clause) -> str:
    return clause.mask[: clause.verb[0]] + " " + clause.mask[clause.verb[1] :]


def _topic(clause: Clause, parts: spelled.Spelled, action: Action) -> list[str]:
    mask = clause.mask
    for start, end in (*parts.spans, clause.verb):
        mask = mask[:start] + " " * (end - start) + mask[end:]
    mask = re.sub(
        r"'s\b|\b\d+(?= (?:\w+ |" + PATH + r"+ )?files\b)|\d+(?=[個つ件])|^\W*\d+[.)]", " ", mask
    )
    # "The last file" and "the new files" say which are to go, so there these words count.
    chooses_files = action in ("trash", "move", "copy")
    found = [
        word
        for word in words(mask)
        if not (FRAME.fullmatch(word) or (TEXT_FRAME.fullmatch(word) and not chooses_files))
    ]
    if clause.verb_text in ("sum", "total", "count", "合計して") or clause.verb_text.startswith(
        "add "
    ):
        found.append("count" if clause.verb_text == "count" else "total")
    return list(dict.fromkeys(found + negations(mask)))


def _repeat(clause: Clause) -> Repeat:
    return "until" if UNTIL.search(clause.mask) else "each" if EACH.search(clause.mask) else "once"


def _is_about_passing(clause: Clause, context: Want | None) -> bool:
    text = clause.mask + (context.clause if context and not context.changes_files else "")
    fixes = clause.kind == "fix" or re.search(r"\b(?:pass|passes|green)\b|通る", clause.mask)
    return bool(fixes and (TESTS.search(text) or re.search(r"\btest_", clause.text)))
