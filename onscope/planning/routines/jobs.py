"""The calls that routines make. Each names a job, since a fork may rename a tool or take it out."""

from typing import Literal

from onscope.state import Call
from onscope.tools.records.query import Query
from onscope.tools.toolbox import Toolbox

Transfer = Literal["move", "copy"]
# What a tool has to list in `does`, where that is more than the job's own name.
ABILITIES = {"write": {"create", "rewrite"}, "replace": {"cut", "edit"}}


def assigned(calls: list[Call], toolbox: Toolbox) -> list[Call] | None:
    """With a tool's name in place of each job. None if a job has no tool."""
    tools = {}
    for job in {call.tool for call in calls}:
        able = [tool.name for tool in toolbox if ABILITIES.get(job, {job}) <= set(tool.does)]
        if not able:
            return None
        tools[job] = able[0]
    return [call.but(tool=tools[call.tool]) for call in calls]


def read(path: str) -> Call:
    return Call(tool="read", args={"path": path})


def compare(first: str, second: str) -> Call:
    return Call(tool="compare", args={"first": first, "second": second})


def pick(query: Query) -> Call:
    return Call(tool="pick", args={"query": query.model_dump(exclude_defaults=True)})


def save(query: Query, to: str, append: bool = False) -> Call:
    args = {**pick(query).args, "to": to}
    return Call(tool="save", args={**args, "append": True} if append else args)


def write(path: str, content: str) -> Call:
    return Call(tool="write", args={"path": path, "content": content})


def add(path: str, text: str, at: str) -> Call:
    return Call(tool="add", args={"path": path, "text": text, "at": at})


def replace(path: str, old: str, new: str) -> Call:
    return Call(tool="replace", args={"path": path, "old": old, "new": new})


def transfer(job: Transfer, path: str, to: str) -> Call:
    return Call(tool=job, args={"path": path, "to": to})


def trash(paths: list[str]) -> Call:
    return Call(tool="trash", args={"paths": paths})
