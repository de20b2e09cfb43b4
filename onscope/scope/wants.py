"""One clause that asks for something, read into a Want together with the remarks around it."""

import re
from collections.abc import Sequence

from onscope.scope import spelled
from onscope.scope.actions import action_of, refers_to, written_place
from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH, Names
from onscope.scope.places import Place, narrowed, paths_in, places_in
from onscope.scope.vocabulary import EACH, FILE_NAME, FRAME, HEDGE, TESTS, TEXT_FRAME, UNTIL
from onscope.state import Action, Repeat, Want
from onscope.tools.workspace import is_pattern
from onscope.words import negations, words

WHOLE_FILES = ("trash", "move", "copy")
COUNT_OF_FILES = re.compile(
    rf"'s\b|\b\d+(?= (?:\w+ |{PATH}+ )?(?:files\b|\w+s (?:in|under)\b))|(?<=all )\d+|(?<=step )\d+"
    r"|\d+(?=[個つ件]|ファイル)|^\W*\d+[.)]"
)


def read_want(clause: Clause, remarks: Sequence[Clause], names: Names, before: Want | None) -> Want:
    remarked = [path for path in paths_in(*remarks) if is_pattern(path) or path in names.files]
    earlier = remarked or _files_of(before)
    action = action_of(clause, places_in(clause), names, earlier)
    parts = spelled.parts_of(clause, remarks, action)
    topic = _topic(clause, action, parts.spans)
    quoted = [m.text for m in clause.mentions if not m.paths]
    quoted = [text for text in quoted if text not in (parts.old, parts.subject)]
    around = " ".join(each.mask for each in [*remarks, clause])
    want = Want(
        action=action,
        clause=clause.text.strip(" 、,"),
        remarks=" ".join(each.text.strip() for each in remarks),
        repeat=_repeat(clause, remarks, action),
        values=[parts.new] if parts.new else quoted,
        verbatim=bool(parts.new) or (len(quoted) == 1 and not topic and action != "edit"),
        old=parts.old,
        subject=parts.subject,
        # "Tidy" alone never says which files are to go, so it stays among the words to account for.
        topic=[*topic, "tidy"] if clause.kind == "tidy" else topic,
        background=[word for each in remarks for word in _topic(each, action, ())],
        question=action == "look" and clause.kind != "look",
        must_pass=action == "edit" and _is_about_passing(clause, around, before),
        guessed=clause.kind == "unknown",
        hedged=action in ("edit", "add") and bool(HEDGE.search(around)),
    )
    want = _with_places(want, clause, places_in(clause, without=parts.spans), names)
    return _with_earlier_files(want, clause, remarked, earlier)


def _files_of(want: Want | None) -> list[str]:
    if want is None:
        return []
    return [want.destination] if want.destination else want.targets or want.sources


def _with_places(want: Want, clause: Clause, places: list[Place], names: Names) -> Want:
    target, destination = None, ""
    if want.action in ("move", "copy"):
        places, destination = _destination(clause, places)
    if want.action in WHOLE_FILES:
        # In "delete the files listed in a.txt", a.txt is to be read and not deleted.
        is_named = re.search(r"\bcopy of\b", clause.mask) or FILE_NAME.search(clause.mask)
        is_named = is_named or (clause.kind in ("should", "fix", "set") and destination)
        files = [p for p in places if p.is_one_file and (p.link == "object" or is_named)]
        target = next(iter(files or [p for p in places if not p.is_one_file]), None)
    elif want.must_pass:
        pass
    elif want.action == "cut" or (want.action == "edit" and clause.kind not in ("copy", "write")):
        target = next((p for p in places if p.link != "from" or want.action == "cut"), None)
    elif clause.verb_text == "give":
        target = places[0]
    elif want.changes_files:
        target = written_place(places)
    sources = [path for place in places if place is not target for path in place.paths]
    if want.action == "create":  # any other path in a new file's description is part of its text
        sources = [path for path in sources if names.has(path)]
    targets = target.paths if target else []
    return want.but(sources=sources, targets=targets, destination=destination)


def _destination(clause: Clause, places: list[Place]) -> tuple[list[Place], str]:
    if places and (places[-1].link == "to" or (len(places) > 1 and places[-1].link != "in")):
        return places[:-1], places[-1].paths[0]
    if to := next((place for place in places if place.link == "to"), None):
        return [place for place in places if place is not to], to.paths[0]
    bare = re.search(r" (?:to|into|as) ([\w.-]*\w)\.?$", clause.mask)
    is_folder = clause.kind == "move"
    return places, bare[1] + "/" * is_folder if bare and not bare[1].isdigit() else ""


def _with_earlier_files(
    want: Want, clause: Clause, remarked: list[str], earlier: list[str]
) -> Want:
    """A clause that names no file may mean one that was named before it."""
    if want.action == "look":
        is_start = want.repeat == "until" and not any(not is_pattern(p) for p in want.sources)
        within = narrowed(want.sources, remarked) if want.sources and remarked else []
        return want.but(sources=within or want.sources + remarked * (not want.sources or is_start))
    if want.targets and remarked and (within := narrowed(want.targets, remarked)):
        return want.but(targets=within)
    if want.must_pass or not want.changes_files:
        return want
    if want.action in WHOLE_FILES:  # only when it plainly points back: the wrong file would go
        if want.targets or not refers_to(clause, earlier):
            return want
        if all(map(is_pattern, earlier)):  # the words around it may still pick some of them out
            return want.but(
                targets=earlier, topic=want.topic + want.background * (want.repeat == "once")
            )
        return want.but(targets=earlier, topic=[word for word in want.topic if word == "tidy"])
    if want.targets or want.action == "create":
        others = [path for path in remarked if path not in want.targets and not is_pattern(path)]
        carries = not want.values and not want.sources and not want.hedged
        return want.but(sources=others) if carries else want
    targets = [path for path in earlier if path not in want.sources]
    if is_it := want.subject.lower() in ("it", "that"):
        want = want.but(subject=" ".join(want.background), old="")
    if want.sources and not (remarked or is_it):
        return want
    return want.but(targets=targets[:1] if remarked else targets)


def _topic(clause: Clause, action: Action, spans: Sequence[tuple[int, int]]) -> list[str]:
    mask = clause.mask
    for start, end in (*spans, clause.verb):
        mask = mask[:start] + " " * (end - start) + mask[end:]
    mask = COUNT_OF_FILES.sub(" ", mask)
    # "The last file" and "the new files" say which are to go, so there these words count.
    found = [
        word
        for word in words(mask)
        if not FRAME.fullmatch(word) and (action in WHOLE_FILES or not TEXT_FRAME.fullmatch(word))
    ]
    if re.match(r"sum|total|add (?:them )?(?:up|together)|合計|集計", clause.verb_text):
        found.append("total")
    return list(dict.fromkeys(found + negations(mask)))


def _repeat(clause: Clause, remarks: Sequence[Clause], action: Action) -> Repeat:
    if action not in ("look", "act", "unclear"):
        return "each" if EACH.search(clause.mask) else "once"
    if any(UNTIL.search(each.mask) for each in [clause, *remarks]):
        return "until"
    about_files = [each for each in remarks if PATH in each.mask]
    return "each" if any(EACH.search(each.mask) for each in [clause, *about_files]) else "once"


def _is_about_passing(clause: Clause, around: str, before: Want | None) -> bool:
    text = f"{clause.text} {around} {before.clause if before and not before.changes_files else ''}"
    fixes = clause.kind == "fix" or re.search(r"\b(?:pass|passes|green)\b|通る", clause.mask)
    return bool(fixes and TESTS.search(text))
