"""One clause that asks for something, read into a Want together with the remarks around it."""

import re
from collections.abc import Sequence

from onscope.scope import spelled
from onscope.scope.actions import CREATES_IT, action_of, refers_to, written_place
from onscope.scope.clause import Clause
from onscope.scope.english import LEAD_IN
from onscope.scope.members import described, members
from onscope.scope.mentions import PATH, Names
from onscope.scope.places import Place, narrowed, paths_in, places_in
from onscope.scope.vocabulary import (
    A_NEW_PLACE,
    EACH,
    FILE_NAME,
    FILE_NOUN,
    FRAME,
    HEDGE,
    TESTS,
    TEXT_FRAME,
    UNTIL,
)
from onscope.state import Action, Repeat, Want
from onscope.tools.workspace import is_pattern
from onscope.words import IDENTIFIER, negations, overlap, terms, words

WHOLE_FILES = ("trash", "move", "copy")
BARE_DESTINATION = re.compile(
    r"(?:(?<= to )|(?<= into )|(?<= as )|(?=[\w.-]+ ?[にへ][^を]*$))([\w.-]*\w)(?:[.?]?$| ?[にへ])",
    re.ASCII,
)
NAMES_A_FILE = re.compile(
    rf"{PATH} (?:names|lists|mentions|reports|shows|points|refers|says|complains)\b.*\bfiles?\b"
)
DESCRIBES_A_NAME = re.compile(r"^\S*(?:書いてある|書かれ|中の|記載の)\S*\.\w+ |という形式")
NAMES_THE_TEXT = {"task", "entry", "note", "reminder", "書", "メモ"}
SAYS_WHERE = re.compile(r"(?i)\bit(?:['’]s| is| lives| sits) (?:in|under)\b|^[^はが]*にあ")
OF_THE_FOLDER = re.compile(r"(?i)(?:the|my|our) \S+ (?:folder|directory) is \w+\.$")
A_COPY_OF = re.compile("copy of|の(?:バックアップ|コピー|複製)を")
COUNT_OF_FILES = re.compile(
    rf"'s\b|\b\d+(?= (?:\w+ |{PATH}+ )?(?:files\b|\w+s (?:in|under|from)\b))|(?<=all )\d+"
    r"|\d+(?=[個つ件]|ファイル)|^\W*\d+[.)]"
)


def read_want(clause: Clause, remarks: Sequence[Clause], names: Names, before: Want | None) -> Want:
    remarked = _remarked(remarks, names)
    # After "a.log names a stale file", "that one" is not a.log.
    names_another = any(NAMES_A_FILE.search(each.mask) for each in remarks)
    earlier = [] if names_another else remarked or _files_of(before)
    # After "find the unused files", "them" is files, though none has been named yet.
    unnamed = ["./"] if before and FILE_NOUN.search(before.clause) else []
    action = action_of(clause, places_in(clause), names, earlier or unnamed)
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
        verbatim=bool(parts.new)
        or (len(quoted) == 1 and set(topic) <= NAMES_THE_TEXT and action != "edit"),
        old=parts.old,
        subject=parts.subject,
        # "Tidy" alone never says which files are to go, so it stays among the words to account for.
        topic=[*topic, "tidy"] if clause.kind == "tidy" else topic,
        background=[word for each in remarks for word in _topic(each, action, ())],
        question=action == "look" and clause.kind != "look",
        must_pass=action == "edit" and _is_about_passing(clause, around, before),
        guessed=clause.kind == "unknown" or _asks_nothing_plainly(clause, remarks),
        hedged=action in ("edit", "add") and bool(HEDGE.search(around)),
    )
    want = _with_places(want, clause, places_in(clause, without=parts.spans), names)
    want = _narrowed_by_name(_with_remarked_files(want, remarked, names), names)
    if action in WHOLE_FILES and re.match(r" it\b", clause.complement):
        folders = [path for path in want.targets or remarked if path.endswith("/")]
        if len(files := described(want.remarks, folders, names)) == 1:
            return want.but(targets=files, topic=[], guessed=True)
    if names_another and action in WHOLE_FILES and not want.targets:
        return want.but(sources=want.sources or remarked, topic=want.topic + want.background)
    is_a_new_file = action == "create" and not CREATES_IT.fullmatch(clause.complement)
    lacks_a_file = want.changes_files and not is_a_new_file and not want.targets
    if lacks_a_file and not want.must_pass:
        return _with_earlier_target(want, clause, earlier, before)
    return want


