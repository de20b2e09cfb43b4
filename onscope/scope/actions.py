"""Which action a clause asks for. The verb gives the kind; its objects settle the rest."""

import re

from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH, QUOTE, Names
from onscope.scope.places import Place
from onscope.scope.vocabulary import FILE_NAME, FILE_NOUN, PART_OF_FILE
from onscope.state import Action
from onscope.tools.workspace import is_pattern
from onscope.words import terms

AS_THEY_ARE: dict[str, Action] = {
    "look": "look", "tell": "look", "remark": "look", "run": "run", "act": "act",
}  # fmt: skip
CREATES_IT = re.compile(r" it(?: (?:with|containing) .*)?\W*")
STARTS_WITH = re.compile(rf"\b(?:start|begin|end)s? with (?:the (?:\w+ )?\w+ )?{QUOTE}")


def action_of(clause: Clause, places: list[Place], names: Names, earlier: list[str]) -> Action:
    """`earlier` is the files that an "it" or a "them" would refer to."""
    kind = clause.kind
    new_file = any(place.is_one_file and place.paths[0] not in names.files for place in places)
    if kind in AS_THEY_ARE:
        return AS_THEY_ARE[kind]
    if kind == "wish":
        return "create" if new_file else "look"
    if kind == "unknown":
        return "unclear" if not places else "create" if new_file else "edit"
    if kind in ("move", "write") and re.search(
        r"\b(?:to|in|into) the (?:trash|bin|recycle bin)\b(?!/)", clause.mask
    ):
        return "trash"
    if kind in ("discard", "delete", "tidy"):
        return _removal(clause, places, earlier)
    if _renames(clause, places, names, earlier):
        return "move"
    names_a_file = new_file and places[-1].link == "to" and len(places) == 1
    if kind == "rename" and names_a_file:
        return "move"
    if kind in ("rename", "move", "copy") and of_whole_files(clause, places, earlier):
        return "copy" if kind == "copy" else "move"
    if kind in ("create", "write") and re.search(
        rf"\b(?:an?|one) (?:copy|backup|duplicate) of\b|{PATH} ?の(?:バックアップ|コピー|複製)を",
        clause.mask,
    ):
        return "copy"
    if clause.verb_text in ("make", "ensure") and STARTS_WITH.search(clause.mask) and not new_file:
        return "add"
    if clause.verb_text == "make" and not re.match(r" (?:an?|me|new)\b", clause.complement):
        return "create" if new_file else "edit"
    if kind in ("create", "write", "copy", "move", "add"):
        return _writing(clause, places, names, earlier)
    return "edit"


def of_whole_files(clause: Clause, places: list[Place], earlier: list[str]) -> bool:
    """Whether the verb acts on files, and not on something inside one."""
    what = direct_object(clause)
    fills_a_file = clause.kind == "copy" and re.match("give|fill", clause.verb_text)
    if PART_OF_FILE.search(what) or fills_a_file:
        return False
    if FILE_NOUN.search(what) or any(place.link == "object" for place in places):
        return True
    if places and not any(place.is_one_file for place in places):
        return clause.kind != "rename"  # "move everything in a/ to b/"
    if clause.kind == "copy" and places:  # "read the port and copy it to a.ini"
        return clause.verb_text == "back it up"
    return refers_to(clause, earlier) and all(place.link == "to" for place in places)


def refers_to(clause: Clause, files: list[str]) -> bool:
    """Whether the object is "it", is left out, or is made of words from the files' own names."""
    what = direct_object(clause)
    is_described = re.search(r"\b(?:that|which|nothing|nobody)\b(?! file)", clause.complement)
    if not files or PATH in what or (is_described and re.search(r"s\s*$", what)):
        return False
    if re.fullmatch(r"\s*(?:(?:all|each) of )?(?:it|them|those|these)(?: all)?\s*", what):
        return True
    own_words = set(terms(" ".join(file.rpartition(".")[0] or file for file in files)))
    if clause.kind == "discard" and len(files) == 1 and re.fullmatch(r" the \w+\s*", what):
        return not is_pattern(files[0])  # "read a.txt and bin the note"
    is_all_files = re.search(r"\b(?:all|every|any)\b|全", what)
    return not is_all_files and set(terms(FILE_NOUN.sub("", what))) <= own_words


