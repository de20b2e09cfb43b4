"""Small edits whose place the file's own text settles: a cell, a tick, a comment, a neighbour."""

import json
import re

from onscope.planning.routines.mending import broken_json
from onscope.planning.routines.request import MOVES, REMOVES, Edits, Request, wording
from onscope.planning.routines.rows import cell, computed_column, new_row
from onscope.scope.vocabulary import any_of
from onscope.state import Call, Want
from onscope.tools.records.sheet import Sheet, load
from onscope.words import NUMBER, best_matches, contains, terms

TICKS = any_of(r"(?:un)?tick|(?:un)?check|cross|mark|done|finished|completed?", "チェック|完了|済")
UNTICKS = any_of("untick|uncheck|not done|undone|reopen", "外し|未完了")
BOX = re.compile(r"(?<=[-*] )\[[ xX]\]")
UNCOMMENTS = any_of(
    r"uncomment|commented(?: out)?", "コメントアウトされ|コメントを[外解]|コメント解除"
)
COMMENTS = any_of(r"comment\b[^.]* out|(?:making it|into) a comment", "コメントアウトし")
COMMENT_MARK = re.compile(r"^(\s*)(?:#|//|;|--) ?")
NEIGHBOUR = re.compile(
    r"(?i)\b(?:(?P<after>after|below|under(?:neath)?|following|between)|(?P<before>before|above))\b(?P<line>.*)"
    r"|(?P<japanese>[^、]*?)の(?:すぐ|直)?(?:(?P<ato>後ろ?|あと|下|次)|前|上)(?:の行)?に"
)
CONFLICT = re.compile(
    r"^<{7} (?P<head>\S+)\n(?P<ours>.*?)^={7}\n(?P<theirs>.*?)^>{7} (?P<branch>\S+)", re.M | re.S
)
AN_END = re.compile(
    r"(?i)\b(?:move|bump)\b.* to the (?:top|bottom|end)\b|\b(?:make|so)\b.* the (?:first|last) (?:item|bullet)"
    r"|(?:先頭|一番上|末尾|最後)[にへ]移"
)
BULLET = re.compile(r"\s*(?:[-*] (?:\[[ xX]\] )?)?")


def touch_up(request: Request) -> Want | None:
    if not request.changes or len(request.links) != 1 or not request.files:
        return None
    path = request.files[0]
    sheet = load(request.workspace, [path])
    for way in (
        broken_json,
        computed_column,
        cell,
        new_row,
        _json_entry,
        _to_another_section,
        _to_an_end,
        _tick,
        _comment,
        _neighbour,
        _conflict,
    ):
        if edits := way(request, sheet):
            calls = [
                Call(tool="cut edit", args={"path": path, "old": old, "new": new})
                for old, new in edits
            ]
            return request.want(
                "add" if way in (new_row, _json_entry, _neighbour) else "edit", [path], calls
            )
    return None


def _lines_meant(request: Request, lines: list[str]) -> list[str]:
    """Those that the request spells out, or else the one that shares most words with it."""
    said = "\n".join(c.text for c in request.clauses if c not in request.limits).lower()
    bare = {line: re.sub(r"^\W+(?:x\] )?|\s*[=:].*", "", line).lower() for line in lines}
    spelled = [line for line in lines if bare[line] and contains(said, bare[line])]
    spelled = [
        line for line in spelled if not any(bare[line] in bare[o] != bare[line] for o in spelled)
    ]
    closest = best_matches(lines, terms(wording(request.orders + request.remarks)))
    return spelled or closest * (len(closest) == 1)


def _tick(request: Request, sheet: Sheet) -> Edits:
    boxes = [record.text.rstrip("\n") for record in sheet.records if BOX.search(record.text)]
    kinds = ("set", "act", "add") if request.asks(TICKS) else ("set",)  # an item may read as a verb
    is_another_job = (
        any(c.kind in ("delete", "discard", "move", "copy") for c in request.orders)
        or (not request.has_only_verbs(*kinds, "fix", "tell"))
        or re.search(r"(?i)\b(?:add|append)\b|追加", request.text)
    )
    if not request.says(TICKS) or is_another_job:
        return []
    box = "[ ]" if request.says(UNTICKS) else "[x]"
    return [
        (line, BOX.sub(box, line, 1)) for line in _lines_meant(request, boxes) if box not in line
    ]


