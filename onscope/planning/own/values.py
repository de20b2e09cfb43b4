"""The values that the request, or an earlier result, really holds for a tool's parameters."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from onscope.context import Context
from onscope.evidence.steps import LOOKBACK
from onscope.planning.own import records
from onscope.planning.own.catalogue import ID_OF, Catalogue, catalogue, stems
from onscope.planning.own.comparing import SELECTS, selected
from onscope.planning.own.guesses import guesses
from onscope.planning.own.japanese import in_english
from onscope.planning.own.literals import NAMING, Literal, literals
from onscope.planning.own.parameters import Parameter
from onscope.planning.own.readers import only_reads
from onscope.planning.own.rows import SAYS_NONE, rows_of
from onscope.planning.own.stated import stated
from onscope.planning.own.suppliers import AMOUNTS, PERHAPS, supplies
from onscope.planning.own.thesaurus import DEEDS, alike
from onscope.scope.vocabulary import PRONOUN
from onscope.state import LedgerEntry, State, Want
from onscope.tools.outcome import names_the_unknown
from onscope.tools.tool import Tool
from onscope.words import contains, terms, words

UP_TO_A_LEVEL = re.compile(r"\b(?:so that|so (?:the|my|it|i|we)|reach|bring\b.*\bto|up to)\b", re.I)
MOST_GUESSED = 3  # calls of one tool
TELLING = (*NAMING, "code", "date", "time")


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
        return [records.EXCEPTION.sub(" ", self.tools.english(text)) for text in texts]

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

    @cached_property
    def afresh(self) -> "Sources":
        """As they were before the clause's first call."""
        before = self.state.ledger[: self.calls[0].id - 1] if self.calls else self.state.ledger
        return replace(self, state=replace(self.state, ledger=before))

    @cached_property
    def calls(self) -> list[LedgerEntry]:
        return [entry for entry in self.state.evidence[-LOOKBACK:] if entry.want == self.index]

    def values(self, parameter: Parameter) -> list[Any]:
        """Those that the request states, or else that a result has."""
        if self.is_a_selection(parameter):
            return self._selected(parameter)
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

    def untried(self, parameter: Parameter) -> list[Any]:
        """For a look-up. It does no harm, so any word of the request is worth a try."""
        tried = [
            entry.args.get(parameter.name)
            for entry in self.state.evidence[-LOOKBACK:]
            if entry.tool == parameter.tool.name and (entry.want == self.index or self._selects)
        ]
        found = self.values(parameter)
        if parameter.sort in ("person", "title", "word") and set(found) <= set(tried):
            found = [each.value for each in self.given if each.kind in (*NAMING, "code")]
            found = found or guesses(parameter, self.texts[:2], self.tools) * (
                len(tried) < MOST_GUESSED
            )
        return [value for value in found if value not in tried]

    def is_a_selection(self, parameter: Parameter) -> bool:
        """ "A1 or A2, whichever is cheaper"."""
        is_for_one = self._selects and not only_reads(parameter.tool)
        return is_for_one and parameter.sort != "number" and len(self.in_request(parameter)) > 1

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
        """From the latest result that has any."""
        for entry in reversed(self.state.evidence[-LOOKBACK:]):
            tool = self.context.tool(entry.tool)
            if not (entry.ok and tool and self.supplies(tool, parameter)):
                continue
            is_about_another = entry.want != self.index and self._names_its_own()
            is_of_use = not (is_about_another or _is_what_it_replaces(parameter, entry))
            if is_of_use and (found := self._in_result(parameter, entry)):
                return found
        return []

    def supplies(self, tool: Tool, parameter: Parameter) -> float:
        return supplies(tool, parameter, " ".join(self.texts[:2]), self.tools.subjects)

    def narrows(self, items: list[str]) -> bool:
        """Whether the clause means only some of a list, as "all the dental visits" does."""
        return records.meant(items, self.tools.english(self.want.clause), self.given) != items

    def is_undecided(self, parameter: Parameter) -> bool:
        """A list of all there are says nothing of which one is meant. Another look-up may."""
        lists = [entry for entry in self.calls if entry.ok and not entry.args]
        if not lists or self.want.repeat == "each" or self.in_request(parameter):
            return False
        found, said = self.looked_up(parameter), set(terms(self.texts[0]))
        is_named = set(terms(" ".join(map(str, found)))) <= said
        return len(found) > 1 and not is_named and found == self._in_result(parameter, lists[-1])

    def is_to_look_up(self, parameter: Parameter) -> bool:
        if self.is_undecided(parameter):
            return True
        if self.values(parameter) or (self.refers_to_the_talk and PRONOUN.search(self.texts[0])):
            return False
        if _is_added(parameter):
            return self._is_a_difference(parameter)
        if parameter.sort in ("id", "number", "email", "phone") or self.want.repeat == "each":
            return True
        return parameter.sort == "word"

    @property
    def _selects(self) -> bool:
        return bool(SELECTS.search(self.want.wording))

    def _selected(self, parameter: Parameter) -> list[Any]:
        given = self.in_request(parameter)
        about = [e for e in self.state.evidence[-LOOKBACK:] if e.args.get(parameter.name) in given]
        about = [e for e in about if e.ok and e.tool != parameter.tool.name]
        results = {e.args[parameter.name]: e for e in about if e.tool == about[-1].tool}
        if len(results) < len(given):
            return []
        asked = self.tools.english(self.state.goal.text)
        asked = re.sub(r"(?i)\b(?:and )?(?:leave|not) the other.*", "", asked)
        return [entry.args[parameter.name] for entry in selected([*results.values()], asked)]

    def _is_a_difference(self, parameter: Parameter) -> bool:
        """ "Top it up to 50" is not "top it up by 50"."""
        return _is_added(parameter) and bool(UP_TO_A_LEVEL.search(self.texts[0]))

    def _names_its_own(self) -> bool:
        own = literals(self.texts[0], self.tools.known)
        wants = self.state.goal.wants
        earlier = " ".join(want.clause for at, want in enumerate(wants) if at != self.index)
        return any(each.kind in NAMING and each.value not in earlier for each in own)

    def _was_unknown(self, parameter: Parameter, value: Any) -> bool:
        """A call was told that there is no such thing, or took it as the id of something else."""
        for entry in self.calls if parameter.sort in ("id", "word") else []:
            names = [name for name, given in entry.args.items() if given == value]
            if not entry.ok and parameter.name in names and names_the_unknown(entry.result):
                return True
            others = [n for n in names if ID_OF.match(n) and not stems(n) & parameter.nouns]
            if entry.ok and others and isinstance(value, str):
                return True
        return False

    def _in_result(self, parameter: Parameter, entry: LedgerEntry) -> list[Any]:
        asked = [str(value).lower() for value in entry.args.values()]
        tool = self.context.tool(entry.tool)
        is_sure = tool is not None and self.supplies(tool, parameter) > PERHAPS
        values = records.values_in(rows_of(entry.result), parameter, asked, is_sure)
        rows = list(values)
        if parameter.sort in ("word", "title", "person") and SAYS_NONE.match(entry.result):
            return []
        # A name that went into a look-up, or goes into this call, need not be in the record.
        chain = [entry]
        for earlier in reversed(self.state.evidence[-LOOKBACK:]):
            if any(contains(earlier.result, str(v)) for each in chain for v in each.args.values()):
                chain.append(earlier)
        spent = [str(value) for each in chain for value in each.args.values()]
        spent += [str(value) for each in parameter.siblings for value in self.in_request(each)]
        if any(each.sort == "id" for each in parameter.siblings):  # it was looked up for that one
            others = (e for e in self.calls if e.ok and e.args and e.tool != entry.tool)
            spent += [str(v) for e in others for v in e.args.values() if str(v) not in entry.result]
        given = [e for e in self.given if not any(contains(text, e.value) for text in spent)]
        if len(rows) > 1 or not entry.args or records.EXCEPTION.search(self.want.clause):
            # A loanword may be one of the result's own words.
            text = self.want.wording
            text += f" . {self.state.goal.wants[entry.want].clause}" * (entry.want != self.index)
            text = in_english(text, {*self.tools.vocabulary, *words(entry.result[:4000])})
            is_plain = parameter.sort == "word" and not records.EXCEPTION.search(text)
            if is_plain and (named := _spelled_in(text, values)):
                return named
            text = " ".join(
                w for w in text.split() if not stems(w) & DEEDS & stems(parameter.tool.name)
            )
            rows = records.meant(rows, text, given)
        return list(dict.fromkeys(values[row] for row in rows))


def _is_what_it_replaces(parameter: Parameter, entry: LedgerEntry) -> bool:
    """For `set_manager(employee, manager)`, that employee's own record has the old one."""
    changes = stems(parameter.tool.name) & alike("chang", "move")
    is_its_record = bool(set(entry.args) & set(parameter.tool.required[:1]))
    is_new = parameter.sort in ("id", "number") and not parameter.is_first
    return bool(changes) and is_new and is_its_record


def _spelled_in(text: str, values: dict[str, Any]) -> list[Any]:
    said = set(terms(text))
    named = (value for value in values.values() if (own := terms(str(value))) and set(own) <= said)
    return list(dict.fromkeys(named))


def _is_added(parameter: Parameter) -> bool:
    adds = stems(f"{parameter.tool.name} {parameter.tool.description}") & {"add", "topup"}
    return bool(adds and parameter.sort == "number" and parameter.nouns & AMOUNTS)