def direct_object(clause: Clause) -> str:
    if clause.japanese:
        marked = re.search("(.*)[をは]", clause.complement)
        return re.split("から|、|の(?!ファイル)", marked[1])[-1] if marked else ""
    ends = r"\b(?:in|from|across|under|to|into|which|whose|away|up|out|that(?! file))\b|[,.?!]"
    return re.split(ends, re.sub(r"^ (?:up|out|away)\b", "", clause.complement))[0]


def written_place(places: list[Place]) -> Place | None:
    for link in ("to", "object", "", "in"):
        if fitting := [place for place in places if place.link == link]:
            return fitting[0] if link in ("object", "") else fitting[-1]
    return None


def is_mention_of_a_file(clause: Clause) -> bool:
    """As in "remove a.py from the README" and "remove the a.py import": the file itself stays."""
    in_a_file = len(clause.mentions) > 1 and not is_pattern((clause.mentions[-1].paths or "/")[0])
    rest = re.match(rf"(?: the)? {PATH}+ (.*)", clause.complement)
    if rest and in_a_file and rest[1].startswith("from"):
        return True
    return bool(rest and re.match(r"(?:import|link|mention|reference|entry|line)s?\b", rest[1]))


def _removal(clause: Clause, places: list[Place], earlier: list[str]) -> Action:
    if clause.kind == "tidy":
        if any(place.is_one_file and place.link == "object" for place in places):
            return "edit"
        if (
            earlier
            and not places
            and not is_pattern(earlier[0])
            and re.search(r"\bthe file\b", clause.mask)
        ):
            return "edit"
        if re.search(r"\b(?:into|subfolders?|by (?:type|date))\b|振り分", clause.mask) or any(
            place.is_one_file for place in places
        ):
            return "unclear"
        return "unclear" if PART_OF_FILE.search(direct_object(clause)) else "trash"
    if FILE_NAME.search(clause.mask) and re.search(r"\b(?:prefix|suffix)\b", clause.mask):
        return "move"
    if is_mention_of_a_file(clause):
        return "cut"
    from_a_file = any(place.is_one_file for place in places)
    is_trashing = clause.kind == "discard" and not from_a_file
    return "trash" if is_trashing or of_whole_files(clause, places, earlier) else "cut"


def _renames(clause: Clause, places: list[Place], names: Names, earlier: list[str]) -> bool:
    """Whether a verb of editing is about a file's name."""
    if clause.kind not in ("set", "replace", "fix", "add", "should"):
        return False
    if re.search(r"\b(?:extension|end in)\b|拡張子", clause.mask) and places:
        return True
    if FILE_NAME.search(clause.mask):
        return not re.search(rf"name(?: of \w+)* in {PATH}", clause.mask)
    files = [place for place in places if place.is_one_file]
    if clause.kind in ("replace", "add") or not files or files[-1].paths[0] in names.files:
        return False
    if len(files) == 1:  # "correct it to b.txt"
        return files[0].link == "to" and refers_to(clause, earlier)
    return len(files) == 2 and files[0].link in ("object", "") and files[0].paths[0] in names.files


def _writing(clause: Clause, places: list[Place], names: Names, earlier: list[str]) -> Action:
    target = written_place(places)
    if target is None:
        if clause.kind == "add" or (clause.kind == "write" and earlier):
            return "add"
        if clause.kind == "copy" and earlier:
            return "edit"
        has_a_name = len(earlier) == 1 and not is_pattern(earlier[0])
        if FILE_NOUN.search(clause.mask) or (
            has_a_name and CREATES_IT.fullmatch(clause.complement)
        ):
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
    if clause.kind == "write" and any(place.link == "from" for place in places):
        return "edit"  # "put the port from a.ini into b.ini" sets it, if b.ini has one
    into_a_slot = re.search(r"in place of|\bfield\b|\bas \w+ in\b|のところに|欄に", clause.mask)
    return "edit" if clause.kind in ("copy", "move") or into_a_slot else "add"  # adding is safe