def _comment(request: Request, sheet: Sheet) -> Edits:
    uncomments = bool(request.says(UNCOMMENTS))
    if (
        not (uncomments or request.asks(COMMENTS))
        or not request.has_only_verbs("set")
        or NUMBER.search(wording(request.orders))
    ):
        return []
    lines = [
        r.text.rstrip("\n") for r in sheet.records if bool(COMMENT_MARK.match(r.text)) == uncomments
    ]
    meant = _lines_meant(request, [line for line in lines if line.strip()])
    if uncomments:
        return [(line, COMMENT_MARK.sub(r"\1", line)) for line in meant]
    mark = "//" if re.search(r"\.(?:[jt]sx?|c|cpp|java|go|rs)$", request.files[0]) else "#"
    is_a_block = any(line.rstrip().endswith((":", "{", "(", "[")) for line in meant)
    return [] if is_a_block else [(line, re.sub(r"^(\s*)", rf"\1{mark} ", line)) for line in meant]


def _neighbour(request: Request, sheet: Sheet) -> Edits:
    """A new line next to one that is there, with the same bullet and indentation."""
    text = "\n".join(clause.text for clause in request.clauses if clause not in request.limits)
    lines = [record.text.rstrip("\n") for record in sheet.records]
    new = [
        quote
        for quote in request.quotes
        if not any(quote.lower() in line.lower() for line in lines)
    ]
    if (
        len(new) != 1
        or sheet.kind != "lines"
        or not request.has_only_verbs("add")
        or request.files[0].endswith(".json")
    ):
        return []
    place = NEIGHBOUR.search(text.replace(new[0], "").replace(request.files[0], "、"))
    headings = [
        line for line in lines if line.startswith("##") and contains(text, line.lstrip("# "))
    ]
    if not place and len(headings) == 1:  # "on the Tuesday list"
        line = _end_of_section(lines, headings[0])
        return [(line, f"{line}\n{_like(line, new[0])}")]
    named = place and (place["line"] or place["japanese"] or "").partition(" and ")[0]
    closest = best_matches(filter(str.strip, lines), terms(named or ""))
    closest = [
        line for line in closest if len(terms(line)) == min(len(terms(each)) for each in closest)
    ]
    if not place or len(closest) != 1:
        return []
    line, follows = closest[0], place["after"] or place["ato"]
    if follows and re.match(r"#+ |\[", line) and not re.search("right|just|directly|すぐ|直", text):
        line = _end_of_section(lines, line)
    added = _like(line, new[0])
    return [(line, f"{line}\n{added}" if follows else f"{added}\n{line}")]


def _like(neighbour: str, text: str) -> str:
    bullet = re.sub(r"\[[xX]\]", "[ ]", BULLET.findall(neighbour)[0])
    return text if BULLET.findall(text)[0] else bullet + text


def _to_another_section(request: Request, sheet: Sheet) -> Edits:
    """An item of a list, to the end of the list under another heading."""
    lines = [record.text.rstrip("\n") for record in sheet.records]
    if not (request.asks(MOVES) or request.asks(REMOVES)) or not request.files[0].endswith(".md"):
        return []
    items = _lines_meant(request, [line for line in lines if BULLET.findall(line)[0].strip()])
    headings = [
        line for line in lines if line.startswith("#") and contains(request.text, line.lstrip("# "))
    ]
    headings = (
        [heading for heading in headings if _heading_of(items[0], lines) != heading]
        if items
        else []
    )
    if len(items) != 1 or len(headings) != 1:
        return []
    moved = [line for line in lines if line != items[0]]
    moved.insert(moved.index(_end_of_section(moved, headings[0])) + 1, items[0])
    return [("\n".join(lines), "\n".join(moved))] if len(moved) == len(lines) else []


