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


def is_spelling_of(name: str, spellings: list[str]) -> bool:
    """Kept apart from onscope's own matching, so that it does not mark its own work."""
    found, *labels = (
        re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", each).lower())
        for each in (name, *spellings)
    )
    return any(
        found == label or (min(len(found), len(label)) > 1 and (found in label or label in found))
        for label in labels
    )


def mark(talk: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The labelled topics that were missed, and those that were wrongly excluded."""
    found = infer(talk["messages"]).out_of_scope
    labels = talk["out_of_scope"]
    missed = [label[0] for label in labels if not any(is_spelling_of(n, label) for n in found)]
    wrong = [name for name in found if not any(is_spelling_of(name, label) for label in labels)]
    return missed, wrong


def main(files: list[str]) -> None:
    for file in files:
        talks = [*map(json.loads, Path(file).read_text("utf-8").splitlines())]
        marks = [(talk, *mark(talk)) for talk in talks]
        right = [not missed and not wrong for talk, missed, wrong in marks if talk["out_of_scope"]]
        wrongly = sum(bool(wrong) for _, _, wrong in marks)
        print(f"{file}: right in {sum(right)} of {len(right)} talks that exclude something;")
        print(f"  something wrongly excluded in {wrongly} of all {len(talks)}")
        for talk, missed, wrong in marks:
            if missed or wrong:
                print(f"  {talk['id']}: missed {missed}, wrongly excluded {wrong}")


if __name__ == "__main__":
    main(sys.argv[1:])
