"""Words of an order that its call would pass over. It cannot be undone, so it is not made."""

import re

from onscope.planning.own.catalogue import stems
from onscope.planning.own.literals import SPELLED
from onscope.planning.own.matching import has_its_verb
from onscope.planning.own.parameters import parameters_of
from onscope.planning.own.thesaurus import alike
from onscope.planning.own.values import Sources
from onscope.tools.tool import Tool

AN_EVENT = re.compile(
    r"(?i)(?<!\bat )\b(?:once|as soon as|after|when) (?:it|they|he|she|the \w+)(?: \w+)+"
)
A_LATER_TIME = re.compile(
    r"(?i)\b(?:tomorrow|later|next (?:week|month|year|\w+day)|in \w+ (?:hour|day|week)s?)\b(?!'s)"
)
A_RANK = re.compile(r"(?i)\b(?:second|third|fourth|2nd|3rd|4th)[ -](?:\w+est|most|last)\b")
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
