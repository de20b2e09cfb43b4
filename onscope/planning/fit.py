"""Whether a proposed change departs from the request in a way that code can see."""

import re
from difflib import SequenceMatcher

from onscope.errors import ToolError
from onscope.evidence.figures import statistics_asked, tally
from onscope.evidence.recall import EXACT, FIRST, recalled, topic_terms
from onscope.planning.edits import filled_template
from onscope.planning.narrowing import unheeded_by_a_change
from onscope.planning.on_request import is_on_request, misfit
from onscope.planning.overreach import overreach
from onscope.planning.proofreading import SPELLING
from onscope.planning.scene import Scene
from onscope.state import Call, Want
from onscope.tools.changes import Change
from onscope.words import NUMBER, contains, overlap, terms

REWORDS = re.compile(
    r"replac|short|rew(?:rit|ord)|rephras|translat|title|heading|置|訳|見出|タイトル", re.I
)
REFERS_TO_A_FINDING = re.compile(
    r"(?i)\b(?:found|noted|looked up|read|result)\b|確認した|調べた|控えた"
)
PROMPT_WORDS = re.compile(r"(?m)^(?:Steps done: \d|Result of \w+|Tried and failed:|Known so far:)")
PLURAL = re.compile(r"^\W*(?:\w+ ){1,4}?(?:the|all|its) ([a-z]+[^\Wsu]s)\b(?! [a-z]+ (?:in|to)\b)")
SIZE = re.compile(r"(?<![\w./-])\d+(?!st|nd|rd|th|x)[A-Za-z]{1,2}(?![\w/-]|\.\w)", re.ASCII)  # 512m
ALL_OF_THEM = re.compile(r"(?i)\b(?:copy|collect|gather|list) (?:all|every)\b")
LEAST_KEPT = 0.35  # of a line that the model rewrites in its own words


def check_fit(call: Call, changes: list[Change], scene: Scene) -> None:
    """Raises a ToolError that tells the model what is wrong."""
    if problem := overreach(scene):
        raise ToolError(problem)
    if scene.step.fixed:
        return
    if problem := misfit(call, scene) or unheeded_by_a_change(scene):
        raise ToolError(problem)
    for value in scene.want.values if scene.is_repair and not scene.want.must_pass else ():
        if any(contains(c.before, value) and not contains(c.after, value) for c in changes):
            raise ToolError(f"{value} was asked for, so it has to stay.")
    if scene.is_repair or is_on_request(scene.tool):
        return
    if not changes:  # "it is already so" counts only if "so" is what the request spells out
        given = "\n".join(map(str, call.args.values()))
        _check_values(given, scene)
        if not _required(scene) and scene.want.topic:
            raise ToolError("That changes nothing.")
    for change in changes:
        if change.data is not None:
            _check_text(change, scene)


