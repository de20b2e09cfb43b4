"""The goal stands in every prompt, so it may take only a part of the window."""

from onscope.errors import OnscopeError
from onscope.llm import Model
from onscope.talk.pastes import own_words, parts, pasted
from onscope.tools.excerpt import excerpt

LONGEST_GOAL = 0.3  # of the window
EMPTY_GOAL = 'The goal is empty. Say what to do, as in "List the unused files".'


class GoalTooLongError(OnscopeError):
    pass


def check_goal(text: str, model: Model) -> None:
    """A paste does not count, since a conversation can show the model a part of one."""
    if not text.strip():
        raise OnscopeError(EMPTY_GOAL)
    check_size(own_words(text.strip()), model)


def check_size(text: str, model: Model) -> None:
    size, limit = model.estimate(text), int(model.window * LONGEST_GOAL)
    if size > limit:
        raise GoalTooLongError(
            f"The goal takes about {size:,} tokens, and {limit:,} fit. "
            "Put the details in a file and name it, or raise --context-window."
        )


def fitted(text: str, model: Model) -> str:
    """The text with each long paste cut down to the lines that bear on the user's words."""
    size, limit = model.estimate, int(model.window * LONGEST_GOAL)
    if size(text) <= limit:
        return text
    words = own_words(text)
    share = max(limit - size(words), limit // 3) // max(1, len(pasted(text)))
    cut = (excerpt(p.text, words, share, size) + "\n" if p.pasted else p.text for p in parts(text))
    return excerpt("".join(cut), words, limit * 4 // 3, size)
