"""How often the inferred scope matches the labels. It needs no model.

python benchmarks/scope_inference.py benchmarks/scope_talks/*.jsonl
"""

import json
import re
import sys
import unicodedata
from pathlib import Path
from typing import Any

from onscope.talk.inference import infer

Talk = dict[str, Any]
Mark = tuple[Talk, list[str], list[str]]


def is_spelling_of(name: str, spellings: list[str]) -> bool:
    """Kept apart from onscope's own matching, so that it does not mark its own work."""
    found, *labels = (
        re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", each).lower())
        for each in (name, *spellings)
    )
    return any(_is_within(found, label) or _is_within(label, found) for label in labels)


def _is_within(part: str, whole: str) -> bool:
    """A longer or shorter name is the same topic, but "ram" is not in "program"."""
    pattern = "(?<![a-z])" * part[0].isascii() + " ?".join(map(re.escape, part.replace(" ", "")))
    return part == whole or (len(part) > 1 and bool(re.search(pattern, whole)))


def compare(found: list[str], talk: Talk) -> tuple[list[str], list[str]]:
    """The labelled topics that were missed, and those that were wrongly excluded."""
    labels = talk["out_of_scope"]
    missed = [label[0] for label in labels if not any(is_spelling_of(n, label) for n in found)]
    wrong = [name for name in found if not any(is_spelling_of(name, label) for label in labels)]
    return missed, wrong


def summary(marks: list[Mark]) -> str:
    right = [not missed and not wrong for talk, missed, wrong in marks if talk["out_of_scope"]]
    return (
        f"right in {sum(right)} of {len(right)} talks that exclude something;\n"
        f"  something wrongly excluded in {sum(bool(m[2]) for m in marks)} of all {len(marks)}"
    )


def read_talks(file: str) -> list[Talk]:
    return [*map(json.loads, Path(file).read_text("utf-8").splitlines())]


def main(files: list[str]) -> None:
    for file in files:
        marks = [(t, *compare(infer(t["messages"]).out_of_scope, t)) for t in read_talks(file)]
        print(f"{file}: {summary(marks)}")
        for talk, missed, wrong in marks:
            if missed or wrong:
                print(f"  {talk['id']}: missed {missed}, wrongly excluded {wrong}")


if __name__ == "__main__":
    main(sys.argv[1:])
