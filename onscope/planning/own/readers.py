"""Whether a tool looks something up or acts, going by its name and its docstring."""

import re

from onscope.planning.own.thesaurus import DEEDS
from onscope.scope.english import VERB
from onscope.tools.tool import Tool
from onscope.words import terms

LOOKING = (
    "get|list|find|search|look ?up|show|count|read|fetch|view|describe|query|track|calculate"
    "|compute|convert|estimate|retrieve|check(?! (?:.* )?(?:in|out|off)\\b)"
)
READER_NAME = re.compile(
    rf"(?:{LOOKING}|is|has|who|my|next|last|current)\b"
    r"|(?:free|open|available|active|upcoming|recent|pending|overdue) \w+s$"
)
READER_DESCRIPTION = re.compile(
    rf"(?:(?:{LOOKING}|say)s?|returns|the|an?|all|wh\w+|how|current|\w+'s)(?!\w)"
    r"|.*(?:取得|検索|調べ|一覧|返す)",
    re.IGNORECASE,
)
# "Days of leave left" and "Power used today" are things, and "Bar a customer" is a deed.
A_THING = re.compile(
    r"(?:(?!(?:an?|the|all|one)\b)[\w-]+ ){1,3}(?P<link>of|in|on|at|for|per|\w+ed)\b", re.IGNORECASE
)
ATTRIBUTE = re.compile(r".* (?:status|info|details|history|of|total|balance|level|count)$")


def only_reads(tool: Tool) -> bool:
    """A guess that serves planning. Only a declaration spares a call its approval."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", tool.name).lower()
    if tool.read_only or READER_NAME.match(name):
        return True
    opening = tool.description.partition(" ")[0]
    is_said_to_act = is_a_deed(opening)
    if is_a_deed(name.partition(" ")[0]) and not ATTRIBUTE.match(name):
        return bool(re.match(rf"(?:{LOOKING}|wh\w+|how)s?\b", tool.description, re.IGNORECASE))
    if READER_DESCRIPTION.match(tool.description):
        return True
    thing = A_THING.match(tool.description)
    if thing and thing["link"] == "of":
        return not is_said_to_act
    is_its_verb = terms(opening) == terms(name)[:1]
    return not is_said_to_act and bool(ATTRIBUTE.match(name) or (thing and not is_its_verb))


def is_a_deed(word: str) -> bool:
    verb = VERB.fullmatch(word)
    return verb.lastgroup not in ("look", "tell") if verb else bool(DEEDS.intersection(terms(word)))
