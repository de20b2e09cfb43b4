"""Tools that look at the workspace."""

import math
import re
import time
from calendar import month_name
from collections.abc import Callable, Iterator
from contextlib import suppress

import regex

from onscope.errors import ToolError
from onscope.tools.excerpt import excerpt, line_scores
from onscope.tools.roles import File, Term
from onscope.tools.text import read_text
from onscope.tools.tool import Output, Topic, tool
from onscope.tools.workspace import Workspace, matches, matches_any
from onscope.words import clip, overlap, terms

EMPTY = "(empty)"
PAGE_CHARS = 16_000
SHOWN_FILES = 200
SHOWN_MATCHES = 30
SEARCH_SECONDS = 20.0
MOST_MATCHES = 50_000
LINES_AT_ONCE = 5000
REGEX_SECONDS = 1.0
DEFINES = re.compile(
    r"\s*(?:(?:export|default|async|pub|public|private|static)\s+)*"
    r"(?:(?:def|class|function|fn|func|struct|interface|type|enum|const|let|var)\s+(\w+)"
    r"|[\"']?([\w.-]+)[\"']?\s*[:=](?!=))"
)
PART = re.compile(
    r"\s*(?:export |async |pub )*(?:def|function|fn|func) (?P<code>\w+)|\[([\w. -]+)\]\s*$"
    r"|[\s-]*\"?name\"? ?[:=] ?\"?([\w.@/-]+)"
)
PART_LINES = 40
KINDS_OF_VALUE = {
    "version": re.compile(r"[=~^]=? ?\d+\.\d+\.|[=>~]= ?\d+\.\d|\bv?\d+\.\d+\.\d+(?!\.?\d)"),
    "email address": re.compile(r"\w@[\w-]+\.\w"),
    "host server": re.compile(r"[a-z]\.[a-z]+:\d{2,5}\b(?!:)"),
    "error fail": re.compile(r"\b(?:ERROR|FATAL|CRITICAL)\b"),
    "url link": re.compile(r"\bhttps?://"),
    "date": re.compile(r"\b\d{4}-\d\d-\d\d\b"),
}

MONTHS = set(terms(" ".join(month_name))) - {"may", "march"}

Match = tuple[float, str, int, str]  # score, path, line number, line


@tool(
    group="search",
    read_only=True,
    does=["list"],
    keywords="list files folder directory named extension many 一覧 フォルダ ファイル名",
)
def file_search(workspace: Workspace, pattern: str, about: str = "") -> Output:
    """List files by name, folder or glob."""
    files, pattern = workspace.files(), pattern.strip().removeprefix("./")
    wanted = set(terms(pattern))
    patterns = pattern.split(", ") if pattern.strip(".") else ["*"]
    found = [file for file in files if matches_any(file, patterns)]
    if not found and wanted and "*" not in pattern and not pattern.endswith("/"):
        found = [file for file in files if overlap(file, wanted) == len(wanted)]
    if about:
        found, pattern = _singled_out(workspace, found, set(terms(about))), f"{pattern} and {about}"
    more = [f"[{len(found) - SHOWN_FILES} more not shown]"] * (len(found) > SHOWN_FILES)
    heading = (
        f"{len(found)} {'file matches' if len(found) == 1 else 'files match'} {pattern or '*'}"
    )
    return Output("\n".join([heading, *found[:SHOWN_FILES], *more]), items=found)


@tool(
    group="search",
    read_only=True,
    does=["search"],
    keywords="where defined definition contain mention function class call 検索 定義 どこ 関数",
)
def grep_code(workspace: Workspace, text: Term, within: str = "./") -> Output:
    """Search inside the files for a word, name or regular expression."""
    if not text.strip():
        raise ToolError("Give a word to search for.")
    try:
        found = _search(workspace, within, _exactly(text)) or _closest(workspace, within, text)
    except TimeoutError as error:
        raise ToolError("The search takes too long. Use a rarer word or one folder.") from error
    found.sort(key=lambda match: -match[0])
    lines = [f"{path}:{number}: {line}" for _, path, number, line in found[:SHOWN_MATCHES]]
    lines += [f"[{len(found) - SHOWN_MATCHES} more not shown]"] * (len(found) > SHOWN_MATCHES)
    files = list(dict.fromkeys(path for _, path, _, _ in found))
    lines += _columns(workspace, found[:SHOWN_MATCHES])
    return Output("\n".join(lines) or f"No file contains {text}", items=files)


@tool(group="code", read_only=True, does=["read"], keywords="open show content value 読 内容")
def read_file(workspace: Workspace, topic: Topic, path: File, from_line: int = 0) -> str:
    """Read a file. Of a long one it gives the parts that matter, or a page from a line."""
    text = read_text(workspace.file(path)).text
    if from_line <= 0:
        return excerpt(text.rstrip("\n"), topic, PAGE_CHARS) or EMPTY
    lines = text.splitlines()[from_line - 1 :]
    if not lines:
        raise ToolError(f"{path} ends before line {from_line}.")
    rest = "\n".join(lines)
    if len(rest) <= PAGE_CHARS:
        return rest
    page = rest[:PAGE_CHARS].rpartition("\n")[0] or rest[:PAGE_CHARS] + "[…]"
    following = from_line + page.count("\n") + 1
    return f"{page}\n[more follows: read from_line {following}]"


