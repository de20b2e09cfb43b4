"""From a request to a query. If words that may narrow it are left over, there is no query."""

import re
from collections.abc import Sequence

from onscope.planning.routines.clauses import wording
from onscope.planning.routines.phrases import either
from onscope.planning.routines.reading.fields import Fields
from onscope.planning.routines.reading.leftovers import LAYOUT, is_left_over, is_neutral, qualifies
from onscope.planning.routines.reading.passage import Passage
from onscope.planning.routines.request import Request
from onscope.scope.doubts import spares_the_unknown
from onscope.scope.mentions import PATH
from onscope.tools.records.query import Query, picked
from onscope.tools.records.sheet import Record, Unit, load
from onscope.words import words

EXCEPTS = either(
    r"\b(?:except|excluding|ignor\w+|skip\w*|apart|other than)\b(?!.*\b(?:head|blank))", "以外|除い"
)
THEY = either(r"\b(?:their|them|those|these)\b", "それら|その")
PICKS_SOME = either(r"\b(?:which|whose|some|several of|a few of)\b", "どの|どれ|一部")


class Reading:
    """The `read_` functions of this package fill in `query`, and take the words that they use."""

    def __init__(
        self, request: Request, paths: list[str], unit: Unit = "items", ignoring: Sequence[str] = ()
    ) -> None:
        self.request, self.query = request, Query(paths=paths, unit=unit)
        self.sheet = load(request.workspace, paths, unit)
        self.fields = Fields(self.sheet)
        quoted = (rf"[\"'`「“]?{re.escape(text)}[\"'`」”]?" for text in ignoring)
        ignored = either(*quoted, LAYOUT.pattern)
        self.orders, self.remarks, self.limits = self.parts = [
            Passage(ignored.sub(" ", wording(clauses)), self.fields, request.text)
            for clauses in (request.orders, request.remarks, request.limits)
        ]
        self.failed = False  # some words were taken, but could not be put into the query
        self.unread: list[str] = []  # the query is the nearest there is, but it may not be these

    @property
    def selects(self) -> bool:
        return bool(self.query.where or self.query.first or self.query.unique)

    def picked(self) -> list[Record]:
        return picked(self.query, self.sheet, self.request.workspace)

    def named_fields(self) -> list[str]:
        """Those that no test, order or figure has used."""
        return list(self.fields.named_in(self.orders.rest))

    def fields_named_aside(self) -> list[str]:
        return list(self.fields.named_in(self.remarks.rest + self.limits.rest))

    @property
    def is_whole(self) -> bool:
        """Whether the query is all that the words say."""
        limits, query = self.limits, self.query
        has_unread_exception = EXCEPTS.search(limits.rest) and not limits.tests
        spares = any(map(spares_the_unknown, limits.rest.split("\n"))) and not limits.tests
        spares = spares and self.request.changes and not (query.unique or query.first)
        if self.failed or spares or (has_unread_exception and PATH not in limits.rest):
            return False
        if (
            not self.selects
            and THEY.search(self.orders.rest)
            and PICKS_SOME.search(self.remarks.rest)
        ):
            return False  # "Which of them are late? List those."
        rest = Passage(self.orders.rest, self.fields, self.request.text)
        for match in self.fields.named_in(rest.rest).values():
            rest.blank(match)
        texts = [f"{r.path} {r.text}".lower() for r in self.picked()] if query.where else []
        for match in re.finditer(r"\b[a-z]{3,}\b", rest.rest) if texts else ():
            # It is true of all that are picked anyway. But "unsigned" is not "signed".
            if all(re.search(rf"(?<!un){match[0]}", text) for text in texts):
                rest.blank(match)
        if self._names_only_some(rest.rest):
            return False
        in_the_output = set(words(" ".join(self.request.new_files))) - set(
            words(" ".join(query.paths))
        )
        if not self.selects and any(qualifies(word, rest.rest) for word in in_the_output):
            return False  # late.txt does not account for "the late files"
        criteria = len(query.where) + bool(query.first or query.unique or query.figure)
        return not is_left_over(rest.rest, [*self.request.links, *self.request.shapes], criteria)

    def _names_only_some(self, rest: str) -> bool:
        """A word that is left over is in the names of some of the picked files, but not all."""
        if self.sheet.kind != "files" or not self.query.where:
            return False
        names = [set(words(record.get("@stem"))) for record in self.picked()]
        said = (word for word in words(rest) if not is_neutral(word))
        return any(0 < sum(word in name for name in names) < len(names) for word in said)
