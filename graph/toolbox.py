"""The agent's tools. Add your own here; any of the bundled ones can be deleted.

@tool(read_only=True, keywords="forecast 天気")
def weather(city: str) -> str:
    '''Get the weather in a city.'''
"""

from onscope.tools.command import run_command
from onscope.tools.editing import (
    add_lines,
    edit_file,
    remove_lines,
    replace_text,
    set_value,
    write_file,
)
from onscope.tools.moving import copy_file, move_file, trash_files
from onscope.tools.reading import file_search, grep_code, read_file
from onscope.tools.tool import ToolLike
from onscope.tools.unused.tool import find_unused_files

TOOLS: list[ToolLike] = [
    file_search,
    grep_code,
    read_file,
    find_unused_files,
    write_file,
    # Of the tools that can make an edit, the first that fits is tried first: narrow ones lead.
    set_value,
    replace_text,
    remove_lines,
    add_lines,
    edit_file,
    move_file,
    copy_file,
    trash_files,
    run_command,
]
