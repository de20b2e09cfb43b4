"""Fits the weights in onscope/talk/weights.py to labelled talks. It needs no model.

    python benchmarks/scope_fit.py benchmarks/scope_talks/{development,short}.jsonl

It scores each writer's talks with weights fitted to all the others, and then rewrites the numbers
in that file. Talks with no `writer` are only ever fitted to.
"""

import math
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from scope_inference import Mark, compare, is_spelling_of, read_talks, summary

from onscope.talk import weighing, weights
from onscope.talk.following import Talk

# In this order, since each may draw on the ones before it.
TABLES = [weights.DISMISSED, weights.LIKELIEST, weights.NARROWED, weights.FELLOW]
USUAL_WEIGHT, PULL = 0.5, 1.0  # where a weight rests without evidence, and how firmly
# A new talk often lacks these signs, since its wording or its keys are new. So every example is
# also shown without each group, and the other signs learn to stand in.
FRAGILE = [
    {"plain", "dismissal"},
    {"cause", "effect", "laid out", "listed", "all others named"},
    {"measured", "last key", "no key", "before a key", "echoed"},
]
Example = tuple[dict[str, Any], dict[str, set[str]]]


def variants(signs: set[str]) -> list[set[str]]:
    """The assistant in these talks is terse, but a real one may echo every name."""
    without = [signs - group for group in (*FRAGILE, FRAGILE[1] | FRAGILE[2])]
    return [signs, signs, signs | {"echoed"}, *without]


def answers(table: dict[str, float], examples: list[Example]) -> list[tuple[set[str], bool]]:
    """Which topic it is, and which go with it, is asked only of talks that exclude something."""
    return [
        (variant, any(is_spelling_of(name, label) for label in talk["out_of_scope"]))
        for talk, topics in examples
        if talk["out_of_scope"] or table is weights.DISMISSED or table is weights.NARROWED
        for asked, name, signs in weighing.questions(topics)
        if asked is table
        for variant in variants({"prior", *signs})
    ]


def fit(table: dict[str, float], examples: list[Example]) -> None:
    """Logistic regression by Newton's method, in which no weight may change its direction."""
    rows, share = answers(table, examples), 1 / len(variants(set()))
    direction = np.copysign(1, list(table.values()))
    seen = np.array([[sign in signs for sign in table] for signs, _ in rows]) * direction
    is_out = np.array([label for _, label in rows])
    pull = np.array([0.01 if sign == "prior" else PULL for sign in table])
    sizes = np.zeros(len(table))
    for _ in range(15):
        chance = 1 / (1 + np.exp(-seen @ sizes))
        slope = share * seen.T @ (chance - is_out) + pull * (sizes - USUAL_WEIGHT)
        curve = share * (seen.T * chance * (1 - chance)) @ seen + np.diag(pull)
        free = (sizes > 0) | (slope < 0)
        sizes[free] -= 0.8 * np.linalg.solve(curve[np.ix_(free, free)], slope[free])
        sizes = np.maximum(sizes, 0)
    for sign, size in zip(table, sizes, strict=True):
        table[sign] = math.copysign(round(size, 1), table[sign])


def fit_all(examples: list[Example]) -> None:
    for table in TABLES:
        fit(table, examples)


def cross_validate(examples: list[Example]) -> list[Mark]:
    marks = []
    for writer in {talk["writer"] for talk, _ in examples if "writer" in talk}:
        fit_all([each for each in examples if each[0].get("writer") != writer])
        for talk, signs in examples:
            if talk.get("writer") == writer:
                marks.append((talk, *compare(weighing.left_out(signs), talk)))
    return marks


def save() -> None:
    file = Path(weights.__file__)
    values = (value for table in TABLES for value in table.values())
    text = re.sub(r'(?<=": )-?[\d.]+', lambda _: str(next(values)), file.read_text("utf-8"))
    file.write_text(text, "utf-8")


def main(files: list[str]) -> None:
    examples = [(talk, Talk(talk["messages"]).signs()) for f in files for talk in read_talks(f)]
    print("Cross-validated by writer:", summary(cross_validate(examples)))
    fit_all(examples)
    save()


if __name__ == "__main__":
    main(sys.argv[1:])