def _remarked(remarks: Sequence[Clause], names: Names) -> list[str]:
    """In "a.txt is old. It's in docs", the folder only says where the file is."""
    paths = paths_in(*remarks)
    folders = [path for path in paths if path.endswith("/")]
    files = [f for p in paths for f in (p, *(folder + p for folder in folders)) if f in names.files]
    located = [f for f in files if f.startswith(tuple(folders))]
    says_where = any(SAYS_WHERE.search(each.mask) for each in remarks)
    if says_where and len(located) == 1 == len(folders) and len(paths) == 2:
        return located
    return [path for path in paths if is_pattern(path) or path in names.files]


def _asks_nothing_plainly(clause: Clause, remarks: Sequence[Clause]) -> bool:
    """A long statement with no verb that is known, or a bare "who?" after one."""
    if clause.kind == "remark":
        return len(words(clause.mask)) + sum(len(words(each.mask)) for each in remarks) > 4
    return clause.verb_text == "who" and not words(clause.mask)


def _files_of(want: Want | None) -> list[str]:
    if want is None:
        return []
    return [want.destination] if want.destination else want.targets or want.sources


def _with_places(want: Want, clause: Clause, places: list[Place], names: Names) -> Want:
    destination = ""
    if want.action in ("move", "copy"):
        places, destination = _destination(clause, places)
    target = _target(want, clause, places)
    sources = [path for place in places if place is not target for path in place.paths]
    if want.action == "create":  # any other path in a new file's description is part of its text
        sources = [path for path in sources if names.has(path)]
    targets = target.paths if target else []
    topic = [word for word in want.topic if word not in words(destination)]
    if DESCRIBES_A_NAME.search(f"{destination} {clause.mask}") and not destination.isascii():
        stem, _, suffix = destination.rpartition(".")
        destination, topic = f"*.{suffix}", [*topic, *words(stem)]
    return want.but(sources=sources, targets=targets, destination=destination, topic=topic)


def _target(want: Want, clause: Clause, places: list[Place]) -> Place | None:
    """The place that is to change. Any other is only to be looked at."""
    if want.must_pass or not want.changes_files or not places:
        return None
    if want.action in WHOLE_FILES:
        # In "delete the files listed in a.txt", a.txt is to be read and not deleted.
        renames = FILE_NAME.search(clause.mask) or clause.kind in ("should", "fix", "set")
        is_named = want.action != "trash" and (renames or A_COPY_OF.search(clause.mask))
        files = [p for p in places if p.is_one_file and (p.link == "object" or is_named)]
        return next(iter(files or [place for place in places if not place.is_one_file]), None)
    if want.action == "cut" or clause.verb_text == "give":
        return places[0]
    if want.action != "edit" or clause.kind in ("copy", "write"):
        return written_place(places)
    if want.subject.lower() == "it" and not want.values:  # "replace it with the port in a.ini"
        return None
    return next((place for place in places if place.link != "from"), None)


def _destination(clause: Clause, places: list[Place]) -> tuple[list[Place], str]:
    is_put_there = clause.kind in ("write", "create") or (places and places[-1].link != "in")
    if places and (places[-1].link == "to" or (len(places) > 1 and is_put_there)):
        # "Copy it to a.txt" makes a new file, even if some folder has an a.txt.
        path, said = places[-1].paths[0], clause.mentions[-1].text
        return places[:-1], said if not is_pattern(path) and path.endswith(f"/{said}") else path
    if to := next((place for place in places if place.link == "to"), None):
        return [place for place in places if place is not to], to.paths[0]
    if (
        clause.kind == "rename"
        and places
        and not places[0].is_one_file
        and EACH.search(clause.mask)
    ):
        return places, ""  # one word is no name for many files
    bare = BARE_DESTINATION.search(clause.mask)
    is_folder = clause.kind == "move"
    return places, bare[1] + "/" * is_folder if bare and not bare[1].isdigit() else ""


def _with_remarked_files(want: Want, remarked: list[str], names: Names) -> Want:
    """A remark may say where to look, or which folder the clause's own pattern is in."""
    if want.action == "look":
        lacks_a_start = want.repeat == "until" and all(map(is_pattern, want.sources))
        within = narrowed(want.sources, remarked) if want.sources and remarked else []
        return want.but(
            sources=within or want.sources + remarked * (not want.sources or lacks_a_start)
        )
    # A folder that is the text to add is not the place of the file.
    remarked = [path for path in remarked if path not in want.values]
    is_at_the_root = any(f"./{path}" in want.clause for path in want.targets)
    if (
        want.targets
        and remarked
        and not is_at_the_root
        and (within := narrowed(want.targets, remarked))
        and (any(map(names.has, within)) or not set(want.targets) <= names.files)
    ):
        return want.but(targets=within)
    others = [path for path in remarked if path not in want.targets and not is_pattern(path)]
    needs_a_source = want.targets and not (want.values or want.sources or want.hedged)
    return want.but(sources=others) if needs_a_source and want.action not in WHOLE_FILES else want


