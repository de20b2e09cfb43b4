"""The values that the request, or an earlier result, really holds for a tool's parameters."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from onscope.context import Context
from onscope.planning.own import records
from onscope.planning.own.japanese import in_english
from onscope.planning.own.literals import NAMING, Literal, literals
from onscope.planning.own.matching import Catalogue, catalogue, matches, stems
from onscope.planning.own.parameters import Parameter, parameters_of, stated
from onscope.planning.own.readers import only_reads
from onscope.planning.own.suppliers import AMOUNTS, supplies
from onscope.scope.vocabulary import PRONOUN
from onscope.state import LedgerEntry, State, Want
from onscope.tools.tool import Tool
from onscope.words import contains, words

UP_TO_A_LEVEL = re.compile(r"\b(?:so that|so (?:the|my|it|i|we)|reach|bring\b.*\bto|up to)\b", re.I)
TELLING = (*NAMING, "code", "date", "time")
LONGEST_CHAIN = 2  # look-ups before a call


@dataclass(frozen=True)
class Sources:
    """Where one clause gets its values from."""

    state: State
    context: Context
    index: int

    @property
    def want(self) -> Want:
        return self.state.goal.wants[self.index]

    @property
    def tools(self) -> Catalogue:
        return catalogue(self.context.toolbox)

    @cached_property
    def texts(self) -> list[str]:
        """In English, the nearest first: the clause, what is said beside it, the other clauses."""
        wants = self.state.goal.wants
        others = [*reversed(wants[: self.index]), *wants[self.index + 1 :]]
        texts = [self.want.clause, self.want.remarks, *(want.wording for want in others)]
        texts += [self.want.condition.text] if self.want.condition else []
        # "Do not close T1, just show it". An action takes nothing from a prohibition.
        texts += [self.state.goal.text] * (self.want.action == "look")
        return [self.tools.english(text) for text in texts]

    @cached_property
    def given(self) -> list[Literal]:
        """The names and ids that say what the clause is about."""
        tiers = [" . ".join(self.texts[:2]), *self.texts[2:]]
        found = (literals(text, self.tools.known) for text in tiers)
        return next((each for each in found if any(e.kind in TELLING for e in each)), [])

    @property
    def refers_to_the_talk(self) -> bool:
        """ "Cancel it" may mean what an earlier turn was about, which the model gets to read."""
        return len(self.state.messages) > 1 and not self.given

    def values(self, parameter: Parameter) -> list[Any]:
        if self._is_a_difference(parameter):
            levels, targets = self.looked_up(parameter), self.in_request(parameter)
            is_clear = len(levels) == len(targets) == 1 and targets[0] > levels[0]
            return [round(targets[0] - levels[0], 6)] if is_clear else []
        if _is_added(parameter):  # what there is now says nothing of how much to add
            return self.in_request(parameter)
        if parameter.sort == "number" and re.search(r"\bhalf\b", self.texts[0]):
            halves = (parameter.typed(str(value / 2)) for value in self.looked_up(parameter))
            return self.in_request(parameter) or [half for half in halves if half is not None]
        return self.in_request(parameter) or self.looked_up(parameter)

    def in_request(self, parameter: Parameter) -> list[Any]:
        is_shared = parameter.sort in ("id", "person", "title", "word", "email", "date")
        for at, text in enumerate(self.texts):
            found = literals(text, self.tools.known)
            if at > 1 and not is_shared:  # an amount belongs to its own clause
                found = [each for each in found if each.label & parameter.nouns]
            values = stated(parameter, found, text, self.tools.subjects)
            if values := [value for value in values if not self._was_unknown(parameter, value)]:
                return values
            if at == 1 and parameter.sort == "id" and self._names_its_own():
                break
        return []

    def looked_up(self, parameter: Parameter) -> list[Any]:
        for entry in reversed(self.state.evidence[-30:]):
            tool = self.context.tool(entry.tool)
            is_about_another = entry.want != self.index and self._names_its_own()
            if entry.ok and tool and not is_about_another and self.supplies(tool, parameter):
                return self._in_result(parameter, entry)
        return []

    def look_ups(self, tool: Tool, depth: int = LONGEST_CHAIN) -> list[Tool] | None:
        """The calls that have to come first. None if nothing can give an id that it needs."""
        found: list[Tool] = []
        for parameter in parameters_of(tool):
            if parameter.name in tool.required and self._is_to_look_up(parameter):
                chain = self._chain(parameter, depth) if depth else None
                if chain is None and parameter.sort == "id":
                    return None
                found += [each for each in chain or [] if each not in found]
        return found

    def supplies(self, tool: Tool, parameter: Parameter) -> float:
        return supplies(tool, parameter, " ".join(self.texts[:2]), self.tools.subjects)

    def _chain(self, parameter: Parameter, depth: int) -> list[Tool] | None:
        fit = {each.tool.name: each.score for each in matches(self.context.toolbox, self.want)}
        used = {entry.tool for entry in self.state.entries_for(self.index)}
        has_a_name = any(each.kind in NAMING for each in self.given)
        chains = []
        for tool in (profile.tool for profile in self.tools.profiles):
            score = only_reads(tool) and tool.name not in used and self.supplies(tool, parameter)
            if score and (before := self.look_ups(tool, depth - 1)) is not None:
                takes_a_name = any(
                    each.sort in ("person", "title", "email") and self.in_request(each)
                    for each in parameters_of(before[0] if before else tool)
                )
                is_guessed = tool.required and not before and not takes_a_name
                is_akin = stems(tool.name) & stems(parameter.tool.name) - parameter.nouns
                score += (has_a_name and takes_a_name) - bool(is_guessed) + 3.5 * bool(is_akin)
                score += fit.get(tool.name, 0) / 20
                chains.append((score - len(before) / 2, [*before, tool]))
        return max(chains, key=lambda chain: chain[0])[1] if chains else None

    def _is_to_look_up(self, parameter: Parameter) -> bool:
        if self.values(parameter) or (self.refers_to_the_talk and PRONOUN.search(self.texts[0])):
            return False
        if _is_added(parameter):
            return self._is_a_difference(parameter)
        if parameter.sort in ("id", "number", "email", "phone") or self.want.repeat == "each":
            return True
        return parameter.sort == "word"

    def _is_a_difference(self, parameter: Parameter) -> bool:
        """ "Top it up to 50" is not "top it up by 50"."""
        return _is_added(parameter) and bool(UP_TO_A_LEVEL.search(self.texts[0]))

    def _names_its_own(self) -> bool:
        own = literals(self.texts[0], self.tools.known)
        wants = self.state.goal.wants
        earlier = " ".join(want.clause for at, want in enumerate(wants) if at != self.index)
        return any(each.kind in NAMING and each.value not in earlier for each in own)

    def _was_unknown(self, parameter: Parameter, value: Any) -> bool:
        return parameter.sort in ("id", "word") and any(
            not entry.ok
            and entry.args.get(parameter.name) == value
            and re.search("not found|no such|unknown|invalid|there is no", entry.result, re.I)
            for entry in self.state.entries_for(self.index)
        )

    def _in_result(self, parameter: Parameter, entry: LedgerEntry) -> list[Any]:
        asked = [str(value).lower() for value in entry.args.values()]
        rows = records.records(entry.result)
        rows = [row for row in rows if records.value_of(parameter, row, asked) is not None]
        if parameter.sort in ("word", "title", "person") and re.match("(?i)no\\b", entry.result):
            return []
        # A name that went into a look-up, or goes into this call, need not be in the record.
        chain = [entry]
        for earlier in reversed(self.state.evidence[-30:]):
            if any(contains(earlier.result, str(v)) for each in chain for v in each.args.values()):
                chain.append(earlier)
        spent = [str(value) for each in chain for value in each.args.values()]
        spent += [str(value) for each in parameter.siblings for value in self.in_request(each)]
        given = [e for e in self.given if not any(contains(text, e.value) for text in spent)]
        if len(rows) > 1 or not entry.args:
            # A loanword may be one of the result's own words.
            text = f"{self.want.wording} . {self.state.goal.wants[entry.want].clause}"
            text = in_english(text, {*self.tools.vocabulary, *words(entry.result[:4000])})
            rows = records.meant(rows, text, given)
        return list(dict.fromkeys(records.value_of(parameter, row, asked) for row in rows))


def _is_added(parameter: Parameter) -> bool:
    adds = stems(f"{parameter.tool.name} {parameter.tool.description}") & {"add", "topup"}
    return bool(adds and parameter.sort == "number" and parameter.nouns & AMOUNTS)
