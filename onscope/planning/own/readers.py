"""Whether a tool looks something up or acts, going by its name and its docstring."""

import re
from functools import lru_cache

from onscope.planning.own.thesaurus import DEEDS
from onscope.scope.english import VERB
from onscope.tools.tool import Tool
from onscope.words import terms

LOOKING = (
    "get|list|ls|find|search|look ?up|show|count|read|fetch|view|describe|query|track|calculate"
    "|compute|convert|estimate|retrieve|check(?! (?:.* )?(?:in|out|off)\\b)"
)
READER_NAME = re.compile(
    rf"(?:{LOOKING}|is|has|who|my|next|last|current)\b|.* (?:get|lookup|search|info|details)$"
)
READER_DESCRIPTION = re.compile(
    rf"(?:(?:{LOOKING}|say|tell)s?|returns|the|an?|all|wh\w+|how|current|\w+'s)(?!\w)"
    r"|.*(?:取得|検索|調べ|一覧|返す)",
    re.IGNORECASE,
)
HTTP_CHANGE = re.compile(r"(?:POST|PUT|PATCH|DELETE) /")
TAKES_AN_OBJECT = re.compile(r"[\w-]+ (?:or \w+ )?(?:an?|the|all|one|this|some)\b", re.IGNORECASE)
# "Days of leave left" and "Order total, with tax" are things, whatever else their first word is.
A_THING = re.compile(r"[\w-]+(?: of\b|[,:])|\w+(?:tion|ment|ity|ness|ance|ing)\b", re.IGNORECASE)
OPEN_THINGS = re.compile(r"open \w+s$")  # the docstring has to say whether it opens or lists them
TWO_WAYS = re.compile(r"(?:s|log|record|report|schedule|order|charge|payment|service)$")
LISTS = re.compile(r"list|[^su]s(?:_|[A-Z]|$)")
ATTRIBUTE = re.compile(r".* (?:status|history|of|total|balance|level|count|list|avail\w*)$")


def only_reads(tool: Tool) -> bool:
    """A guess that serves planning. Only a declaration spares a call its approval."""
    return tool.read_only or _sounds_like_looking(tool.name, tool.description)


@lru_cache(maxsize=2000)
def _sounds_like_looking(name: str, description: str) -> bool:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", name).lower()
    if HTTP_CHANGE.match(description):
        return False
    if READER_NAME.match(name):
        return True
    opening, is_attribute = description.partition(" ")[0], ATTRIBUTE.match(name)
    if is_a_deed(name.partition(" ")[0]) and not is_attribute and not OPEN_THINGS.match(name):
        return bool(re.match(rf"(?:{LOOKING}|wh\w+|how)s?\b", description, re.IGNORECASE))
    if READER_DESCRIPTION.match(description):
        return True
    if TAKES_AN_OBJECT.match(description):
        return bool(re.match(r"(?:give|return|report|name)s? ", description, re.IGNORECASE))
    if A_THING.match(description):
        return True
    has_a_deed = is_a_deed(name.rpartition(" ")[2]) and not TWO_WAYS.search(name)  # `order_refund`
    if has_a_deed or re.search(
        r"\b(?:check|turn|switch|sign|log|top) (?:in|out|on|off|up)\b", name
    ):
        return False
    is_a_verb = is_a_deed(opening) or (terms(opening) == terms(name)[:1] and not is_attribute)
    return bool(description.isascii() and (description or is_attribute)) and not is_a_verb


def lists(tool: Tool) -> bool:
    opening = re.match(r"(?i)(?:\w+ ){0,4}(?:list|all|every)", tool.description)
    return only_reads(tool) and bool(opening or LISTS.search(tool.name))


def is_a_deed(word: str) -> bool:
    if re.search("ers?$", word) and not "".join(terms(word)).endswith(
        "er"
    ):  # a follower is a person
        return False
    verb = VERB.fullmatch(word)
    return verb.lastgroup not in ("look", "tell") if verb else bool(DEEDS.intersection(terms(word)))
