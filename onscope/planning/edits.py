"""The values that fit the arguments of a text edit: which setting, which line, what text."""

import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from pathlib import PurePosixPath
from typing import Any

from onscope.evidence.figures import statistics_asked, tally
from onscope.evidence.recall import (
    EXACT,
    RECALLED,
    REFERS_BACK,
    keys_meant,
    recalled,
    topic_terms,
    value_in,
)
from onscope.planning.scene import Scene
from onscope.scope.vocabulary import LACKING, any_of
from onscope.state import Want
from onscope.tools.entries import entries
from onscope.tools.excerpt import line_scores
from onscope.tools.tool import Tool
from onscope.words import IDENTIFIER, NUMBER, best_matches, contains, overlap, terms, whole

Choices = list[Any] | None  # None: anything may be given. Empty: the tool cannot help.

MOST_LINES = 60
AT_START = any_of("prepend|line 1|top|begin\\w*|starts?|first line|header", "先頭|冒頭|最初の行")
NEXT_TO_A_LINE = any_of(
    "after|before|below|above|under|between|(?:in|to) the \\S+ section", "の[前後下上]に"
)
MORE_THAN_A_LINE = any_of("functions?|class|method|section|block|words?", "関数")
COPIES = any_of("copy", "コピー|複製")
CONTENTS = any_of("contents?|text|append|prepend", "内容|中身")
LIST_ITEM = re.compile(r"\s*(?:[-*] (?:\[[ x]\] )?)")
SWITCHES = {
    "true": any_of("on|enabled?", "有効|オン"),
    "false": any_of("off|disabled?", "無効|オフ"),
}
SWITCH_PAIRS = [("true", "false"), ("on", "off"), ("yes", "no"), ("1", "0")]
AMOUNT = r"(\d+(?:\.\d+)?)"
ADJUSTMENTS: list[tuple[str, Callable[[Decimal, Decimal], Decimal]]] = [
    (rf"(?:increase|raise|bump).* by {AMOUNT}%", lambda old, by: old + old * by / 100),
    (rf"(?:decrease|reduce|lower).* by {AMOUNT}%", lambda old, by: old - old * by / 100),
    (
        rf"(?:increase|raise|bump|increment).* by {AMOUNT}|{AMOUNT}[^\d.に]?(?:増|上げ)",
        operator.add,
    ),
    (rf"(?:decrease|reduce|lower).* by {AMOUNT}|{AMOUNT}[^\d.に]?(?:減|下げ)", operator.sub),
    (rf"{AMOUNT}倍", operator.mul),
    (r"^double\b|倍", lambda old, _: old * 2),
    (r"\bhal(?:f|ve)\b|半分", lambda old, _: old / 2),
    (r"^increment\b", operator.add),
]
PLAIN_TEXT = ("", ".txt", ".md", ".log", ".out")


def key(_: Tool, scene: Scene) -> list[str]:
    want = scene.want
    found = entries(scene.text)
    if want.old and want.old not in want.subject:  # "from 30 to 60": it has to be 30 now
        found = [entry for entry in found if entry.value.lower() == want.old.lower()]
    if not (
        want.subject or scene.carried or _spelled_values(scene, "") or _adjusted(want.clause, "1")
    ):
        return []
    if want.old == want.subject and want.values and not NUMBER.match(want.values[0]):
        # "Change retries to attempts", where retries is 3, is about the name.
        found = [entry for entry in found if not NUMBER.fullmatch(entry.value)]
    keys = keys_meant([entry.key for entry in found], want)
    if not keys and scene.stand_in != scene.step_file:  # the file that led here may have renamed it
        pointer = IDENTIFIER.findall(scene.text_of(scene.step_file))
        return [entry.key for entry in found if entry.name in pointer]
    return keys


def value(tool: Tool, scene: Scene) -> Choices:
    if scene.want.verbatim:
        return scene.want.values
    if scene.carried:
        return [scene.carried.value]
    keys = key(tool, scene)
    current = next((entry.value for entry in entries(scene.text) if [entry.key] == keys), "")
    return _adjusted(scene.want.clause, current) or _spelled_values(scene, current) or None


def old_text(tool: Tool, scene: Scene) -> Choices:
    """Only when every occurrence is meant: not for "the copyright year, from 2024 to 2025"."""
    want = scene.want
    gets_a_number = (
        want.verbatim and NUMBER.fullmatch(want.values[0]) and not NUMBER.search(want.old)
    )
    is_key = want.old in want.subject and (key(tool, scene) or gets_a_number)
    count = len(whole(want.old).findall(scene.text)) if want.old else 0
    singles_one_out = count > 1 and overlap(
        " ".join(_lines_with_old(scene)), set(terms(want.subject)) - set(terms(want.old))
    )
    return [want.old] if count and not is_key and not singles_one_out else []


