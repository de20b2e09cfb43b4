"""A request read again in the light of the tools, when they are all the user's own.

The scoper knows the verbs of file work. Here the tools say which verbs there are.
"""

import re

from onscope.context import Context
from onscope.planning.own.catalogue import catalogue
from onscope.planning.own.literals import literals
from onscope.planning.own.matching import AN_ORDER, Match, clear_best, matches
from onscope.planning.own.parameters import parameters_of
from onscope.planning.own.readers import is_a_deed, only_reads
from onscope.scope.english import LEAD_IN, NEVER
from onscope.scope.permission import forbids_everything
from onscope.scope.request import SENTENCE_END
from onscope.state import Condition, Goal, Want
from onscope.tools.tool import Tool
from onscope.tools.toolbox import Toolbox
from onscope.words import is_japanese

ASKS = re.compile(
    r"(?:wh(?:at|ich|ere|o|ose|en|y)|how|is|are|was|were|does|did|has|(?:do|have) (?:i|we|you|they)"
    r"|(?:tell|show|give|remind) (?:me|us)(?! to)|let me know|list|find|look|search|see|know|show"
    r"|check (?:if|whether|wh\w+|how)|count|compare|\w+ (?:address|number) (?:of|for))\b(?!-)"
    r"|.*(?:教え|調べ|確認し|見せ|知りた|探し|検索し|いくら|いくつ|どこ|何)",
    re.IGNORECASE | re.DOTALL,
)
POLITE = re.compile(
    r"\b(?:can|could|would|will|may) (?:you|i|we)\b|please|もらえ|くれ|いただけ", re.I
)
FETCHES = re.compile(
    r"(?:get|fetch|read|check|pull up|i need|i want) (?:me )?(?:the|my|our)\b", re.I
)
OBTAINS = re.compile(r"(?:get|find) (?:me|us|him|her|them) (?:an?|some|more|another)\b", re.I)
ORDERS = re.compile(
    r"^(?:give|let) (?!me|us)|^(?:have|get|take|put|bring)\b.*\b(?:\w+ed|back|away|out|off)\b"
    r"|^put\b|\b(?:should|must|needs to|has to) \w+|^(?!.*\bfrom\b).* to \W?\d"
    r"|(?<!見)[てで](?:ください|下さい|ほしい|おいて|もらえ|くれ|いただ|。?$)|[をも]お願い",
    re.IGNORECASE,
)
DECLINES = re.compile(
    rf"^(?:{NEVER}|(?:i|we|they|s?he)(?:'ve| have| has)? already \w+ed\b)"
    r"|(?:ないで(?:ください|下さい|ほしい|ね)?|(?:不要|結構)(?:です)?|なくて(?:も)?(?:いい|よい)\w*)。?$",
    re.IGNORECASE,
)
JOINT = re.compile(
    r",? (?:and then|and|then) |(?<=\?) (?:and )?|, |(?<=\uff1f)|(?<=[してり])、|(?<=してから)"
    r"|(?<=[一-龥ァ-ヶー])と",
    re.IGNORECASE,
)


def has_only_own_tools(toolbox: Toolbox) -> bool:
    return bool(toolbox.tools) and all(tool.is_custom for tool in toolbox)


def words_may_decide(context: Context) -> bool:
    """Among many tools a word's rarity tells. A few are quickly shown to the model instead."""
    toolbox, settings = context.toolbox, context.settings
    is_large = len(toolbox.tools) > settings.max_tools
    return is_large and has_only_own_tools(toolbox) and settings.guards("shortlist")


def with_own_tools(goal: Goal, toolbox: Toolbox) -> Goal:
    """Each want either looks or acts, is for one tool, and has no files."""
    if not has_only_own_tools(toolbox):
        return goal
    wants: list[Want] = []
    for whole in map(_with_its_condition, goal.wants):
        for part in [*_orders_among_remarks(whole, toolbox), *_parts(whole, toolbox)]:
            looks = forbids_everything(goal) or not _acts(part, toolbox)
            want = part.but(sources=[], targets=[], destination="", must_pass=False)
            if wants and wants[-1].action == "look" and not looks:  # "check my credit and add 5"
                want = want.but(remarks=f"{wants[-1].clause}. {want.remarks}")
            asks = looks and (part.question or part is not whole)
            wants.append(want.but(action="look" if looks else "act", question=asks))
    return goal.but(wants=wants)


def fitting(toolbox: Toolbox, want: Want) -> list[Match]:
    """A question is never answered by `cancel_order`, nor an order met by `list_orders`."""
    reads = want.action == "look"
    return [each for each in matches(toolbox, want) if only_reads(each.tool) == reads]


def _with_its_condition(want: Want) -> Want:
    """An "if" is cut off by the scoper only where a verb that it knows comes after."""
    said = re.match(r"(if .+?), (?:then )?(.+)", want.clause, re.IGNORECASE)
    if not said or want.condition or re.match(r"(?i)if (?:you|possible|that|it's ok)", said[1]):
        return want
    return want.but(clause=said[2], action="unclear", condition=Condition(text=said[1]))


