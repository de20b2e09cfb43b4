"""Asks for code as plain text. Inside a JSON string a small model loses its line breaks."""

import ast
import re
import textwrap
from contextlib import suppress

from onscope.evidence.leads import TEST_FILE
from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question
from onscope.state import Call
from onscope.words import contains

PROGRAM_RULES = "You write a short Python program that prints the answer. Reply with the code only."
FILE_RULES = "You write one short source file. Reply with its code in a ``` block, and no more."
FIX_RULES = "You fix a bug. Reply with the corrected function in a ``` block, and no more."
FIX_QUESTION = "This function has a bug, so the test fails:\n```python\n{}\n```\nCorrect it."
FENCED = re.compile(r"```(?:\w*\n)?(.*?)```", re.DOTALL)
SOURCE_FILES = (".py", ".js", ".ts", ".sh")
LONGEST_FUNCTION = 40  # lines


def program(scene: Scene, asker: Asker) -> list[Call] | None:
    if not scene.context.does(scene.step.tool, "compute"):
        return None
    code = _ask(PROGRAM_RULES, f"Task: {scene.want.wording}", scene, asker, fenced_only=False)
    return [Call(tool=scene.step.tool, args={"code": code})] if code else []


def source_file(scene: Scene, asker: Asker) -> list[Call] | None:
    is_source = scene.want.action == "create" and scene.step_file.endswith(SOURCE_FILES)
    if not is_source or scene.retrying or scene.is_repair:
        return None
    code = _ask(FILE_RULES, f"Task: {scene.want.wording}", scene, asker)
    args = {"path": scene.step_file, "content": code}
    return [Call(tool=scene.step.tool, args=args)] if code else None


def corrected_function(scene: Scene, asker: Asker) -> list[Call] | None:
    """Where the failure points at one function, rewriting it is surer than picking a line."""
    if scene.retrying or not scene.is_repair:
        return None
    failure = scene.state.ledger[scene.state.plan.since - 1].result
    functions = [
        (path, *found)
        for path in scene.files_in_hand
        if not TEST_FILE.search(path)
        for found in _functions(scene.text_of(path))
    ]
    suspects = [each for each in functions if contains(failure, each[1])] or functions
    if len(suspects) != 1:
        return None
    path, name, source = suspects[0]
    reply = _ask(FIX_RULES, FIX_QUESTION.format(textwrap.dedent(source)), scene, asker)
    corrected = textwrap.dedent(dict(_functions(reply)).get(name, ""))
    indented = textwrap.indent(corrected, source[: len(source) - len(source.lstrip())])
    if not corrected or indented == source:
        return None
    return [Call(tool=scene.step.tool, args={"path": path, "old": source, "new": indented})]


def _functions(source: str) -> list[tuple[str, str]]:
    """The name and the text of each short Python function."""
    lines = source.split("\n")
    with suppress(SyntaxError, ValueError, RecursionError):
        return [
            (node.name, "\n".join(lines[node.lineno - 1 : node.end_lineno]))
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef)
            and (node.end_lineno or 0) - node.lineno < LONGEST_FUNCTION
        ]
    return []


def _ask(rules: str, text: str, scene: Scene, asker: Asker, fenced_only: bool = True) -> str:
    state = scene.state
    results = [entry for entry in state.entries_for(scene.step.want) if entry.ok]
    if scene.is_repair:
        results = [state.ledger[state.plan.since - 1]]
    most = max(300, scene.context.model.window // 8)
    reply = asker.say(Question(rules, text, scene.want.wording, results, reply_tokens=most)) or ""
    if fenced := FENCED.search(reply):
        return fenced[1].strip("\n")
    return "" if fenced_only or "```" in reply else reply.strip()  # an open fence was cut off
