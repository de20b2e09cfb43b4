"""The agent's tools. Any of the bundled ones can be deleted from the list.

To add your own, write a typed function here and put its name in TOOLS (see docs/forking.md):

    from onscope import tool

    @tool(read_only=True, keywords="forecast 天気")
    def weather(city: str) -> str:
        '''Get the weather in a city.'''
        ...

Web search and MCP servers are not listed here. They come from the settings.
"""

from onscope.tools.command import run_command
from onscope.tools.data.chart import visualize
from onscope.tools.data.query import csv_parse, sql_query
from onscope.tools.editing import (
    add_lines,
    edit_file,
    remove_lines,
    replace_text,
    set_value,
    write_file,
)
from onscope.tools.moving import copy_file, move_file, trash_files
from onscope.tools.python import python_tool
from onscope.tools.reading import file_search, grep_code, read_file
from onscope.tools.records.tool import compare_files, pick_records, save_records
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
    python_tool(),
    csv_parse,
    sql_query,
    visualize,
    pick_records,
    save_records,
    compare_files,
]
