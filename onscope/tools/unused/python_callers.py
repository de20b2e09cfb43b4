"""The values that a Python function's parameter can have, going by all of the project's calls."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from onscope.tools.unused.facts import Facts
from onscope.tools.unused.kinds import is_test

MAX_CALLERS = 50  # files that have a function's name. More, and it counts as called with anything
IDENTIFIER = re.compile(r"\w+")
Choices = list[str] | None  # None: it could be anything


class Callers:
    def __init__(self, facts: dict[str, Facts]) -> None:
        self.facts = facts
        self._tree = cache(lambda path: parse(facts[path].python_source))
        self._uses = cache(lambda name: list(self._find_uses(name)))
        self._passed: dict[tuple[ast.FunctionDef, str], Choices] = {}

    @cached_property
    def _files_by_word(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path, fact in self.facts.items():
            for word in set(IDENTIFIER.findall(fact.python_source or fact.text)):
                files[word].append(path)
        return files

    def passed(self, function: ast.FunctionDef, parameter: str) -> Choices:
        """What all the calls pass, provided that every use of the function is such a call."""
        key = (function, parameter)
        if key not in self._passed:
            self._passed[key] = None  # in case it calls itself
            self._passed[key] = self._gather(function, parameter)
        return self._passed[key]

    def _gather(self, function: ast.FunctionDef, parameter: str) -> Choices:
        found: set[str] = set()
        for call, caller in self._uses(function.name):
            value = _argument(call, function, parameter) if call else None
            if caller and isinstance(value, ast.Name) and value.id in parameters(caller):
                choices = self.passed(caller, value.id)
            else:
                choices = literals([value])
            if choices is None:
                return None
            found.update(choices)
        return sorted(found) or None

    def _find_uses(self, name: str) -> Iterator[tuple[ast.Call | None, ast.FunctionDef | None]]:
        """For each use, the call that it is part of, if any, and the function that it is in."""
        paths = self._files_by_word[name]
        if len(paths) > MAX_CALLERS or not all(self.facts[p].python_source for p in paths):
            yield None, None
            return
        for path in paths:
            is_product = not is_test(path)  # a test also names a function in order to mock it
            if is_product and any(name in string for string in self.facts[path].strings):
                yield None, None  # getattr, a task queue or an entry point may call it
            for statement in self._tree(path).body:
                caller = statement if isinstance(statement, ast.FunctionDef) else None
                for node in ast.walk(statement):
                    for part in _parts(node):
                        if refers_to(part, name) and isinstance(node, ast.Call):
                            yield node, caller
                        elif refers_to(part, name) and is_product:
                            yield None, None


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    """Its children, with a keyword argument's value counted as a child of the call."""
    if not isinstance(node, ast.keyword):
        for child in ast.iter_child_nodes(node):
            yield child.value if isinstance(child, ast.keyword) else child


def _argument(call: ast.Call, function: ast.FunctionDef, parameter: str) -> ast.expr | None:
    """Besides plain calls: `enqueue(send, page="a")` and `Thread(target=send, args=("a",))`."""
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    values = call.args
    if not refers_to(call.func, function.name):
        packed = keywords.get("args")
        values = packed.elts if isinstance(packed, (ast.Tuple, ast.List)) else []
        if refers_to(call.func, "partial"):
            return None  # its callers can override a keyword
    elif any(refers_to(value, function.name) for value in [*values, *keywords.values()]):
        return None
    if any(isinstance(value, ast.Starred) for value in values):
        return None
    places = [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]
    return keywords.get(parameter) or dict(zip(places, values, strict=False)).get(parameter)


def parameters(function: ast.FunctionDef) -> list[str]:
    """Those that keep the value that they were called with."""
    if function.decorator_list:
        return []  # a framework may call it, with values of its own
    arguments = (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs)
    return [argument.arg for argument in arguments if is_bound_once(argument.arg, function)]


def parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def refers_to(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.alias):
        return node.name == name and node.asname is not None
    return name in (getattr(node, "id", None), getattr(node, "attr", None))


def is_bound_once(name: str, scope: ast.AST) -> bool:
    count = 0
    for node in ast.walk(scope):
        if isinstance(node, ast.Name):
            count += node.id == name and not isinstance(node.ctx, ast.Load)
        elif not isinstance(node, ast.keyword):
            count += name in (getattr(node, key, None) for key in ("arg", "name", "asname", "rest"))
    return count == 1


def literals(nodes: Sequence[ast.expr | None]) -> Choices:
    values = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    return values if len(values) == len(nodes) else None