def _check_text(change: Change, scene: Scene) -> None:
    want = scene.want
    added, removed = change.lines("+"), change.lines("-")
    _check_values(change.after if want.action == "rewrite" else added, scene)
    if want.action == "add" and not all(
        line.strip(" ,{}[]") in added for line in removed.splitlines()
    ):
        raise ToolError("That drops a line. Keep the old line and add to it.")
    is_a_row = change.path.endswith(".csv") and want.action == "add" and change.before
    if is_a_row and added.count(",") < change.before.partition("\n")[0].count(","):
        raise ToolError("Give one value for each column, in the header's order, with commas.")
    old_lines = {line for line in change.before.splitlines() if len(line) > 3}
    if (
        want.action == "add"
        and not want.verbatim
        and not removed
        and old_lines & set(added.splitlines())
    ):
        raise ToolError("That repeats a line which the file has. Give only the new text.")
    repeated = (old_lines & set(added.splitlines())) - set(removed.splitlines())
    if want.action == "edit" and not _required(scene) and any(len(each) > 5 for each in repeated):
        raise ToolError("That repeats a line which the file has. Change only what is asked.")
    copies_the_prompt = PROMPT_WORDS.search(added) and not PROMPT_WORDS.search(change.before)
    if not want.values and (copies_the_prompt or _echoes(added, want.clause)):
        raise ToolError("That copies the task into the file. Write what the task asks for.")
    is_free_form = want.action == "edit" and not want.old and removed and added
    is_unlike = SequenceMatcher(None, removed[:2000], added[:2000]).ratio() < LEAST_KEPT
    if (
        is_free_form
        and is_unlike
        and not overlap(added, terms(removed))
        and not REWORDS.search(want.clause)
    ):
        raise ToolError("That replaces a line with something else. Change only what is asked.")
    if (
        is_free_form
        and not _required(scene)
        and "\n" not in removed
        and _are_several(want, removed)
    ):
        raise ToolError("That changes one line, and the task speaks of several.")
    for size in SIZE.findall(want.clause) if is_free_form and not _required(scene) else ():
        if size not in change.before + added and not re.search(f"by {size}", want.clause):
            raise ToolError(f"The new text has to contain {size}.")
    lost = set(terms(removed)) - set(terms(f"{added} {want.wording}"))
    if (
        is_free_form
        and len(lost) > 2
        and len(added) < len(removed) / 2
        and not REWORDS.search(want.clause)
    ):
        raise ToolError("That drops the rest of the line. Keep what the task does not speak of.")
    is_named = want.old or not want.topic or overlap(removed, topic_terms(want))
    if want.action == "cut" and (not is_named or (want.old and want.old not in removed)):
        raise ToolError("That removes something else than what the task names.")
    if want.action == "cut" and len(change.after) >= len(change.before):
        raise ToolError("That removes nothing.")
    if want.action == "create" and not change.after.strip() and want.topic not in ([], ["empty"]):
        raise ToolError("The content is empty. Write what the request describes.")
    gathers = want.action == "create" and want.sources and ALL_OF_THEM.search(want.clause)
    if gathers and want.repeat == "each" and "\n" not in added and not statistics_asked(want):
        raise ToolError("That is one line, and the task asks for all of them.")
    if FIRST.search(want.clause) and scene.step.want and not want.sources and not _required(scene):
        noted = [t for e in recalled(scene.state, scene.step.want) for t in EXACT.findall(e.result)]
        if (
            noted
            and REFERS_TO_A_FINDING.search(want.clause)
            and not any(contains(added, t) for t in noted)
        ):
            raise ToolError(f"Use the value that was found first, such as {noted[-1]}.")
    if want.sources and not _required(scene):
        known = "\n".join([want.clause, removed, *(e.result for e in scene.state.evidence if e.ok)])
        for number in NUMBER.findall(added):
            if len(number) > 1 and not contains(known, number):
                raise ToolError(f"{number} is in none of the results. Use their values.")


def _are_several(want: Want, line: str) -> bool:
    """As in "update the prices". In "raise the retries", the plural is the line's own name."""
    plurals = [word for word in PLURAL.findall(want.clause) if not overlap(line, terms(word))]
    return bool(plurals) and not SPELLING.search(want.wording)


def _echoes(text: str, clause: str) -> bool:
    opening = clause.lower().split()[:4]
    return len(opening) == 4 and " ".join(opening) in text.lower()


def _check_values(text: str, scene: Scene) -> None:
    text = text.replace('\\"', '"').replace("\\\\", "\\").lower()
    for value in _required(scene):
        lines = value.replace("\\\\", "\\").lower().splitlines()
        if not all(
            contains(text, line.strip()) or line.strip() in text.split('"') for line in lines
        ):
            raise ToolError(f"The new text has to contain {value}.")


def _required(scene: Scene) -> list[str]:
    if filled := filled_template(scene):
        return [filled]
    if scene.want.values:
        return scene.want.values
    if scene.carried:
        return [scene.carried.value]
    if figures := tally(scene.state.evidence):
        return [figures.figure(name) for name in statistics_asked(scene.want)]
    return _exact_words(scene.want) if scene.want.action in ("create", "add") else []


def _exact_words(want: Want) -> list[str]:
    """Names and versions in the description of a new text. They cannot be said another way."""
    text = want.wording
    for path in [*want.targets, *want.sources]:
        text = text.replace(path, " ")
    return re.findall(r"\b[A-Za-z]\w*_\w+|\b\d+(?:[.-]\d+){2,}\b", text, re.ASCII) * (
        not want.sources
    )