def line(_: Tool, scene: Scene) -> Choices:
    want = scene.want
    if want.old:
        is_line = re.search(r"\blines?\b|行", want.clause) or want.old in _lines(scene)
        return [want.old] if is_line and contains(scene.text, want.old) else []
    if MORE_THAN_A_LINE.search(want.clause):
        return []
    filled = [each for each in _lines(scene) if each]
    if end := re.search(r"\b(first|last) line\b|(最初|最後|先頭|末尾)の行", want.clause):
        found = filled[:1] if end[end.lastindex or 0] in ("first", "最初", "先頭") else filled[-1:]
        return found if found and sum(contains(each, found[0]) for each in filled) == 1 else []
    of_the_file = terms(f"rows entries {scene.step_file}")  # "keys", in authorized_keys
    rest = [word for word in want.topic if not overlap(word, of_the_file)]
    are_several = want.repeat == "each" or re.search(r"\b(?:lines|rows|entries)\b", want.clause)
    if len(rest) == 1 and are_several:
        return rest if contains(scene.text, rest[0]) else []
    wanted = topic_terms(want) - {"set", "entri", "key", "option", "mention", "variabl"}
    keys = keys_meant([entry.key for entry in entries(scene.text)], want)
    wanted = set(terms(keys[0].rpartition(".")[2])) if len(keys) == 1 else wanted
    return sorted({each for each in _lines(scene) if wanted and wanted <= set(terms(each))})


def passage(_: Tool, scene: Scene) -> Choices:
    """Small models cannot copy a line exactly, so on the first try they pick one."""
    counts = Counter(_lines(scene))
    unique = [each for each, count in counts.items() if each and len(each) < 300 and count == 1]
    if scene.state.progress.alarms or not unique:
        return None if scene.files_in_hand else []
    if meant := [each for each in _lines_with_old(scene) if each in unique]:
        return meant
    is_first_try = not scene.retrying and not scene.is_repair
    if is_first_try and (closest := best_matches(unique, _spoken_of(scene))):
        return closest[:MOST_LINES]
    if len(unique) <= MOST_LINES:
        return unique
    scores = line_scores(unique, topic_terms(scene.want))
    best = sorted(scores, key=lambda index: -scores[index])[:8]
    return [
        each for at, each in enumerate(unique) if any(0 <= at - hit < 6 for hit in best)
    ] or None


def new_passage(tool: Tool, scene: Scene) -> Choices:
    """The one line that is meant, with the old value replaced where the subject leads up to it."""
    want, old, lines = scene.want, _old_value(scene), _lines_with_old(scene)
    new = want.values[0] if want.verbatim else scene.carried and scene.carried.value
    if not new or len(lines) != 1 or passage(tool, scene) != lines or old in want.subject:
        return None
    (text,), subject = lines, terms(want.subject)
    places = whole(old).finditer(text)
    place = max(places, key=lambda match: overlap(text[: match.start()][-20:], subject))
    return [text[: place.start()] + new + text[place.end() :]]


def content(tool: Tool, scene: Scene) -> Choices:
    want, carried = scene.want, scene.carried
    path, adds = next(iter(scene.files_in_hand), scene.step_file), "add" in tool.does
    if adds and (NEXT_TO_A_LINE.search(_without_folders(want)) or path.endswith(".json")):
        return []
    if adds and want.action == "edit" and (not carried or _old_value(scene)):
        return []
    if filled := filled_template(scene):
        return [filled]
    says_no_more = all(map(LACKING.fullmatch, want.topic)) or scene.item
    if want.verbatim or (adds and len(want.values) == 1 and says_no_more):
        return [_like_its_neighbour(want.values[0], scene) if adds else want.values[0]]
    if found := _found_earlier(scene):
        return [found]
    if too_much_to_show(scene):
        return []
    described = [want.topic, want.values, want.sources, want.remarks, carried]
    is_described = any(described) or (scene.step.want > 0 and REFERS_BACK.search(want.clause))
    if not adds and (not is_described or want.topic == ["empty"]):
        return [] if want.guessed else [""]  # an unknown verb hardly means an empty file
    if carried and adds and carried.line and entries(scene.text):
        return [carried.line]
    is_plain = PurePosixPath(path).suffix in PLAIN_TEXT and not want.values
    return [carried.value] if carried and is_plain and not scene.retrying else None


def too_much_to_show(scene: Scene) -> str:
    """The model is shown a few results. What it wrote about many would only look complete."""
    want, evidence = scene.want, scene.state.evidence
    if want.action != "create" or want.values or not (want.topic or want.sources):
        return ""
    read = {e.item for e in evidence if e.item and not e.effects and e.want >= scene.step.want - 1}
    if len(read) <= RECALLED or scene.carried or tally(evidence):
        return ""
    return f"code cannot work that out, and the model cannot be shown all {len(read)} files"


