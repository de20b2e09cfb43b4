"""Edits to a list: an item ticked, moved, or added next to another."""

import re

from onscope.planning.routines.phrases import MOVES, REMOVES, either
from onscope.planning.routines.request import Request
from onscope.planning.routines.touch_ups.lines import Edits, lines_meant, lines_of
from onscope.scope.vocabulary import any_of
from onscope.tools.records.sheet import Sheet
from onscope.words import best_matches, contains, terms

TICKS = any_of("(?:un)?tick|(?:un)?check|cross|mark|done|finished|completed?", "チェック|完了|済")
UNTICKS = any_of("untick|uncheck|not done|undone|reopen", "外し|未完了")
ADDS = any_of("add|append", "追加")
NEIGHBOUR = either(
    r"\b(?:(?P<after>after|below|under(?:neath)?|following|between)|before|above)\b(?P<line>.*)",
    "(?P<japanese>[^、]*?)の(?:すぐ|直)?(?:(?P<ato>後ろ?|あと|下|次)|前|上)(?:の行)?に",
)
DIRECTLY = re.compile("right|just|directly|すぐ|直")
AN_END = either(
    r"\b(?:move|bump)\b.* to the (?:top|bottom|end)\b",
    r"\b(?:make|so)\b.* the (?:first|last) (?:item|bullet)",
    "(?:先頭|一番上|末尾|最後)[にへ]移",
)
TOP = either("(?:top|first (?:item|bullet))$", "先頭|一番上")
BOX = re.compile(r"(?<=[-*] )\[[ xX]\]")
BULLET = re.compile(r"\s*(?:[-*] (?:\[[ xX]\] )?)?")
HEADING = re.compile(r"#+ |\[")


def tick(request: Request, sheet: Sheet) -> Edits:
    verbs = ("set", "act", "add") if request.asks(TICKS) else ("set",)  # an item may read as a verb
    is_its_job = request.says(TICKS) and request.has_only_verbs(*verbs, "fix", "tell")
    if not is_its_job or request.has(ADDS):
        return []
    box = "[ ]" if request.says(UNTICKS) else "[x]"
    meant = lines_meant(request, list(filter(BOX.search, lines_of(sheet))))
    return [(line, BOX.sub(box, line, 1)) for line in meant if box not in line]


def add_neighbour(request: Request, sheet: Sheet) -> Edits:
    """A new line next to one that is there, with the same bullet and indentation."""
    path, lines = request.files[0], lines_of(sheet)
    if sheet.kind != "lines" or path.endswith(".json") or not request.has_only_verbs("add"):
        return []
    new = [q for q in request.quotes if not any(q.lower() in line.lower() for line in lines)]
    if len(new) != 1:
        return []
    line, follows = _neighbour(request.stated.replace(new[0], "").replace(path, "、"), lines)
    added = new[0] if _bullet(new[0]) else BOX.sub("[ ]", _bullet(line)) + new[0]
    return [(line, f"{line}\n{added}" if follows else f"{added}\n{line}")] if line else []


def _neighbour(text: str, lines: list[str]) -> tuple[str, bool]:
    """The line that the text names, if any, and whether the new one follows it."""
    if not (place := NEIGHBOUR.search(text)):  # "on the Tuesday list"
        headings = _headings_named(text, lines, "##")
        return _end_of_section(lines, headings[0]) if len(headings) == 1 else "", True
    named = (place["line"] or place["japanese"] or "").partition(" and ")[0]
    closest = best_matches(filter(str.strip, lines), terms(named))
    fewest = min((len(terms(line)) for line in closest), default=0)
    closest = [line for line in closest if len(terms(line)) == fewest]
    line, follows = closest[0] if len(closest) == 1 else "", bool(place["after"] or place["ato"])
    if follows and HEADING.match(line) and not DIRECTLY.search(text):
        line = _end_of_section(lines, line)
    return line, follows


def move_to_a_section(request: Request, sheet: Sheet) -> Edits:
    """An item, to the end of the list under another heading."""
    if not (request.asks(MOVES) or request.asks(REMOVES)) or not request.files[0].endswith(".md"):
        return []
    lines = lines_of(sheet)
    if len(items := lines_meant(request, _items(lines))) != 1:
        return []
    own = [line for line in lines[: lines.index(items[0])] if line.startswith("#")][-1:]
    headings = [line for line in _headings_named(request.text, lines, "#") if line not in own]
    if len(headings) != 1:
        return []
    moved = [line for line in lines if line != items[0]]
    end = moved.index(_end_of_section(moved, headings[0]), moved.index(headings[0]))
    moved.insert(end + 1, items[0])
    return _reordered(lines, moved)


def move_to_an_end(request: Request, sheet: Sheet) -> Edits:
    """An item, to the top or the bottom of its list."""
    end, lines = request.asks(AN_END), lines_of(sheet)
    if not end or sheet.kind != "lines" or not request.has_only_verbs("move", "set"):
        return []
    items = _items(lines) or list(filter(None, lines))
    meant = lines_meant(request, items)
    if len(meant) != 1 or any(quote not in meant[0] for quote in request.quotes):
        return []
    if lines[lines.index(items[0]) :][: len(items)] != items:
        return []  # there are several lists
    others = [item for item in items if item != meant[0]]
    return _reordered(items, meant + others if TOP.search(end[0]) else others + meant)


def _reordered(old: list[str], new: list[str]) -> Edits:
    return [("\n".join(old), "\n".join(new))] if new != old and len(new) == len(old) else []


def _bullet(line: str) -> str:
    """With its indentation."""
    return str(BULLET.findall(line)[0])


def _items(lines: list[str]) -> list[str]:
    return [line for line in lines if _bullet(line).strip()]


def _headings_named(text: str, lines: list[str], mark: str) -> list[str]:
    return [line for line in lines if line.startswith(mark) and contains(text, line.lstrip("# "))]


def _end_of_section(lines: list[str], heading: str) -> str:
    last = heading
    for line in lines[lines.index(heading) + 1 :]:
        if HEADING.match(line):
            break
        last = line if line.strip() else last
    return last
