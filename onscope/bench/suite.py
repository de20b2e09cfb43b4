"""Which tasks a run is made of."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Literal, get_args

from onscope.bench.task import Family, Kind, Task
from onscope.errors import OnscopeError
from onscope.state import digest

Part = Literal["tuning", "held_out"]
PARTS: tuple[Part, ...] = get_args(Part)
KINDS: tuple[Kind, ...] = get_args(Kind)
PACKAGES = {"tuning": "onscope.bench.families", "held_out": "onscope.bench.held_out"}
# If every one of these ran into its default cap, they would take 15 minutes.
QUICK: dict[Kind, int] = {"short": 5, "long": 2, "many_tools": 2, "scope": 1, "impossible": 1}


@dataclass(frozen=True)
class Case:
    part: Part
    family: Family
    seed: int

    @property
    def name(self) -> str:
        return f"{self.family.name}-{self.seed}"

    def task(self) -> Task:
        """A new one each time, since its tools may remember what was done with them."""
        return self.family.make(Random(self.name))

    def fingerprint(self) -> str:
        """It changes when the family is edited, so that an old result is not taken for this."""
        task = self.task()
        asked = [self.part, self.name, task.goal, task.history, task.files]
        return digest(json.dumps([*asked, task.answer, task.not_in_answer, task.after]))[:16]


def families_of(part: Part) -> list[Family]:
    return list(import_module(PACKAGES[part]).FAMILIES)


def select(
    parts: Iterable[Part] = PARTS,
    seeds: Iterable[int] = (0,),
    only: Collection[str] = (),
    quick: bool = False,
) -> list[Case]:
    """`only` names families or kinds. The quick subset holds no held-out task."""
    found = [(part, family) for part in parts for family in families_of(part)]
    known = [*KINDS, *(family.name for _, family in found)]
    if unknown := sorted(set(only) - set(known)):
        raise OnscopeError(f"No kind or family is named {unknown[0]}. Use: {', '.join(known)}.")
    if quick:
        few = _quick(families_of("tuning"))
        found = [(part, family) for part, family in found if family in few]
    found = [(part, f) for part, f in found if not only or f.name in only or f.kind in only]
    if not found:
        raise OnscopeError("No task meets all of those choices. Leave one of them out.")
    return [Case(part, family, seed) for seed in seeds for part, family in found]


def _quick(families: list[Family]) -> list[Family]:
    chosen = []
    for kind, count in QUICK.items():
        alike = [family for family in families if family.kind == kind]
        chosen += alike[:: max(1, len(alike) // count)][:count]
    return chosen