def _narrowed_by_name(want: Want, names: Names) -> Want:
    """ "Set the port of the billing service in deploy/" is not about the other services."""
    patterns = [path for path in want.targets if is_pattern(path)]
    if want.action not in ("edit", "add", "cut") or want.repeat == "each" or not patterns:
        return want
    key = words(want.subject)[-1:] + words(" ".join(IDENTIFIER.findall(want.clause)))
    found = {word: members(word, patterns, names) for word in want.topic if word not in key}
    files = list(dict.fromkeys(file for each in found.values() for file in each))
    return (
        want.but(targets=files, topic=[w for w in want.topic if not found.get(w)])
        if files
        else want
    )


def _with_earlier_target(
    want: Want, clause: Clause, earlier: list[str], before: Want | None
) -> Want:
    """A change that names no file may mean one that was named before it."""
    said_before = want.background or (before.topic + before.background if before else [])
    if want.subject.lower() == "it":
        aside = words(" ".join(spelled.ASIDE.findall(want.remarks)))
        subject = " ".join(word for word in said_before if word not in aside)
        want = want.but(subject=subject, old=want.old * (want.old.lower() != "it"))
    elif want.sources and not want.remarks and want.action not in WHOLE_FILES:
        return want
    if want.action not in WHOLE_FILES:
        targets = [path for path in earlier if path not in want.sources]
        is_hearsay = any(path in want.remarks and not is_pattern(path) for path in targets)
        return want.but(targets=targets, hedged=want.hedged or is_hearsay)
    if not refers_to(clause, earlier):  # it has to point back plainly, or the wrong file would go
        return want
    if not all(map(is_pattern, earlier)):
        in_its_name = set(terms(" ".join(earlier)))
        topic = [word for word in want.topic if not overlap(word, in_its_name)]
        return want.but(targets=earlier, topic=topic)
    means_all = want.repeat == "each" or re.search(r"\bthem\b", clause.mask)
    means_all = means_all or OF_THE_FOLDER.match(want.remarks)
    return want.but(targets=earlier, topic=want.topic + said_before * (not means_all))


def _topic(clause: Clause, action: Action, spans: Sequence[tuple[int, int]]) -> list[str]:
    mask = clause.mask
    lead_in = LEAD_IN.match(mask)
    for start, end in (*spans, clause.verb, lead_in.span() if lead_in else (0, 0)):
        mask = mask[:start] + " " * (end - start) + mask[end:]
    mask = COUNT_OF_FILES.sub(" ", re.sub(rf"(?i)\bstep \d+|\bsame names?|{A_NEW_PLACE}", "", mask))
    # "The last file" and "the new files" say which are to go, so there these words count.
    found = [
        word
        for word in words(mask)
        if not FRAME.fullmatch(word)
        and not (action == "trash" and word in ("trash", "bin", "recycle"))
        and (action in WHOLE_FILES or not TEXT_FRAME.fullmatch(word))
    ]
    if re.match(r"sum|total|add (?:them )?(?:up|together)|合計|集計", clause.verb_text):
        found.append("total")
    return list(dict.fromkeys(found + negations(mask)))


def _repeat(clause: Clause, remarks: Sequence[Clause], action: Action) -> Repeat:
    if action not in ("look", "act", "unclear"):
        is_many = EACH.search(clause.mask) or re.search(
            r"\b\d+ \w+s (?:in|from|under)\b", clause.mask
        )
        return "each" if is_many else "once"
    if any(UNTIL.search(each.mask) for each in [clause, *remarks]):
        return "until"
    about_files = [each for each in remarks if PATH in each.mask]
    return "each" if any(EACH.search(each.mask) for each in [clause, *about_files]) else "once"


def _is_about_passing(clause: Clause, around: str, before: Want | None) -> bool:
    text = f"{clause.text} {around} {before.clause if before and not before.changes_files else ''}"
    fixes = clause.kind == "fix" or re.search(r"\b(?:pass|passes|green)\b|通る", clause.mask)
    return bool(fixes and TESTS.search(text))
