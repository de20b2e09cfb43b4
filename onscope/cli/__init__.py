"""The `onscope` command. Heavy imports wait until a command needs them, so --help is instant."""

import json
import sys
from collections.abc import Sequence
from importlib import import_module

from onscope.cli.parser import parse
from onscope.cli.text import plain
from onscope.errors import OnscopeError, ToolError

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # an ASCII locale must not crash on Japanese
            stream.reconfigure(errors="backslashreplace")
    try:
        options = parse(argv)
        module, _, function = options.handler.partition(":")
        return int(getattr(import_module(f"onscope.cli.{module}"), function)(options))
    except KeyboardInterrupt:
        hint = "`onscope resume` carries on, and `onscope undo` takes the changes back."
        print(f"\nStopped. Nothing is lost: {hint}", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        return 0
    except (OnscopeError, ToolError, OSError) as error:
        message = plain(" ".join(str(error).split()))
        print(f"onscope: {message}", file=sys.stderr)
        if "--json" in argv:
            print(json.dumps({"thread": None, "status": "error", "answer": message}))
        return 2
