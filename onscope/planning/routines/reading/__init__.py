"""From a request to a query. If words that may narrow it are left over, there is no query."""

import re
from collections.abc import Sequence

from onscope.planning.routines.clauses import wording
from onscope.planning.routines.phrases import either
from onscope.planning.routines.reading.fields import Fields
from onscope.planning.routines.reading.leftovers import LAYOUT, is_left_over
from onscope.planning.routines.reading.passage import Passage
from onscope.planning.routines.request import Request
from onscope.scope.mentions import PATH
from onscope.tools.records.query import Query, picked
from onscope.tools.records.sheet import Record, Unit, load

EXCEPTS = either(
    r"\b(?:except|excluding|ignor\w+|skip\w*|apart|other than)\b(?!.*\b(?:head|blank))", "以外|除い"
)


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
        if self.failed or (has_unread_exception and PATH not in limits.rest):
            return False
        rest = Passage(self.orders.rest, self.fields, self.request.text)
        for match in self.fields.named_in(rest.rest).values():
            rest.blank(match)
        texts = [record.text.lower() for record in self.picked()] if query.where else []
        for match in re.finditer(r"\b[a-z]{4,}\b", rest.rest) if texts else ():
            if all(match[0] in text for text in texts):  # true of all that are picked anyway
                rest.blank(match)
        criteria = len(query.where) + bool(query.first or query.unique or query.figure)
        return not is_left_over(rest.rest, [*self.request.links, *self.request.shapes], criteria)
