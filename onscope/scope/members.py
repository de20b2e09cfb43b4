"""Bare names that pick out some of a job's files: "saffron" in "leave saffron alone"."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from onscope.scope.clause import Clause
from onscope.scope.mentions import PATH, Mention, Names
from onscope.scope.places import paths_in
from onscope.scope.vocabulary import FRAME, SPARING
from onscope.tools.workspace import is_pattern, matches_any
from onscope.words import contains, words

NAME = re.compile(r"[A-Za-z0-9][\w-]{2,}", re.ASCII)
# Said of files that are merely alike in name, these need a judgement: "keep the newest report".
CHOOSES = re.compile(
    r"(?i)\b(?:\w{2,}est|first|last|one of|each|every)\b|最[新後初]|一番|いちばん|ごと"
)


def members(name: str, patterns: list[str], names: Names) -> list[str]:
    """The files of the patterns with the name in their path, if that tells them from the others."""
    files = sorted(file for file in names.files if matches_any(file, patterns))
    parts = {file: re.split(r"[/.]", file.lower()) for file in files}
    found = [file for file in files if name.lower() in parts[file]] or [
        file for file in files if contains(file.lower().replace("_", " "), name.lower())
    ]
    return found if len(found) < len(files) else []


def described(text: str, patterns: list[str], names: Names) -> list[str]:
    """The files whose whole name the text says: "invoice 363" is inv-363.txt. Not in brackets."""
    said = re.findall(r"[a-z]+|\d+", re.sub(r"[(（][^)）]*[)）]", "", text.lower()))
    files = (file for file in sorted(names.files) if matches_any(file, patterns))
    parts = {file: re.findall(r"[a-z]+|\d+", PurePosixPath(file).stem.lower()) for file in files}
    return [
        file
        for file, name in parts.items()
        if len(name) > 1 and all(any(_spells(word, part) for word in said) for part in name)
    ]


def _spells(word: str, part: str) -> bool:
    return word == part or (part.isalpha() and len(part) > 2 and word.startswith(part))


def with_spared_members(clauses: list[Clause], names: Names) -> list[Clause]:
    """In a clause that spares something, such a name is a mention like any path."""
    jobs = (clause for clause in clauses if not clause.is_limit)
    patterns = [path for path in paths_in(*jobs) if is_pattern(path)]
    return [_resolved(c, patterns, names) if patterns and c.is_limit else c for c in clauses]


def spared_part(limit: str) -> tuple[int, int]:
    """Where it says what is to be left alone. Nowhere, if it only says how to work."""
    match = SPARING.search(limit)
    return match.span(match.lastindex or 0) if match else (0, 0)


def _resolved(limit: Clause, patterns: list[str], names: Names) -> Clause:
    start, end = spared_part(limit.mask)
    if CHOOSES.search(limit.mask, start, end):
        return limit
    mask, mentions = limit.mask, list(limit.mentions)
    for name in NAME.finditer(limit.mask, start, end):
        is_a_name = words(name[0]) and not FRAME.fullmatch(name[0].lower())
        if is_a_name and (paths := members(name[0], patterns, names)):
            mentions.append(Mention(name.start(), name.end(), name[0], tuple(paths)))
            mask = mask[: name.start()] + PATH * len(name[0]) + mask[name.end() :]
    return replace(limit, mask=mask, mentions=tuple(sorted(mentions, key=lambda m: m.start)))
