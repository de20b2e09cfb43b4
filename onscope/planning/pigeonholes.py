"""Which of several folders a file belongs in, by what it says."""

from pathlib import PurePosixPath

from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question
from onscope.state import Call
from onscope.words import clip, overlap, terms

RULES = 'You say what kind of text a text is. Reply with {"answer": kind}.'
QUESTION = "Text: {text}\n\nWhich kind is this text: {kinds}?"
LONGEST_TEXT = 600  # characters


def pigeonholed(scene: Scene, asker: Asker) -> list[Call] | None:
    """No call if the model is not sure. A text that names just one folder needs no model."""
    if not (scene.want.destinations and scene.item):
        return None
    folders = {PurePosixPath(folder).name: folder for folder in scene.want.destinations}
    named = {name for name in folders if overlap(scene.text, terms(name))}
    if len(named) != 1:  # a model that only guesses picks by position, so it is asked both ways
        named = {_choice(kinds, scene, asker) for kinds in (list(folders), list(folders)[::-1])}
    to = folders.get(named.pop()) if len(named) == 1 else None
    return [Call(tool=scene.step.tool, args={"path": scene.item, "to": to})] if to else []


def _choice(kinds: list[str], scene: Scene, asker: Asker) -> str:
    text = QUESTION.format(text=clip(scene.text, LONGEST_TEXT), kinds=", ".join(kinds))
    question = Question(RULES, text, scene.want.clause, stands_alone=True)
    return asker.choose(question, kinds) or ""