def is_discussed_in(workspace: Workspace, topic: str) -> bool:
    """Whether some line has most of the topic's words: a sign that a question is about it."""
    with suppress(TimeoutError):
        return bool(_closest(workspace, "./", topic, share=0.6))
    return True


def kinds_of_value(line: str) -> str:
    """The words by which a line's values are asked for: `redis==4.6` does not say "version"."""
    return " ".join(kind for kind, look in KINDS_OF_VALUE.items() if look.search(line[:500]))


def defined_name(line: str) -> str:
    match = DEFINES.match(line)
    return (match[1] or match[2]) if match else ""


def _columns(workspace: Workspace, hits: list[Match]) -> list[str]:
    """A row means little without its heading, and no column could be withheld from it."""
    paths = dict.fromkeys(path for _, path, number, _ in hits if number > 1)
    tables = (path for path in paths if path.lower().endswith(".csv"))
    headings = {path: read_text(workspace.root / path).text.partition("\n")[0] for path in tables}
    return [f"[columns of {path}: {clip(heading, 1000)}]" for path, heading in headings.items()]


def _singled_out(workspace: Workspace, files: list[str], wanted: set[str]) -> list[str]:
    """The files that the words tell from the others: by their names, or else by what is in them."""
    in_name = {path: wanted & set(terms(path)) for path in files}
    in_text = {
        path: wanted & set(terms(" ".join(lines[:200])))
        for path, lines in _texts(workspace, "./")
        if path in in_name
    }
    exact = {term for term in wanted if term.isdigit() or term in MONTHS}
    if any(
        not any(term in in_name[path] | in_text.get(path, set()) for path in files)
        for term in exact
    ):
        return []  # no other year or month will do
    for shared in (in_name, in_text):
        telling = [found - set.intersection(*shared.values()) for found in shared.values()]
        if best := max(map(len, telling), default=0):
            return [path for path, found in zip(shared, telling, strict=True) if len(found) == best]
    return [path for path in files if wanted <= in_name[path] | in_text.get(path, set())]


Scorer = Callable[[str, list[str]], dict[int, float]]  # (path, lines) -> score by line index


def _exactly(text: str) -> Scorer:
    ways = [regex.escape(text)]
    with suppress(regex.error):
        # Compiling writes counted repeats out, so nested ones would take gigabytes.
        repeats = math.prod(int(count) or 1 for count in re.findall(r"\{(\d{1,9})", text))
        if re.search(r"[\\|^$*+\[]", text) and repeats < 10_000:
            ways.append(regex.compile(text).pattern)
    patterns = [regex.compile(way, regex.IGNORECASE) for way in ways]
    wanted = terms(text)

    def score(_: str, lines: list[str]) -> dict[int, float]:
        return {
            index: 1 + _defines(line, wanted) + (text in line) / 2
            for index, line in enumerate(lines)
            if any(pattern.search(line, timeout=REGEX_SECONDS) for pattern in patterns)
        }

    return score


def _closest(workspace: Workspace, within: str, text: str, share: float = 0.5) -> list[Match]:
    """For a phrase that occurs nowhere: the lines with the most of its words."""
    wanted = set(terms(text))
    needed = len(wanted) * (share if " " in text.strip() else 1)  # a name has to be there whole

    def score(path: str, lines: list[str]) -> dict[int, float]:
        around = f"{path} {lines[0] if path.endswith(('.csv', '.tsv')) else ''}"
        shared = {
            i: overlap(f"{around} {_with_its_part(lines, i)} {kinds_of_value(lines[i])}", wanted)
            for i in line_scores(lines, wanted)
        }
        return {i: n + _defines(lines[i], list(wanted)) for i, n in shared.items() if n >= needed}

    found = _search(workspace, within, score)
    best = max((match[0] for match in found), default=0)
    return [match for match in found if match[0] > best - 1.5]


def _with_its_part(lines: list[str], at: int) -> str:
    """A line with the name of the function, section or named block that it is in."""
    line, is_indented = clip(lines[at], 160), lines[at][:1].isspace()
    for above in [] if PART.match(lines[at]) else reversed(lines[max(0, at - PART_LINES) : at]):
        if (part := PART.match(above)) and (is_indented or not part["code"]):
            return f"{line} (in {part[part.lastindex or 0]})"
        if not above.strip() and not is_indented:
            break
    return line


def _defines(line: str, wanted: list[str]) -> float:
    name = set(terms(defined_name(line)))
    return len(name.intersection(wanted)) / len(name) * 2 if name else 0


def _search(workspace: Workspace, within: str, score: Scorer) -> list[Match]:
    found: list[Match] = []
    deadline = time.monotonic() + SEARCH_SECONDS
    for path, lines in _texts(workspace, within):
        for start in range(0, len(lines), LINES_AT_ONCE):
            scores = score(path, lines[start : start + LINES_AT_ONCE])
            found += [
                (n, path, start + at + 1, _with_its_part(lines, start + at))
                for at, n in scores.items()
            ]
            if time.monotonic() > deadline or len(found) > MOST_MATCHES:
                raise TimeoutError
    return found


def _texts(workspace: Workspace, within: str) -> Iterator[tuple[str, list[str]]]:
    for path in workspace.files():
        if matches(path, within) or matches(path, within + "/"):
            with suppress(ToolError, OSError):  # binary, huge or unreadable
                yield path, read_text(workspace.root / path).text.split("\n")
