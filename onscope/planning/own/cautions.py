"""Words of an order that its call would pass over. It cannot be undone, so it is not made."""

import re

from onscope.planning.own.catalogue import stems
from onscope.planning.own.literals import SPELLED, Literal, literals
from onscope.planning.own.matching import has_its_verb
from onscope.planning.own.parameters import Parameter, parameters_of
from onscope.planning.own.thesaurus import alike
from onscope.planning.own.values import Sources
from onscope.scope.english import LEAD_IN
from onscope.tools.tool import Tool

AN_EVENT = re.compile(
    r"(?i)(?<!\bat )\b(?:once|as soon as|after|when) (?:it|they|he|she|the \w+)(?: \w+)+"
)
A_LATER_TIME = re.compile(
    r"(?i)\b(?:tomorrow|later|next (?:week|month|year|\w+day)|in \w+ (?:hour|day|week)s?)\b(?!'s)"
)
A_RANK = re.compile(r"(?i)\b(?:second|third|fourth|2nd|3rd|4th)[ -](?:\w+est|most|last)\b")
A_NEW_THING = re.compile(r"\w+ an? ([a-z ]+?)(?: (?:for|to|on|at|in|with)\b|\W*$)")
A_SHARE = re.compile(r"\d+ ?(?:%|percent)")
IN_WORDS = re.compile(rf"(?i)\b(?:hundred|thousand) (?:and )?(?:\w+ty|{'|'.join(SPELLED)})\b")
# They are true of whatever a look-up lists.
IDLE = stems(
    "upcoming current existing open outstanding active pending next last latest recent new"
)


def passed_over(tool: Tool, sources: Sources) -> str:
    """The reason, or nothing."""
    clause = sources.texts[0]
    is_timed = any(each.sort in ("date", "time", "text", "word") for each in parameters_of(tool))
    later = None if is_timed or sources.calls else A_LATER_TIME.search(clause)
    event = None if is_timed else AN_EVENT.search(clause)
    if (
        words := event
        or later
        or A_RANK.search(clause)
        or IN_WORDS.search(clause)
        or _share_as_a_sum(tool, clause)
    ):
        return f"it would take no account of: {words[0]}"
    if word := _kind_not_found(tool, sources):
        return f"no result has {word}"
    # A user who is asked sees which tool it is. With --yes nobody does.
    if sources.context.settings.yes and not has_its_verb(
        tool, sources.want, sources.context.toolbox
    ):
        return "the request's verb is not one of its words; name it, or run without --yes"
    return ""


def is_another_job(tool: Tool, parameters: list[Parameter], sources: Sources) -> bool:
    """The verb fits, but the rest cannot. `parameters` are the tool's and its look-ups'."""
    new = A_NEW_THING.match(LEAD_IN.sub("", sources.want.clause, count=1))
    is_open = any(each.sort not in ("id", "number") for each in parameters_of(tool))
    own = stems(f"{tool.name} {tool.description} {tool.keywords}")
    if new and not is_open and not own & sources.tools.alike(*stems(new[1])):
        return True  # "book a tow" is not for a tool that books something else
    # "Extend it by 3 months" is not for a tool that only takes an id.
    takes_only_ids = all(each.is_first and each.sort == "id" for each in parameters)
    return takes_only_ids and any(map(_is_an_amount, literals(sources.texts[0])))


def _is_an_amount(given: Literal) -> bool:
    is_a_change = given.kind == "number" and given.before.endswith((" by ", " to "))
    is_a_sum = given.kind == "money" and not re.search(r"\b(?:the|my|that) $", given.before)
    return is_a_sum or (is_a_change and len(given.value) < 4)


def _share_as_a_sum(tool: Tool, clause: str) -> re.Match[str] | None:
    """ "Refund 10%" is not 10 dollars."""
    numbers = [each for each in parameters_of(tool) if each.sort == "number"]
    takes_sums = numbers and all(each.nouns & alike("dollar") for each in numbers)
    return A_SHARE.search(clause) if takes_sums and "percent" not in tool.description else None


def _kind_not_found(tool: Tool, sources: Sources) -> str:
    """The "blender" of "her blender orders", where no order that was looked up has one."""
    ids = [each for each in parameters_of(tool) if each.sort == "id" and sources.looked_up(each)]
    ids = [each for each in ids if not sources.in_request(each)]
    recent = (entry for entry in sources.state.evidence[-5:] if entry.ok)
    found = stems(" ".join(f"{[*e.args.values()]} {e.result[:20_000]}" for e in recent))
    for word, noun in re.findall(
        r"(?:\b(?:the|all|my|her|his|their)|'s)(?= ([a-z]+) (\w+))", sources.texts[0]
    ):
        own = stems(word) - IDLE - sources.tools.known
        is_a_kind = any(stems(noun) & each.nouns for each in ids) and not re.search(
            "est$|^un", word
        )
        if is_a_kind and own and not alike(*own) & found:
            return str(word)
    return ""
