"""From the user's words to a goal: what is wanted, what is forbidden, what is to be left alone.

No model takes part. Whether files may change is never a model's call.
"""

import re

from onscope.scope import english, japanese
from onscope.scope.clause import Clause
from onscope.scope.doubts import wants_to_be_asked, with_unread
from onscope.scope.limits import forbidden_by, only_looking, spared_by, without_double_negatives
from onscope.scope.members import with_spared_members
from onscope.scope.mentions import Names, find_mentions, masked
from onscope.scope.rewordings import reworded
from onscope.scope.sequence import wants_in
from onscope.state import Goal, Want
from onscope.words import words

SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)\s+"
    r"|[;\n]\s*|(?<=[。！？])\s*"
)


def read_request(text: str, names: Names) -> tuple[Goal, list[str]]:
    """The goal, and the paths that it says to leave alone."""
    clauses = without_double_negatives(split_clauses(text, names))
    limits = [clause for clause in clauses if clause.is_limit]
    wants = wants_in([clause for clause in clauses if clause not in limits], names)
    forbidden = forbidden_by(clauses, wants)
    wants = [only_looking(w) if w.action in forbidden else with_unread(w, clauses) for w in wants]
    goal = Goal(
        text=text,
        language="ja" if any(clause.japanese for clause in clauses) else "en",
        wants=wants or [Want(action="look", clause=text, question=True)],
        forbidden=forbidden,
        confirm=wants_to_be_asked(clauses),
    )
    return goal, spared_by(limits)


def split_clauses(text: str, names: Names) -> list[Clause]:
    text = reworded(text)
    mentions = find_mentions(text, names)
    clauses = [
        clause
        for sentence in Clause(text, masked(text, mentions), tuple(mentions)).cut(SENTENCE_END)
        for clause in (japanese if sentence.japanese else english).clauses(sentence)
        if clause.kind != "remark" or _says_something(clause)
    ]
    return with_spared_members(clauses, names)


def _says_something(remark: Clause) -> bool:
    """A lone "Finally" or "2." does not."""
    return bool(remark.mentions) or any(not word.isdigit() for word in words(remark.mask))
