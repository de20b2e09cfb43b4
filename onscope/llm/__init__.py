"""The model as the nodes see it. The real one is slow to import: it is in `llm.connect`."""

from onscope.llm.model import Message, Model, Option, PromptTooLongError, Reply, Schema

__all__ = ["Message", "Model", "Option", "PromptTooLongError", "Reply", "Schema"]
