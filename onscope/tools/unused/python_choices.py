"""File names that Python builds at run time, but from values that the project spells out.

`name + ".html"` could be any page. If `name` is a parameter and every call passes a literal, or
it loops over literals, it is only those pages.
"""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import product
from math import prod

from onscope.tools.unused.facts import HOLE, Facts
from onscope.tools.unused.kinds import ASSETS, kind_of
from onscope.tools.unused.python import IMPORTERS, read_tree

MAX_CHOICES = 500
MAX_CALLERS = 50  # files that have a function's name. More, and it counts as called with anything
IDENTIFIER = re.compile(r"\w+")
Choices = list[str] | None  # None: it could be anything


def spell_out_names(facts: dict[str, Facts]) -> None:
    """Rereads each file that builds an asset's or module's name, with the choices filled in."""
    callers = _Callers(facts)
    for path, fact in facts.items():
        builds_a_name = any(HOLE in s and kind_of(s) in ASSETS for s in fact.strings)
        if fact.python_source and (builds_a_name or fact.loads_blindly):
            try:
                tree = _Speller(callers).visit(_parse(fact.python_source))
                facts[path] = read_tree(tree, fact.python_source, path)
            except RecursionError:
                continue  # the first reading stands, and it keeps more


class _Callers:
    def __init__(self, facts: dict[str, Facts]) -> None:
        self.facts = facts
        self._nodes = cache(lambda path: list(ast.walk(_parse(facts[path].python_source))))

    @cached_property
    def _files_by_word(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path, fact in self.facts.items():
            for word in set(IDENTIFIER.findall(fact.python_source or fact.text)):
                files[word].append(path)
        return files

    def passed(self, function: ast.FunctionDef, parameter: str) -> Choices:
        """What all the calls pass, provided that the function is only ever called by its name."""
        name, paths = function.name, self._files_by_word[function.name]
        if len(paths) > MAX_CALLERS or not all(self.facts[p].python_source for p in paths):
            return None
        if any(name in string for path in paths for string in self.facts[path].strings):
            return None  # getattr, a task queue or an entry point may call it
        nodes = [node for path in paths for node in self._nodes(path)]
        calls = [n for n in nodes if isinstance(n, ast.Call) and _refers_to(n.func, name)]
        if not calls or sum(_refers_to(node, name) for node in nodes) > len(calls):
            return None
        places = [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]
        values = []
        for call in calls:
            if any(isinstance(argument, ast.Starred) for argument in call.args):
                return None
            given: dict[str | None, ast.expr] = dict(zip(places, call.args, strict=False))
            given |= {keyword.arg: keyword.value for keyword in call.keywords}
            values.append(given.get(parameter))
        return _literals(values)


class _Speller(ast.NodeTransformer):
    def __init__(self, callers: _Callers) -> None:
        self.callers = callers
        self.known: dict[str, Choices] = {}  # the variables in scope

    def visit_Module(self, module: ast.Module) -> ast.Module:
        for statement in module.body:
            self.known = {}
            # A framework may call a method or a decorated function, with values of its own.
            if isinstance(statement, ast.FunctionDef) and not statement.decorator_list:
                arguments = statement.args
                self.known = {
                    argument.arg: self.callers.passed(statement, argument.arg)
                    for argument in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)
                    if _is_bound_once(argument.arg, statement)
                }
            self.visit(statement)
        return module

    def generic_visit(self, node: ast.AST) -> ast.AST:
        outer = self.known
        loops = [node] if isinstance(node, ast.For) else getattr(node, "generators", [])
        for loop in loops:
            if isinstance(loop.target, ast.Name) and _is_bound_once(loop.target.id, node):
                self.known = self.known | {loop.target.id: _looped(loop.iter)}
        super().generic_visit(node)
        self.known = outer
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr | ast.BinOp) -> ast.expr:
        names = self._choices(node)
        if not names or any(kind_of(name) not in ASSETS for name in names):
            return node
        # Other code may still put something in front of a name.
        return ast.Tuple([ast.Constant(start + name) for name in names for start in ("", HOLE)])

    def visit_Call(self, call: ast.Call) -> ast.AST:
        is_import = any(_refers_to(call.func, name) for name in IMPORTERS)
        if is_import and call.args and (names := self._choices(call.args[0])):
            rest = call.args[1:]
            return ast.Tuple(
                [ast.Call(call.func, [ast.Constant(n), *rest], call.keywords) for n in names]
            )
        return self.generic_visit(call)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        return self.visit_JoinedStr(node)

    def _choices(self, node: ast.expr) -> Choices:
        match node:
            case ast.JoinedStr(values=parts):
                return _joined([self._choices(part) for part in parts])
            case ast.BinOp(op=ast.Add()):
                return _joined([self._choices(node.left), self._choices(node.right)])
            case ast.FormattedValue(value=ast.Name() as value, conversion=-1, format_spec=None):
                return self._choices(value)
            case ast.Name(id=name):
                return self.known.get(name)
        return _literals([node])


def _parse(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _refers_to(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.alias):
        return node.name == name and node.asname is not None
    return name in (getattr(node, "id", None), getattr(node, "attr", None))


def _is_bound_once(name: str, scope: ast.AST) -> bool:
    count = 0
    for node in ast.walk(scope):
        if isinstance(node, ast.Name):
            count += node.id == name and not isinstance(node.ctx, ast.Load)
        elif not isinstance(node, ast.keyword):
            count += name in (getattr(node, key, None) for key in ("arg", "name", "asname", "rest"))
    return count == 1


def _looped(values: ast.expr) -> Choices:
    match values:
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return _literals(items)
        case ast.Call(func=ast.Name(id="range"), args=[*start, ast.Constant(value=int(stop))]):
            # From 0, whatever the start: too many choices are harmless.
            is_plain = len(start) < 2 and _literals(start) is not None and stop <= MAX_CHOICES
            return [str(number) for number in range(stop)] if is_plain else None
    return None


def _literals(nodes: Sequence[ast.expr | None]) -> Choices:
    values = [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    return values if len(values) == len(nodes) else None


def _joined(parts: list[Choices]) -> Choices:
    known = [part for part in parts if part]
    if len(known) < len(parts) or prod(map(len, known)) > MAX_CHOICES:
        return None
    return ["".join(choice) for choice in product(*known)]
