"""Runs a CodeAgent's code inside the sandbox. Code and tool calls cross as lines of JSON."""

import ast
import contextlib
import io
import json
import resource
import sys
from collections.abc import Callable
from typing import Any

MEMORY_BYTES = 2 * 1024**3
LONGEST_TEXT = 20_000
inbox, outbox, sys.stdin = sys.stdin, sys.stdout, io.StringIO()


class FinalAnswer(BaseException):
    pass


def exchange(**message: Any) -> Any:
    print(json.dumps(message, default=str), file=outbox, flush=True)
    return json.loads(inbox.readline())


def stub(name: str) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        reply = exchange(tool=name, args=args, kwargs=kwargs)
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["value"]

    return call


def final_answer(answer: Any) -> None:
    raise FinalAnswer(answer)


def run(code: str, names: dict[str, Any]) -> dict[str, Any]:
    printed, outcome = io.StringIO(), {}
    try:
        with contextlib.redirect_stdout(printed):
            tree = ast.parse(code)
            last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
            exec(compile(tree, "<code>", "exec"), names)
            outcome["output"] = last and eval(ast.unparse(last), names)
    except FinalAnswer as final:
        outcome = {"output": final.args[0], "is_final": True}
    except (Exception, SystemExit) as error:
        outcome = {"error": f"{type(error).__name__}: {error}"}
    outcome["logs"] = printed.getvalue()
    return {key: str(value)[:LONGEST_TEXT] for key, value in outcome.items()}


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    names: dict[str, Any] = {"__name__": "__main__"}
    order = json.loads(inbox.readline())
    while True:
        names |= {name: stub(name) for name in order["tools"]} | {"final_answer": final_answer}
        order = exchange(**run(order["code"], names))


if __name__ == "__main__":
    main()