def _to_an_end(request: Request, sheet: Sheet) -> Edits:
    """An item, to the top or the bottom of its list."""
    end, lines = request.asks(AN_END), [record.text.rstrip("\n") for record in sheet.records]
    if not end or sheet.kind != "lines" or not request.has_only_verbs("move", "set"):
        return []
    items = [line for line in lines if BULLET.findall(line)[0].strip()] or [
        line for line in lines if line
    ]
    meant, start = _lines_meant(request, items), lines.index(items[0]) if items else 0
    is_one_list = lines[start : start + len(items)] == items
    if len(meant) != 1 or not is_one_list or any(quote not in meant[0] for quote in request.quotes):
        return []
    others = [item for item in items if item != meant[0]]
    moved = meant + others if re.search("top|first|先頭|一番上", end[0]) else others + meant
    return (
        [("\n".join(items), "\n".join(moved))]
        if moved != items and len(moved) == len(items)
        else []
    )


def _heading_of(line: str, lines: list[str]) -> str:
    return next((each for each in lines[: lines.index(line)][::-1] if each.startswith("#")), "")


def _conflict(request: Request, sheet: Sheet) -> Edits:
    """Git's conflict markers, settled for the side that the request names."""
    edits, text = [], request.text
    for conflict in CONFLICT.finditer(sheet.text_with(sheet.records)):
        ours = contains(text, conflict["head"]) or re.search(
            r"(?i)\b(?:ours|mine|my version)\b", text
        )
        theirs = contains(text, conflict["branch"]) or re.search(
            r"(?i)\b(?:theirs|incoming)\b", text
        )
        if bool(ours) == bool(theirs) or re.search(
            r"(?i)\b(?:discard|drop|wrong|not)\b|捨て", text
        ):
            return []
        edits.append((conflict[0], conflict["ours" if ours else "theirs"].removesuffix("\n")))
    return edits


def _end_of_section(lines: list[str], heading: str) -> str:
    last = heading
    for line in lines[lines.index(heading) + 1 :]:
        if re.match(r"#+ |\[", line):
            break
        last = line if line.strip() else last
    return last


def _json_entry(request: Request, sheet: Sheet) -> Edits:
    """A new key and value in one of a JSON file's objects."""
    path = request.files[0]
    if not path.endswith(".json") or sheet.kind != "lines" or not request.has_only_verbs("add"):
        return []
    if not any(clause.kind in ("add", "write") for clause in request.orders):
        return []
    lines = [record.text.rstrip("\n") for record in sheet.records]
    said = request.text.replace(path, " ")
    openings = best_matches([line for line in lines if re.search(r'": \{$', line)], terms(said))
    opening = min(openings, key=len, default="{")
    quoted = [quote for quote in request.quotes if f'"{quote}"' not in opening]
    spelled = re.search(
        r"(?i)(?:add|に) ?([\w@/.-]+)(?: =|:| をバージョン| version)? ([~^]?\d[\w.]*\w|\d|true|false)",
        said,
        re.ASCII,
    )
    pair = quoted if len(quoted) == 2 else [*spelled.groups()] if spelled else []
    if not pair or lines.count(opening) != 1 or any(f'"{pair[0]}":' in line for line in lines):
        return []
    at = lines.index(opening)
    indent = len(opening) - len(opening.lstrip())
    end = next(
        n for n in range(at + 1, len(lines)) if len(lines[n]) - len(lines[n].lstrip()) <= indent
    )
    value = (
        pair[1]
        if re.fullmatch(r"\d+|true|false", pair[1]) and len(quoted) != 2
        else json.dumps(pair[1], ensure_ascii=False)
    )
    inner = lines[at + 1][: len(lines[at + 1]) - len(lines[at + 1].lstrip())]
    old = "\n".join(lines[at:end])
    return [
        (
            old,
            f"{old}{',' * (end > at + 1)}\n{inner}{json.dumps(pair[0], ensure_ascii=False)}: {value}",
        )
    ]
