"""How the figures in a turn moved, and what that amounts to. A small model cannot compare."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from onscope.llm import Message
from onscope.state import Scope
from onscope.talk.aims import Aim, aim_for
from onscope.talk.spelling import Lexicon
from onscope.talk.tables import series_in

COUNTS_ROWS = re.compile(
    r"(?i)run|day|week|month|year|trial|test|attempt|try|step|epoch|id|no|v|version|lot"
    r"|before|after|old|new|[週日月年回前後]"
)


@dataclass(frozen=True)
class Move:
    name: str
    old: str  # both as they were written
    new: str
    aim: Aim
    is_knob: bool  # the user turned it, so its own move is neither good nor bad

    @property
    def values(self) -> tuple[float, float]:
        return _value(self.old), _value(self.new)

    @property
    def rose(self) -> bool:
        return _value(self.new) > _value(self.old)

    @property
    def is_good(self) -> bool | None:
        if self.aim.limit:
            was_met, is_met = map(self.aim.is_met_by, self.values)
            if was_met != is_met:
                return is_met
            return None if is_met or self.rose == self.aim.up else False
        return None if self.aim.up is None else self.rose == self.aim.up


def moves_in(data: str, scope: Scope, messages: Sequence[Message]) -> list[Move]:
    """From first to last, for each series that went one way only."""
    lexicon = Lexicon.of(scope)
    knobs = {cause for cause, _ in scope.relations} - {effect for _, effect in scope.relations}
    series = {n: f for n, f in series_in(data).items() if not COUNTS_ROWS.fullmatch(n)}
    topics = {name: next(iter(lexicon.find(f"{name}=")), "") for name in series}
    # With no word on what causes what, people write down first what they changed.
    guesses_knob = len(series) > 1 and not knobs.intersection(topics.values())
    first = min(series, key=data.find, default="")
    moves = []
    for name, figures in series.items():
        values = [*map(_value, figures)]
        if values[0] != values[-1] and sorted(values) in (values, values[::-1]):
            aim = aim_for(name, topics[name], lexicon, messages)
            is_knob = topics[name] in knobs or (guesses_knob and name == first and aim.up is None)
            moves.append(Move(name, figures[0], figures[-1], aim, is_knob))
    return moves


def verdict(moves: Sequence[Move], data: str, scope: Scope) -> bool | None:
    """Whether the change is for the better. None unless every result is known, and all agree."""
    lexicon, series = Lexicon.of(scope), series_in(data)
    steady = [name for name, figures in series.items() if len(set(figures)) == 1 < len(figures)]
    read = lexicon.find("\n".join(f"{name}=" for name in [*steady, *(m.name for m in moves)]))
    results = {effect for _, effect in scope.relations} or set(scope.in_scope)
    if results.intersection(lexicon.find(data)) - set(read):
        return None
    votes = {move.is_good for move in moves if not move.is_knob}
    return votes.pop() if len(votes) == 1 else None


def numbers_from(data: str) -> list[str]:
    """Percentages, differences and ratios that a reply may quote."""
    derived: list[float] = []
    for figures in series_in(data).values():
        values = [*map(_value, figures)]
        derived += [100 * value for value in values if 0 < value < 1]
        old, new = values[0], values[-1]
        if old != new:
            derived += [abs(new - old), 100 * abs(new - old) * (max(values) <= 1)]
            derived += [100 * abs(new - old) / abs(old), new / old] if old else []
    return [f"{round(value, digits):g}" for value in derived for digits in (0, 1, 2)]


def _value(figure: str) -> float:
    return float(figure.replace(",", ""))
