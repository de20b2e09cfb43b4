"""File names that Python builds at run time, but from values that the project spells out.

`name + ".html"` could be any page. If `name` is a parameter and every call passes a literal, or
it loops over literals, it is only those pages.
"""

import ast
from itertools import product
from math import prod

from onscope.tools.unused.facts import HOLE, Facts
from onscope.tools.unused.kinds import ASSETS, kind_of
from onscope.tools.unused.python import IMPORTERS, read_tree
from onscope.tools.unused.python_callers import (
    Callers,
    Choices,
    is_bound_once,
    literals,
    parameters,
    parse,
    refers_to,
)

MAX_CHOICES = 500


def spell_out_names(facts: dict[str, Facts]) -> None:
    """Rereads each file that builds an asset's or module's name, with the choices filled in."""
    callers = Callers(facts)
    for path, fact in facts.items():
        builds_a_name = any(HOLE in s and kind_of(s) in ASSETS for s in fact.strings)
        if fact.python_source and (builds_a_name or fact.loads_blindly):
            try:
                tree = _Speller(callers).visit(parse(fact.python_source))
                facts[path] = read_tree(tree, fact.python_source, path)
            except RecursionError:
                continue  # the first reading stands, and it keeps more


class _Speller(ast.NodeTransformer):
    def __init__(self, callers: Callers) -> None:
        self.callers = callers
        self.known: dict[str, Choices] = {}  # the variables in scope

    def visit_Module(self, module: ast.Module) -> ast.Module:
        for statement in module.body:
            self.known = {}
            if isinstance(statement, ast.FunctionDef):
                self.known = {n: self.callers.passed(statement, n) for n in parameters(statement)}
            self.visit(statement)
        return module

    def generic_visit(self, node: ast.AST) -> ast.AST:
        outer = self.known
        loops = [node] if isinstance(node, ast.For) else getattr(node, "generators", [])
        for loop in loops:
            if isinstance(loop.target, ast.Name) and is_bound_once(loop.target.id, node):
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
        is_import = any(refers_to(call.func, name) for name in IMPORTERS)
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
        return literals([node])


def _looped(values: ast.expr) -> Choices:
    match values:
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return literals(items)
        case ast.Call(func=ast.Name(id="range"), args=[*start, ast.Constant(value=int(stop))]):
            # From 0, whatever the start: too many choices are harmless.
            is_plain = len(start) < 2 and literals(start) is not None and stop <= MAX_CHOICES
            return [str(number) for number in range(stop)] if is_plain else None
    return None


def _joined(parts: list[Choices]) -> Choices:
    known = [part for part in parts if part]
    if len(known) < len(parts) or prod(map(len, known)) > MAX_CHOICES:
        return None
    return ["".join(choice) for choice in product(*known)]
