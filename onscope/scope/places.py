"""The paths in a clause, each with the word that links it to the verb."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from onscope.scope.clause import Clause
from onscope.tools.workspace import is_pattern

Link = Literal["object", "to", "from", "in", ""]

BEFORE_A_PATH = (
    r"(?:\s+(?:the|a|an|any|new|empty|all|every|each|both|my|our|of the|files?|folder|directory"
    r"|script"
    r"|module|called|named|old|obsolete|ending|with|extension|\d+))*\s*$"
)
PREPOSITIONS: dict[Link, str] = {
    "to": r"\b(?:(?<!according )to|into|onto|as)(?: the (?:end|top|start|bottom|beginning) of)?",
    "from": r"\b(?:from|match|according to)",
    "in": r"\b(?:in|inside|within|under|below|at|across|throughout|of)",
}
PARTICLES: dict[Link, str] = {
    "to": r"(?:の(?:末尾|先頭|最後|最初|[^、をの]{1,12}(?=(?:のところ)?に(?!ある)[^を]*$)"
    r"(?:のところ)?))?(?:に(?!ある|書かれ|つい)|へ|として)",
    "from": "から",
    "object": "[をは]|という",
}
AND = re.compile(r"(?: files?| folder)?(?:,? (?:and|or) |, ?|\s*[と、や]\s*)(?:the )?")


@dataclass(frozen=True)
class Place:
    """Paths that are named together."""

    link: Link
    paths: list[str]

    @property
    def is_one_file(self) -> bool:
        return not is_pattern(self.paths[0])


def paths_in(*clauses: Clause) -> list[str]:
    return [path for clause in clauses for place in places_in(clause) for path in place.paths]


def places_in(clause: Clause, without: Sequence[tuple[int, int]] = ()) -> list[Place]:
    """`without` is the spans that hold values, however much they look like paths."""
    places: list[Place] = []
    end, was_certain = 0, False
    for mention in clause.mentions:
        if not mention.paths or any(start <= mention.start < stop for start, stop in without):
            continue
        paths, link = list(mention.paths), _link(clause, mention.start, mention.end)
        last = places[-1] if places else None
        # In "who in team.txt has no file in sheets/" there is no sheets/team.txt.
        is_far = len(clause.mask[end : mention.start].split()) > 3 or "copy of" in clause.mask
        stands_apart = is_far and (was_certain or (mention.is_certain and link != "to"))
        together = last and not stands_apart and narrowed(last.paths, paths, link)
        if last and not together and AND.fullmatch(clause.mask[end : mention.start]):
            together = last.paths + paths
        if last and together:
            places[-1] = Place(link if clause.japanese else last.link, together)
        else:
            places.append(Place(link, paths))
        end, was_certain = mention.end, mention.is_certain
    return places


def narrowed(first: list[str], second: list[str], link: Link = "in") -> list[str]:
    """The one place that "the .log files in old/" or "a.txt in docs/" stands for, if any."""
    if first[0].endswith("/") and second[0].startswith("*") and link != "to":
        return [folder + glob for folder in first for glob in second]
    if first[0].endswith("/") and link == "object" and not is_pattern(second[0]):  # "a/ の b.txt"
        return [path if "/" in path else first[0] + path for path in second]
    if second[0].endswith("/") and link in ("in", "from"):
        if all(path.startswith(second[0]) for path in first):
            return first
        if all(path.startswith("*") or "/" not in path for path in first):
            return [folder + path for folder in second for path in first]
    return []


def _link(clause: Clause, start: int, end: int) -> Link:
    if clause.japanese:
        after = re.sub(
            r"^\s*(?:フォルダー?|ディレクトリ|ファイル)?\d*個?\s*", "", clause.mask[end:]
        )
        return next((link for link, pattern in PARTICLES.items() if re.match(pattern, after)), "in")
    if clause.mask[end : end + 2] == "'s":
        return "in"
    before = clause.mask[:start].lower()
    since_verb = " " + before[clause.verb[1] :].strip()
    if start <= 1 or (
        start >= clause.verb[1] and re.fullmatch(r"(?: up| out| away)?" + BEFORE_A_PATH, since_verb)
    ):
        return "object"
    if clause.verb_text == "fill" and " from " in since_verb:
        return "from"
    found = (link for link, word in PREPOSITIONS.items() if re.search(word + BEFORE_A_PATH, before))
    return next(found, "")
