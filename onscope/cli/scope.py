"""`onscope scope`: the scope of a saved conversation. It starts no model and writes nothing."""

from pathlib import Path

from onscope.cli.parser import Options, wants_json
from onscope.cli.text import plain
from onscope.scope.conversation import read_conversation
from onscope.scope.mentions import Names
from onscope.scope.spared import scope_of
from onscope.settings import workspace_folder
from onscope.talk.block import scope_block
from onscope.talk.inference import language_of, user_turns
from onscope.tools.workspace import Workspace


def scope(options: Options) -> int:
    messages = read_conversation(Path(options.file))
    workspace = Workspace(workspace_folder(options.workspace))
    found = scope_of(messages, Names(workspace.files(), str(workspace.root)))
    block = scope_block(found, language_of(user_turns(messages)))
    print(found.model_dump_json() if wants_json(options) else plain(block))
    return 0
