"""From the newest message to a goal: by its words, then in the light of the files and the tools."""

from functools import partial
from typing import NamedTuple

from onscope.context import Context
from onscope.llm import Message
from onscope.planning.own.clauses import with_own_tools
from onscope.planning.routines import with_routines
from onscope.prompt.goal_size import check_size
from onscope.scope.mentions import Names, find_mentions
from onscope.scope.request import read_request
from onscope.scope.spared import scope_of
from onscope.scope.turn import Reader, scope_of_a_job
from onscope.state import Goal, Scope
from onscope.talk.pastes import own_words
from onscope.talk.withholding import veil_of


class Reading(NamedTuple):
    goal: Goal
    scope: Scope
    spared: list[str]  # "all but a.log" leaves a file alone for this request only


def read_turn(messages: list[Message], context: Context, has_run: bool) -> Reading:
    text = messages[-1]["content"].strip()
    names = Names(context.workspace.files(), str(context.workspace.root))
    scope, suits_own_tool = scope_of(messages, names), partial(_suits_own_tool, context=context)
    is_alone = len(messages) == 1
    if is_alone:
        check_size(text, context.model)
        scope = scope_of_a_job(scope, text) if suits_own_tool(own_words(text)) else scope
    goal = Reader(scope, context.workspace, names, suits_own_tool, has_run=has_run).goal(messages)
    # A message with none before it is a task, unless it plainly opens a conversation.
    opens_talk = goal.is_talk and (scope.relations or scope.out_of_scope or goal.shows)
    if is_alone and (_names_a_file(text, names) or not opens_talk):
        goal = read_request(text, names)[0]
    if goal.is_talk:
        seen = veil_of(scope).message(text).strip() or "…"
        return Reading(goal.but(text=seen) if goal.wants else goal, scope, [])
    goal = with_own_tools(with_routines(goal, names, context), context.toolbox)
    return Reading(goal, scope, read_request(goal.text, names)[1])


def _suits_own_tool(text: str, context: Context) -> bool:
    return any(score and tool.is_custom for tool, score in context.toolbox.ranked(text))


def _names_a_file(text: str, names: Names) -> bool:
    mentions = find_mentions(own_words(text), names)
    return any(path in names.files for mention in mentions for path in mention.paths)
