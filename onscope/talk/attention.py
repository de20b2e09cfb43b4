"""Weighs the evidence that a talk has left a topic behind."""

from onscope.talk.topics import Topics

# What a turn that passes a topic over counts for.
ONE_SIBLING, A_RELATION, A_CUE, GOING_ON = 1.0, 1.5, 2.0, 0.5
ENOUGH = 2.0
ENOUGH_AFTER_FOCUS = 2.5  # what was itself being worked on is given up less readily


def close(topics: Topics, name: str) -> None:
    """A matter on a list is done with. A link of a chain never is."""
    topic = topics.by_name.get(name)
    if topic and topic.siblings and not topic.in_passing and not topics.is_linked(name):
        topic.left, topic.instead = True, set(topic.siblings)


def decline(topics: Topics, offered: list[str], named: list[str]) -> None:
    topic = topics.by_name.get(offered[0]) if len(offered) == 1 else None
    if not topic or topic.in_passing or topic.declined or topics.is_linked(offered[0]):
        return
    if offered[0] not in named and topic.siblings.intersection(named):
        topic.declined, topic.passed_over = True, topic.passed_over + GOING_ON


def attend(topics: Topics, named: list[str], cue: int, introduces: bool) -> None:
    """Weighs one turn. `cue` is 1 if it turns to what it names, and 2 if to that alone."""
    named = [n for n in named if n in topics.by_name and topics.by_name[n].ruling != "out"]
    returned = [name for name in named if topics.by_name[name].left]
    reopened = {other for name in returned for other in topics.family(name)}
    topics.note([*named, *(name for name in reopened if not topics.by_name[name].left)])
    for name, topic in topics.by_name.items():
        if name in named:
            topic.was_focus |= not introduces and not topics.family(name) <= set(named)
            continue
        if topic.left:
            continue
        instead = {
            other for other in topics.family(name) & set(named) if _counts(topics, other, cue)
        }
        if instead and not introduces and (cue or name not in reopened):
            topic.instead |= instead
            topic.passed_over += A_CUE if cue else A_RELATION if len(instead) > 1 else ONE_SIBLING
        elif topic.passed_over and not topic.went_on:
            topic.passed_over, topic.went_on = topic.passed_over + GOING_ON, True
        enough = ENOUGH_AFTER_FOCUS if topic.was_focus and cue < 2 else ENOUGH
        topic.left = topic.passed_over >= enough and _can_leave(topics, name, cue == 2)


def _can_leave(topics: Topics, name: str, only: bool) -> bool:
    topic = topics.by_name[name]
    focus = topic.instead
    if not (topics.is_real(name) or topic.declined) and not (only and topic.listed):
        return False
    is_cause = any(each in topics.reached(name) for each in focus)
    if (topic.in_passing and not topic.firm) or (is_cause and not topic.was_focus and not only):
        return False
    if len(focus) > 1:  # what lies between two things in view is in view
        return not (is_cause and any(name in topics.reached(each) for each in focus))
    (one,) = focus
    # To talk of a knob is to ask what it does, and to talk of a result is to ask what moves it.
    is_knob = bool(topics.reached(one)) and not any(edge[1] == one for edge in topics.edges)
    if is_cause or (is_knob and (not only or (one, name) in topics.edges)):
        return False
    return only or topic.declined or len(topics.family(name)) > 2


def _counts(topics: Topics, name: str, cue: int) -> bool:
    is_laid_out = topics.is_real(name) or (
        topics.is_linked(name) and not topics.by_name[name].in_passing
    )
    return cue == 2 or is_laid_out or not any(map(topics.is_real, topics.family(name)))
