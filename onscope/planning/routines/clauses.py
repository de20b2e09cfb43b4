"""The clauses of a request, by what they are for: orders, remarks and limits."""

import re
from dataclasses import dataclass
from functools import cached_property

from onscope.planning.routines.phrases import BARE_SLOT, LINK_FORM, SLOT, either
from onscope.scope.clause import Clause
from onscope.scope.english import LEAD_IN
from onscope.scope.mentions import PATH, QUOTED, Names
from onscope.scope.request import split_clauses
from onscope.scope.sequence import LATER, OWN_PLAN

# It stands for many paths: out/<name>.txt, logs/YYYY-MM/, "like out/Ann.txt", "a/2023, a/2024".
SHAPE = re.compile(
    rf"(?:[\w./-]*(?:{SLOT.pattern}|<[^\s<>]{{1,10}}>))+[\w./-]*(?<![.])"
    rf"|[\w./-]*{BARE_SLOT.pattern}[\w./-]*(?<![.])"
    r"|[\w./-]*(?:YYYY|0000|XXX|NNN)[\w./-]*(?<![.])"
    r"|(?:(?<=like )|(?<=such as )|(?<=e\.g\. )|(?<=for example ))[\w-]*[./][\w./-]*[\w/]"
    r"|[\w-]*[./][\w./-]*[\w/](?= ?(?:のよう|など))"
    r"|(?P<years>[\w/-]+/)20\d\d/?(?:(?:,? (?:and|or) |, ?|[、や])(?P=years)20\d\d/?)+",
    re.ASCII,
)
PATH_LIKE = re.compile(r"/|\.\w|YYYY")
DOTTED_FOLDER = re.compile(r"(?<![\w/.])\./([\w-]+)(?![\w/-]|\.\w)", re.ASCII)  # ./notes
# These open an order to change a file, though the vocabulary does not know what change.
RESHAPES = either(
    r"(?:duplicate|sort|order|alphabeti[sz]e|de-?dup\w*|filter|merge|join|concat\w*|combine|convert"
    r"|extract|sync|pull|collect|gather|split|file|group|tick|check off|mark|take\b.* (?:out|off)"
    r"|empty|truncate|flatten|keep (?:only|just|the)|lower-?case|prefix|stitch|assemble|stack"
    r"|resolve|shift|check (?:the|its) box\w*)\b"
)
MUST_HOLD = re.compile(rf"{PATH} (?:should|must) (?:hold|contain|have) (?:only|just)")
TAKES_OUT = either(r"\btake\b.* (?:out|off)\b")
TELLING_VERB = re.compile("how|wh|is|are|count|sum|total|add|de-?dup|合計|数")
ASKS_NO_CHANGE = ("look", "tell", "remark", "if", "limit", "wish")
VAGUE = ("look", "remark", "wish", "unknown", "edit", "create", "write", "tidy")


@dataclass(frozen=True)
class Clauses:
    text: str
    names: Names

    @cached_property
    def shapes(self) -> list[str]:
        """Paths with slots in them."""
        return [re.split(r",| (?:and|or) |[、や]", each)[0] for each in self._shapes_as_said]

    @cached_property
    def _shapes_as_said(self) -> list[str]:
        found = (match[0] for match in SHAPE.finditer(self.text))
        return [s for s in found if PATH_LIKE.search(s) and s not in self.names.files]

    @cached_property
    def clauses(self) -> list[Clause]:
        text = self.text if QUOTED.search(self.text) else LINK_FORM.sub("it", self.text)
        text = DOTTED_FOLDER.sub(r"\1/", text)
        for shape in sorted(self._shapes_as_said, key=len, reverse=True):
            text = text.replace(shape, "there")
        return split_clauses(text, self.names)

    @cached_property
    def limits(self) -> list[Clause]:
        """Prohibitions and exceptions."""
        return [clause for clause in self.clauses if clause.is_limit]

    @cached_property
    def statements(self) -> list[Clause]:
        """The orders and the remarks."""
        return [clause for clause in self.clauses if clause not in self.limits]

    @cached_property
    def orders(self) -> list[Clause]:
        """The clauses that ask for something. If none plainly does, the remarks have to."""
        asking = [c for c in self.statements if c.kind != "remark" or _reshapes(c) or _goes_on(c)]
        # "I need one figure for a meeting" gives a reason, if something else asks.
        plain = [c for c in asking if c.kind != "wish" and not OWN_PLAN.match(c.mask)]
        return plain or asking or self.statements

    @cached_property
    def remarks(self) -> list[Clause]:
        return [clause for clause in self.statements if clause not in self.orders]

    @cached_property
    def stated(self) -> str:
        return "\n".join(clause.text for clause in self.statements)

    @cached_property
    def without_paths(self) -> str:
        """`offices.csv` does not speak of the column `office`."""
        return wording(self.clauses)

    @cached_property
    def quotes(self) -> list[str]:
        return [m.text for clause in self.clauses for m in clause.mentions if not m.paths]

    @cached_property
    def changes(self) -> bool:
        """Whether anything is to be changed. It follows from the user's words alone."""
        return any(
            clause.kind not in ASKS_NO_CHANGE or _reshapes(clause)
            for clause in self.clauses
            if not clause.negated
        )

    def has(self, pattern: re.Pattern[str]) -> bool:
        """Anywhere in the text."""
        return bool(pattern.search(self.text))

    def says(self, pattern: re.Pattern[str]) -> bool:
        """Outside of paths, quotations and limits."""
        return bool(pattern.search("\n".join(clause.mask for clause in self.statements)))

    def asks(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """In the orders alone."""
        return pattern.search("\n".join(clause.mask for clause in self.orders))

    def has_verb(self, *kinds: str) -> bool:
        return any(clause.kind in kinds for clause in self.orders)

    def has_only_verbs(self, *kinds: str) -> bool:
        """Any other verb asks for a further job, which must not be passed over."""
        if self.asks(TAKES_OUT) and "delete" not in kinds:
            return False
        return all(clause.kind in (*VAGUE, *kinds) for clause in self.orders)


def wording(clauses: list[Clause]) -> str:
    """Without verbs, which may also be values ("open"), and with each path as one sign."""
    lines = []
    for clause in clauses:
        letters = [
            mark if mark == PATH or (mark.isascii() and not letter.isascii()) else letter
            for letter, mark in zip(clause.text, clause.mask, strict=True)
        ]
        if clause.kind != "limit" and not TELLING_VERB.match(clause.verb_text):
            letters[slice(*clause.verb)] = " " * len(clause.verb_text)
        lines.append(re.sub(f"{PATH}+", PATH, "".join(letters)))
    return "\n".join(lines)


def _goes_on(remark: Clause) -> bool:
    return bool(LATER.match(remark.mask)) and PATH in remark.mask


def _reshapes(clause: Clause) -> bool:
    lead_in = LEAD_IN.match(clause.mask)
    opens_so = RESHAPES.match(clause.mask, lead_in.end() if lead_in else 0)
    return bool(opens_so or MUST_HOLD.search(clause.mask))
