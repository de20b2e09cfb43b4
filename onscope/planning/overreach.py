"""Whether a change would reach more than the request speaks of. If so, it is not begun.

People tell which file they mean in one sentence, and give the order in the next. Rules that
miss the first would take "move it from inbox" for all of inbox/, and --yes would let that pass.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

from onscope.evidence import steps
from onscope.planning.routines.reading.leftovers import is_neutral
from onscope.planning.scene import Scene
from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH, Names
from onscope.scope.places import paths_in, places_in
from onscope.scope.request import split_clauses
from onscope.scope.vocabulary import EACH, any_of
from onscope.tools.workspace import is_pattern, matches_any
from onscope.words import clip, contains, terms, words

ONE = re.compile(r"(?i) (?:it|th(?:at|is) one|the (?:\S+ )?one|the (?:first|other|second)\W*$)\b")
# The object is left unsaid, or is "the one that ...".
ONE_IN_JAPANESE = re.compile(rf"(?:\s*[{PATH}!-~]+\s*(?:から|に|へ)、?)+\s*$|.*(?:ほう|方)を")
ELSEWHERE = any_of(
    r"from (?:there|(?:\w+ ){0,2}(?:drive|dropbox|cloud|server|website|phone))", "向こうの"
)
ASKS_NOTHING = ("remark", "limit", "if", "look", "tell", "wish")


@dataclass(frozen=True)
class Reach:
    scene: Scene
    files: list[str]  # that the clause is about to change
    clauses: list[Clause]  # of the whole request

    @property
    def orders(self) -> list[Clause]:
        own = (c for c in self.clauses if c.text.strip(" 、,") in self.scene.want.clause)
        return [c for c in own if c.kind not in ASKS_NOTHING and not c.negated]

    def named_by(self, clauses: list[Clause]) -> dict[str, set[str]]:
        """Each word that is in the names of some of the files but not all, with those files."""
        want = self.scene.want
        used = json.dumps([call.args.get("query") for call in want.calls]).lower()
        said = (word for clause in clauses for word in words(clause.mask) if len(word) > 2)
        names = {file: set(terms(PurePosixPath(file).stem)) for file in self.files}
        found = {
            word: {file for file, name in names.items() if name & set(terms(word))}
            for word in said
            if not is_neutral(word) and word not in used
        }
        return {word: files for word, files in found.items() if 0 < len(files) < len(self.files)}


def overreach(scene: Scene) -> str:
    """The reason, or nothing."""
    state = scene.state
    if scene.is_repair or any(entry.effects for entry in steps.in_clause(state)):
        return ""
    clauses = split_clauses(state.goal.text, Names(scene.files))
    reach = Reach(scene, _files(scene), clauses)
    return next(filter(None, (check(reach) for check in CHECKS)), "")


def _files(scene: Scene) -> list[str]:
    want = scene.want
    if scene.item:
        return steps.listed(scene.state, scene.step.want)
    own = [step.args for step in scene.state.plan.steps if step.want == scene.step.want]
    given = {path for args in own for path in args.get("paths", [args.get("path")]) if path}
    folders = [path for path in given if is_pattern(path)]
    files = [file for file in scene.files if file in given or matches_any(file, folders)]
    return [file for file in files if matches_any(file, want.targets)]


def _several_for_one(reach: Reach) -> str:
    scene, want = reach.scene, reach.scene.want
    if want.action not in ("trash", "move") or len(reach.files) < 2:
        return ""
    places = [place for clause in reach.clauses for place in places_in(clause)]
    is_inside = any(p.link in ("in", "from") and p.paths[0].endswith("/") for p in places)
    is_meant_for_each = EACH.search(scene.state.goal.text) or scene.goes_by_a_finder
    if is_meant_for_each or not any(map(_is_about_one, reach.orders)):
        return ""
    if not is_inside and len(want.targets) == 1:
        return ""  # "it" is the folder itself
    return f"the request speaks of one file, and {_several(reach.files)}"


def _is_about_one(order: Clause) -> bool:
    return bool((ONE_IN_JAPANESE if order.japanese else ONE).match(order.complement))


def _files_and_folders_for_them(reach: Reach) -> str:
    """In "a.csv says who left. Their files are in b/. Move them", neither path is what moves."""
    want = reach.scene.want
    unsaid = [path for path in want.targets if path not in paths_in(*reach.orders)]
    is_mixed = len({is_pattern(path) for path in unsaid}) == 2
    is_in_doubt = is_mixed and not want.calls and want.action in ("trash", "move")
    return f"it is not clear what is meant: {_several(unsaid)}" if is_in_doubt else ""


def _told_apart_by_a_remark(reach: Reach) -> str:
    if reach.scene.want.action not in ("trash", "move", "edit") or reach.scene.goes_by_a_finder:
        return ""
    if spared := reach.named_by([clause for clause in reach.clauses if clause.is_limit]):
        return f"it would take no account of what is said of: {', '.join(spared)}. Give the paths"
    named = reach.named_by([clause for clause in reach.clauses if clause.kind == "remark"])
    others = sorted(set(reach.files).difference(*named.values()))
    if not named or not others or any(EACH.search(order.mask) for order in reach.orders):
        return ""
    return f"the request speaks of {', '.join(named)}, but {_several(others)}"


def _a_copy_elsewhere(reach: Reach) -> str:
    is_remote = any(ELSEWHERE.search(order.mask) for order in reach.orders)
    is_a_trashing = reach.scene.want.action == "trash"
    return "that copy is not in the workspace" if is_remote and is_a_trashing else ""


def _a_record_that_is_not_there(reach: Reach) -> str:
    """For "Order 71 is late. Change that to held", any other row would do for a small model."""
    want, text = reach.scene.want, reach.scene.text
    if want.subject.lower() not in ("it", "that", "this") or not text:
        return ""
    numbers = re.findall(r"(?<![\w.])\d{3,}\b", want.remarks)
    absent = [n for n in numbers if n not in want.values and not contains(text, n)]
    return f"{reach.files[0]} does not mention {absent[0]}" if absent and reach.files else ""


def _several(files: list[str]) -> str:
    return f"this would change {clip(', '.join(files), 200)}. Give the path that is meant"


CHECKS: list[Callable[[Reach], str]] = [
    _several_for_one,
    _files_and_folders_for_them,
    _told_apart_by_a_remark,
    _a_copy_elsewhere,
    _a_record_that_is_not_there,
]
