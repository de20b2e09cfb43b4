"""Prompts, tools and schemas that the model layer's tests share."""

from onscope.llm import Option
from onscope.state import Call

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def obj(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


def ask(text):
    return [{"role": "system", "content": "Be exact."}, {"role": "user", "content": text}]


def guards(reply):
    return [event.guard for event in reply.events]


TEXT = {"type": "string"}
PROMPT = ask("Look at notes.md.")
READ = Option("read_file", "Read a file.", obj(path=TEXT), read_only=True)
MOVE = Option("move_file", "Move a file.", obj(path=TEXT, to=TEXT), read_only=False)
TOOLS = [READ, MOVE]
READ_JSON = {"name": "read_file", "arguments": {"path": "notes.md"}}
READ_CALLS = [Call(tool="read_file", args={"path": "notes.md"})]
COLOUR = obj(colour={"enum": ["red", "blue"]})
PROSE = "The harbour office keeps a list of every boat that came in during the night. "