def _orders_among_remarks(want: Want, toolbox: Toolbox) -> list[Want]:
    """Beside a verb that it knows, the scoper takes one that it does not for a remark."""
    own = _named(want, toolbox, asks=False)
    sentences = filter(_opens_with_a_deed, SENTENCE_END.split(want.remarks))
    orders = (want.but(action="act", clause=sentence) for sentence in sentences)
    return [
        order
        for order in orders
        if own and (tool := _named(order, toolbox, asks=False)) and tool is not own
    ]


def _opens_with_a_deed(clause: str) -> bool:
    opening = re.match(r"(\w+) (?:the|an?|my|our|it|that|this|them|him|her|all|\d+)\b", clause)
    return bool(opening and is_a_deed(opening[1]))


def _acts(want: Want, toolbox: Toolbox) -> bool:
    """The clause's form is the surest sign, then its verb, then the tools that its words fit."""
    clause = LEAD_IN.sub("", want.clause, count=1)
    for sign in (_acts_by_its_form, _acts_by_its_verb):
        if (verdict := sign(clause, want, toolbox)) is not None:
            return verdict
    return _fits_an_action_best(clause, want, toolbox)


def _acts_by_its_form(clause: str, want: Want, toolbox: Toolbox) -> bool | None:
    if DECLINES.search(clause):
        return False
    if sequel := re.match(r"(?:find|look|search)\b.*\b(?:and|then) (.*)", clause, re.IGNORECASE):
        then = Want(action="act", clause=sequel[1].partition(" ")[0])
        if is_a_deed(then.clause) or any(each.is_called_for for each in fitting(toolbox, then)):
            return True
    if OBTAINS.match(clause):
        return True
    is_a_question = re.search(r"[?？]|か。?$", clause) and not POLITE.search(want.clause)
    if ASKS.match(clause) or is_a_question:
        return False
    return True if ORDERS.search(clause) and not FETCHES.match(clause) else None


def _acts_by_its_verb(clause: str, want: Want, toolbox: Toolbox) -> bool | None:
    if _opens_with_a_deed(clause) or want.action not in ("look", "unclear"):
        return True
    if (verb := AN_ORDER.match(clause)) and not (FETCHES.match(clause) or is_japanese(clause)):
        # "Track my parcel" only looks, if no tool but one that looks goes by that verb.
        doers = [each.tool for each in matches(toolbox, Want(action="look", clause=verb[1]))]
        if want.action == "unclear" or doers or verb[1].lower() == "open":
            return not doers or not all(map(only_reads, doers))
    return None


def _fits_an_action_best(clause: str, want: Want, toolbox: Toolbox) -> bool:
    found = [each for each in matches(toolbox, want) if each.is_called_for]
    actor = next((each for each in found if not only_reads(each.tool)), None)
    reader = next((each for each in found if only_reads(each.tool)), None)
    if not actor or not reader:
        return bool(actor) or (want.action == "unclear" and not reader)
    # "Two more bags" has a count, which only the action has a use for.
    has_a_count = any(
        each.kind in ("number", "money") and not each.label & catalogue(toolbox).subjects
        for each in literals(clause)
    )
    if has_a_count and _takes_a_count(actor.tool) and not _takes_a_count(reader.tool):
        return True
    if FETCHES.match(clause):
        return actor.is_named and actor.score > reader.score
    return want.action == "unclear" or actor.is_named or actor.score > reader.score


def _takes_a_count(tool: Tool) -> bool:
    return any(each.sort == "number" for each in parameters_of(tool))


def _parts(want: Want, toolbox: Toolbox) -> list[Want]:
    """In "check B1 out and email the invoice", each half names a tool of its own."""
    for joint in JOINT.finditer(want.clause):
        first = want.but(clause=want.clause[: joint.start()])
        second = want.but(clause=want.clause[joint.end() :])
        if re.search(r'["「『]', first.clause) and re.search(r'["」』]', second.clause):
            continue  # it may be inside a quote
        if re.search(r"\w*\d\S*$", first.clause) and re.match(r"[A-Za-z#-]*\d", second.clause):
            continue  # "A1 and A2"
        is_a_mere_comma = joint[0] == ", " and not first.clause.endswith("\uff1f")
        asks = not _acts(want, toolbox) and not is_a_mere_comma
        one, other = (_named(half, toolbox, asks) for half in (first, second))
        if one and other and one is not other:
            first, second = (
                half.but(action="look" if only_reads(tool) else "act")
                for half, tool in ((first, one), (second, other))
            )
            return [first, *_parts(second, toolbox)]
    return [want]


def _named(half: Want, toolbox: Toolbox, asks: bool) -> Tool | None:
    """One more look-up does no harm, so less is needed for it than for an action."""
    found = matches(toolbox, half.but(remarks=""))
    if named := clear_best([each for each in found if each.is_named]):
        return named if only_reads(named) or not (asks and ASKS.match(half.clause)) else None
    readers = (each.tool for each in found if each.is_called_for and only_reads(each.tool))
    return next(readers, None) if asks else None