def _without_folders(want: Want) -> str:
    """ "Under src/" says which files, and not where in them."""
    return re.sub(r"\b(?:under|below) \S*/", "", want.clause)


def _found_earlier(scene: Scene) -> str:
    """A whole file, for "write its contents to b.txt", or the figures that were asked for."""
    want, state = scene.want, scene.state
    figures, asked = tally(state.evidence), statistics_asked(want)
    if figures and len(asked) > 1 and PurePosixPath(scene.step_file).suffix in PLAIN_TEXT:
        return "\n".join(
            figures.describe(asked, state.goal.language == "ja").split("\n")[: len(asked)]
        )
    paths = [e.args["path"] for e in recalled(state, scene.step.want) if "path" in e.args]
    names_the_file = overlap(" ".join(paths), topic_terms(want)) and COPIES.search(want.clause)
    is_whole = (names_the_file and not scene.carried) or (
        not want.topic and CONTENTS.search(want.clause)
    )
    means_all_of_it = is_whole and len(paths) == 1
    return scene.text_of(paths[0]) if means_all_of_it else ""


def filled_template(scene: Scene) -> str:
    """For "add 'signed by NAME', with the author as NAME": the text with the value in it."""
    want = scene.want
    text = want.values[0] if len(want.values) == 1 else ""
    slots = re.findall(r"<[\w ]+>|\{\w+\}|\b[A-Z]{3,}\b", text)
    slots = [slot for slot in slots if not slot.isalpha() or want.clause.count(slot) > 1]
    return text.replace(slots[0], scene.carried.value) if slots and scene.carried else ""


def place(_: Tool, scene: Scene) -> Choices:
    return ["start"] if AT_START.search(scene.want.clause) else None


def _spoken_of(scene: Scene) -> set[str]:
    """The request's words, where they pick out a line: two or more of them have to be in it."""
    said = set(
        terms(scene.state.goal.text if len(scene.state.goal.wants) == 1 else scene.want.wording)
    )
    return said if any(overlap(each, said) > 1 for each in _lines(scene)) else set()


def _lines(scene: Scene) -> list[str]:
    return [each.strip() for each in scene.text.split("\n")]


def _old_value(scene: Scene) -> str:
    """As the request gives it, or as prose does: the 2.3.0 of "Version 2.3.0, for Node 18"."""
    want = scene.want
    if want.old and (want.old not in want.subject or contains(scene.text, want.old)):
        return want.old
    has_a_new_one = (
        want.action == "edit" and not scene.is_repair and (want.verbatim or scene.carried)
    )
    found = (
        value_in(scene.text, set(terms(want.subject)) or topic_terms(want))
        if has_a_new_one
        else None
    )
    return found.value if found and re.search(r"\d", found.value) and not found.key else ""


def _lines_with_old(scene: Scene) -> list[str]:
    old = _old_value(scene)
    lines = [each for each in _lines(scene) if old and contains(each, old)]
    return best_matches(lines, set(terms(scene.want.subject)) - set(terms(old))) or lines


def _adjusted(clause: str, current: str) -> list[str]:
    """For "raise it by 10" and "double it", code does the sum."""
    clause = unicodedata.normalize("NFKC", clause)
    for pattern, adjust in ADJUSTMENTS if re.fullmatch(r"-?\d+(?:\.\d+)?", current) else ():
        if match := re.search(pattern, clause, re.IGNORECASE):
            amount = Decimal(match[match.lastindex] if match.lastindex else 1)
            return [f"{adjust(Decimal(current), amount).normalize():f}"]
    return []


def _spelled_values(scene: Scene, current: str) -> list[str]:
    """Values that the request gives without saying "to": "turn it off", "it is 3.0.0 now"."""
    want = scene.want
    for on, off in SWITCH_PAIRS if not want.sources else ():
        asked = [name for name, words in SWITCHES.items() if words.search(want.clause)]
        if len(asked) == 1 and current.lower() in (on, off, ""):
            return [on if asked == ["true"] else off]
    for text in (want.clause, want.remarks) if not want.sources else ():
        found = [token for token in EXACT.findall(text) if re.match(r"-?\d", token)]
        fresh = [
            t
            for t in found
            if t != current
            and "/" not in t
            and not re.search(rf"{re.escape(t)} (?:\w+ )?files", text)
        ]
        if fresh := [token for token in fresh if not any(token in path for path in want.targets)]:
            return list(dict.fromkeys(fresh))
    return []


def _like_its_neighbour(text: str, scene: Scene) -> str:
    """An addition to a list gets the list's bullet."""
    bullet = LIST_ITEM.match(scene.text.rstrip("\n").rpartition("\n")[2])
    is_for_a_list = re.search(r"\b(?:list|item)\b|リスト", scene.want.wording)
    return bullet[0] + text if bullet and is_for_a_list and not LIST_ITEM.match(text) else text
