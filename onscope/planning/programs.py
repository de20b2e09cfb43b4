"""Asks for a program as plain text. Inside a JSON string a small model loses its line breaks."""

import re

from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question
from onscope.state import Call

RULES = "You write a short Python program that prints the answer. Reply with the code only."
FENCED = re.compile(r"```(?:\w*\n)?(.*?)(?:```|\Z)", re.DOTALL)


def written_program(scene: Scene, asker: Asker) -> list[Call]:
    results = [entry for entry in scene.state.entries_for(scene.step.want) if entry.ok]
    task, most = scene.want.wording, max(300, scene.context.model.window // 16)
    reply = asker.say(Question(RULES, f"Task: {task}", task, results, reply_tokens=most)) or ""
    code = (fenced[1] if (fenced := FENCED.search(reply)) else reply).strip()
    return [Call(tool=scene.step.tool, args={"code": code})] if code else []
