"""Files that a result points to. A small model cannot tell when a trail ends; code can."""

import posixpath
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from onscope.state import LedgerEntry
from onscope.words import overlap, terms

NAME = re.compile(r"[\w./-]*\w", re.ASCII)
IMPORT = re.compile(r"^\s*(?:from ([\w.]+) import ([\w, ]+)|import ([\w.]+))", re.MULTILINE)
ONWARD = re.compile(
    r"\b(?:next|continue|go to|proceed|see|open|read|follow)|次|続き|参照", re.IGNORECASE
)
AWAY = re.compile(
    r"\b(?:not|ignore|never|previous|prev|came from|decoy|don't|avoid)\b|前の|無視", re.I
)
REDIRECT = re.compile(
    r"\b(?:is gone|is now|no more|generated|takes? precedence|overridden|moved|obsolete|deprecated"
    r"|outdated|out of date"
    r"|superseded|no longer|instead|replaced by"
    r"|relocated|migrated|stale|now (?:lives?|in|kept|stored|set|read)|not used|(?:do not"
    r"|never) (?:use|edit))\b"
    r"|移動|移行|現在は|凍結|移り|廃止|古い|代わり|使われていません",
    re.IGNORECASE,
)
TEST_FILE = re.compile(r"(?:^|/)(?:tests?/|__tests__/|test_|conftest\.py)|[._](?:test|spec)\.\w+$")
FAR_END = re.compile(
    r"\b(?:last|end|ends up|final(?:ly)?|back|each|every|ultimate(?:ly)?|eventually|original|root"
    r"|effective|inherit\w*)\b|最後|最終|大元|行き着",
    re.IGNORECASE,
)
SPARE_COPY = re.compile(r"backup|example|sample|archive|\bold\b|\.bak$|^docs?/|\.md$")
HEADER_LINES = 6


def named_files(text: str, files: Sequence[str], beside: str = "") -> list[str]:
    """Workspace files that a text names, in order. A bare name is tried next to `beside` first."""
    known, folder = set(files), PurePosixPath(beside).parent
    found = []
    # Japanese has no spaces to tell where a name ends, so those names are looked for whole.
    unspaced = [
        f
        for f in files
        if not f.isascii() and re.search(rf"(?<!\d){re.escape(PurePosixPath(f).name)}", text)
    ]
    unspaced = [f for f in unspaced if f in text] or unspaced
    for token in dict.fromkeys(unspaced + NAME.findall(text)):
        name = token.removeprefix("./")
        if not re.search(r"[./_\d-]", name):  # an ordinary word
            continue
        suffix = PurePosixPath(beside).suffix
        near = posixpath.normpath(folder / name)
        tries = [near, name, near + suffix, name.replace(".", "/") + ".py"]
        path = next((each for each in tries if each in known), None)
        if path is None and re.search(r"\.[a-z]{1,5}$", name):
            ending = [file for file in files if file.endswith("/" + name)]
            path = ending[0] if len(ending) == 1 else None
        if path and path != beside:
            found.append(path)
    return list(dict.fromkeys(found))


def next_files(entry: LedgerEntry, unread: Sequence[str]) -> list[str]:
    """Where a trail goes on. More than one means that the model has to choose."""
    scores = {
        path: bool(ONWARD.search(sentence)) - 2 * bool(AWAY.search(sentence))
        for sentence in re.split(r"\n|[.;,]\s|。", entry.result)
        for path in named_files(sentence, unread, entry.args.get("path", ""))
    }
    return [path for path, score in scores.items() if score == max(scores.values()) >= 0]


def redirect(
    entry: LedgerEntry, unread: Sequence[str], wanted: set[str], doubted: bool
) -> str | None:
    """The file that this one says to use in its place. Of a `doubted` file, a hint is enough."""
    lines = entry.result.splitlines()
    for index, line in enumerate(lines):
        if REDIRECT.search(line) and (index < HEADER_LINES or overlap(line, wanted)):
            nearby = "\n".join(lines[index : index + 3])
        elif len(lines) <= HEADER_LINES and _points_to_the_answer(lines, index, wanted, doubted):
            nearby = line
        else:
            continue
        if len(found := named_files(nearby, unread, entry.args.get("path", ""))) == 1:
            return found[0]
    return None


def _points_to_the_answer(lines: list[str], index: int, wanted: set[str], doubted: bool) -> bool:
    """A short file has "see x" where the answer should be, or where a part of it should."""
    here = wanted.intersection(terms(lines[index]))
    elsewhere = wanted.intersection(terms(" ".join(lines[:index] + lines[index + 1 :])))
    points = ONWARD.search(lines[index]) or (doubted and here)
    return bool(points and (not elsewhere or here - elsewhere))


def breaks_off(entry: LedgerEntry, wanted: set[str]) -> bool:
    """The last file of a trail only points on: to a file that is missing, or back in a circle."""
    lines = entry.result.splitlines()
    pointers = [
        line for line in lines if ONWARD.search(line) and re.search(r"\w\.[a-z]{2,4}\b", line)
    ]
    return bool(pointers) and not overlap(" ".join(set(lines) - set(pointers)), wanted)


def namesake(path: str, files: Sequence[str]) -> str | None:
    """The one other file of that name, in whatever folder, case, extension or later version."""
    stem = PurePosixPath(path).stem.lower()
    stems = {file: PurePosixPath(file).stem.lower() for file in files if file != path}
    found = [file for file in stems if stems[file] == stem]
    found = found or [file for file in stems if re.match(rf"{re.escape(stem)}[-_. ]", stems[file])]
    return found[0] if len(found) == 1 else None


def suspects(entries: Sequence[LedgerEntry], files: Sequence[str]) -> list[str]:
    """Files to read after a failed test run: those that it names, and what the tests import."""
    found = []
    for entry in entries:
        path = entry.args.get("path", "")
        if not entry.ok and not path:
            found += named_files(entry.result, files)
        elif TEST_FILE.search(path):
            for package, members, module in IMPORT.findall(entry.result):
                names = [module or package, *(f"{package}.{m.strip()}" for m in members.split(","))]
                as_paths = " ".join(name.strip(".").replace(".", "/") + ".py" for name in names)
                found += named_files(as_paths, files, path)
    return list(dict.fromkeys(found))
