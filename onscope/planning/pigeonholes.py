"""Which of several folders a file belongs in, by what it says."""

from pathlib import PurePosixPath

from onscope.planning.scene import Scene
from onscope.prompt.asking import Asker
from onscope.prompt.render import Question
from onscope.state import Call
from onscope.words import clip, overlap, terms

RULES = 'You say what kind of text a text is. Reply with {"answer": kind}.'
QUESTION = "Kinds: {kinds}\n\nText: {text}\n\nWhich kind is this text?"
LONGEST_TEXT = 600  # characters


def pigeonholed(scene: Scene, asker: Asker) -> list[Call]:
    """A text that names one of the folders, and no other, needs no model."""
    folders = {PurePosixPath(folder).name: folder for folder in scene.want.destinations}
    named = [name for name in folders if overlap(scene.text, terms(name))]
    if len(named) != 1:
        text = QUESTION.format(kinds=", ".join(folders), text=clip(scene.text, LONGEST_TEXT))
        question = Question(RULES, text, scene.want.clause, with_summary=False, stands_alone=True)
        named = list(filter(None, [asker.choose(question, list(folders))]))
    return [Call(tool=scene.step.tool, args={"path": scene.item, "to": folders[n]}) for n in named]
