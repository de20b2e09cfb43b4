"""Reads Python with the standard library's parser."""

import ast
import re
import warnings
from collections import defaultdict
from typing import Any

from onscope.tools.unused.facts import (
    HOLE,
    MAX_DEPTH,
    MAX_SHAPE,
    OUTSIDE_INPUT,
    Facts,
    is_below_a_hole,
    is_blank,
    unparsed,
    without_host,
)
from onscope.tools.unused.python_roles import (
    acts,
    download_names,
    is_public,
    only_defines_functions,
)

IMPORTERS = {"import_module", "__import__", "run_module", "import_string", "load_extension"}
FILE_LOADERS = {"spec_from_file_location", "SourceFileLoader", "load_source", "run_path"}
LISTERS = {"listdir", "scandir", "walk", "iterdir", "glob", "iglob", "rglob", "list_templates"}
LISTERS |= {"copytree", "copy_tree"}
MODULE_LISTERS = {"iter_modules", "walk_packages", "find_modules"}
PROCESS_MODULES = {"subprocess", "os.system", "os.popen", "pexpect", "sh"}
PATH_JOINERS = {"join", "joinpath", "Path", "PurePath", "glob", "rglob", "iglob"}
PASS_THROUGH = {"str", "abspath", "realpath", "normpath", "resolve", "absolute", "fspath", "files"}
STRING_OPERATORS = {ast.Add, ast.Div, ast.Mod}
PLACEHOLDER = re.compile(r"%(\(\w+\))?\d*[sd]|\{[^{}]*\}")
TEMPLATE_FINDERS = {"render_template": "templates/*", "send_static_file": "static/*"}
URL_INCLUDES = {"django.urls.include", "django.conf.urls.include"}
DOTTED_NAME = re.compile(r"\A\w[\w.]*\Z")
NOTABLE_CALLS = {"format", "system", "exec", "include", *TEMPLATE_FINDERS}.union(
    IMPORTERS, FILE_LOADERS, LISTERS, MODULE_LISTERS, PATH_JOINERS
)
# For each type of node, the fields that can hold a string, an import or a call.
CHILDREN = {
    node: tuple(set(node._fields) - {"ctx", "op", "ops", "id", "attr", "arg", "type_comment"})
    for node in vars(ast).values()
    if isinstance(node, type) and issubclass(node, ast.AST) and node is not ast.Name
}


def read_python(source: str, path: str) -> Facts:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        return read_tree(tree, source, path)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return unparsed(source)


def read_tree(tree: ast.Module, source: str, path: str) -> Facts:
    return _Reader(tree, path).read(source)


class _Reader:
    def __init__(self, tree: ast.Module, path: str) -> None:
        self.tree = tree
        self.package = path.rpartition("/")[0].replace("/", ".")
        self.facts = Facts()
        self.values: dict[str, list[ast.expr]] = defaultdict(list)
        self.shapes: dict[str, str] = {}
        self.renamed: dict[str, str] = {}
        self.calls: list[ast.Call] = []
        self.built: list[ast.expr] = []

    def read(self, source: str) -> Facts:
        self._collect()
        facts = self.facts
        facts.python_source = source
        downloads = (
            download_names(self.tree) if "download" in source or "attachment" in source else ()
        )
        for node in (node for node in self.built if node not in downloads):
            shape = self._shape(node)
            is_path = is_below_a_hole(shape)
            facts.strings.add(without_host(shape, ast.unparse(node)) if is_path else shape)
        for call in self.calls:
            self._note_call(call)
        facts.is_script = source.startswith(("#!", "# /// script")) or acts(self.tree.body)
        facts.only_functions = only_defines_functions(self.tree.body)
        facts.exports = any(is_public(statement) for statement in self.tree.body)
        facts.starts_processes = not PROCESS_MODULES.isdisjoint(facts.imports)
        facts.knows_own_folder = re.search(r"__file__(?![\"'])", source) is not None
        return facts

    def _collect(self) -> None:
        """One pass over the tree. By hand, since `ast.walk` takes three times as long."""
        facts, prose = self.facts, []
        pending: list[Any] = list(self.tree.body)
        for node in pending:  # which grows meanwhile
            kind = type(node)
            if kind not in CHILDREN:
                continue
            if kind is ast.Constant:
                if type(node.value) is str:
                    facts.strings.add(node.value)
                continue
            if kind is ast.Call:
                self.calls.append(node)
            elif kind is ast.Expr and type(node.value) is ast.Constant:
                prose.append(str(node.value.value))
                continue
            elif kind is ast.Assign and type(node.targets[0]) is ast.Name:
                self.values[node.targets[0].id].append(node.value)
            elif kind is ast.JoinedStr or (kind is ast.BinOp and type(node.op) in STRING_OPERATORS):
                self.built.append(node)
            elif kind is ast.Import or kind is ast.ImportFrom:
                self._note_import(node)
            for name in CHILDREN[kind]:
                child = getattr(node, name)
                if type(child) is list:
                    pending += child
                elif child is not None:
                    pending.append(child)
        facts.prose = "\n".join(prose)

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        base = ""
        if isinstance(node, ast.ImportFrom):
            base = "." * node.level + (f"{node.module}." if node.module else "")
        for alias in node.names:
            self.facts.imports.add(base + alias.name.replace("*", "__init__"))
            if alias.asname:
                self.renamed[alias.asname] = alias.name.rpartition(".")[2]

    def _note_call(self, call: ast.Call) -> None:
        name, facts = self._called(call), self.facts
        if name not in NOTABLE_CALLS:
            return
        arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
        if name in PATH_JOINERS or name == "format":
            facts.strings.add(self._shape(call))
        if name in LISTERS or name in MODULE_LISTERS:
            listed = self._joined(call, 0)
            (facts.listings if name in LISTERS else facts.computed_imports).add(f"{listed}/*")
            if is_blank(listed):
                facts.listed_variables += ast.unparse(call).lower()
        elif name in TEMPLATE_FINDERS and arguments and self._is_unknown(arguments[0]):
            facts.strings.add(TEMPLATE_FINDERS[name])
        elif name in TEMPLATE_FINDERS and arguments:
            facts.strings.add(self._shape(arguments[0]).lstrip("/"))  # not to be taken for a URL
        elif name == "include" and arguments and URL_INCLUDES & facts.imports:
            facts.imports.update(DOTTED_NAME.findall(self._shape(arguments[0])))
        elif name == "system":
            facts.imports.add("os.system")
        elif arguments and (name in IMPORTERS or name in FILE_LOADERS or name == "exec"):
            target = arguments[1 if name in FILE_LOADERS and name != "run_path" else 0 :][:1]
            shape = self._shape(target[0]) if target else HOLE
            if name == "exec" and not re.search(r"import|open|read", self._origin(arguments[0])):
                return
            if name == "import_module" and shape.startswith(".") and len(arguments) > 1:
                shape = self._shape(arguments[1]) + shape
            is_plain = name in IMPORTERS and re.fullmatch(r"\w+", shape)
            facts.imports.update([shape] if is_plain else [])
            facts.computed_imports.add(shape)
            if target and shape == HOLE and OUTSIDE_INPUT.search(self._origin(target[0])):
                facts.loads_from_input = True

    def _is_unknown(self, node: ast.expr) -> bool:
        return self._shape(node) == HOLE and not re.search(r"\.\w+['\"]", self._origin(node))

    def _origin(self, node: ast.expr) -> str:
        """The source of an expression, and of what its variables were set to."""
        names = [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]
        values = [value for name in names for value in self.values.get(name, [])[:MAX_DEPTH]]
        return " ".join(map(ast.unparse, [node, *values]))

    def _called(self, call: ast.Call) -> str:
        if isinstance(call.func, ast.Name):
            return self.renamed.get(call.func.id, call.func.id)
        return call.func.attr if isinstance(call.func, ast.Attribute) else ""

    def _shape(self, node: ast.expr, depth: int = 0) -> str:
        """The string that an expression gives, with holes for what cannot be known."""
        return HOLE if depth > MAX_DEPTH else self._evaluate(node, depth + 1)[-MAX_SHAPE:]

    def _evaluate(self, node: ast.expr, depth: int) -> str:
        match node:
            case ast.Constant(value=str(text)):
                return text
            case ast.JoinedStr(values=parts):
                return "".join([self._shape(part, depth) for part in parts])
            case ast.FormattedValue(value=value, format_spec=None):
                return self._shape(value, depth)
            case ast.Name(id="__name__" | "__package__" | "__path__"):
                return self.package or HOLE
            case ast.Name(id=name) if len(self.values.get(name, ())) == 1:
                if name not in self.shapes:
                    self.shapes[name] = HOLE  # in case it is defined by itself
                    self.shapes[name] = self._shape(self.values[name][0], depth)
                return self.shapes[name]
            case ast.Attribute(value=owner, attr="__name__" | "__path__"):
                return self.renamed.get(name := ast.unparse(owner), name)
            case ast.BinOp(op=ast.Add() | ast.Div()):
                glue = "/" if isinstance(node.op, ast.Div) else ""
                return self._shape(node.left, depth) + glue + self._shape(node.right, depth)
            case ast.BinOp(op=ast.Mod(), left=form):
                return PLACEHOLDER.sub(HOLE, self._shape(form, depth))
            case ast.Call(func=ast.Attribute(value=form, attr="format")):
                return PLACEHOLDER.sub(HOLE, self._shape(form, depth))
            case ast.Call() if self._called(node) in PATH_JOINERS | PASS_THROUGH:
                return self._joined(node, depth)
        return HOLE

    def _joined(self, call: ast.Call, depth: int) -> str:
        match call:
            case ast.Call(
                func=ast.Attribute(value=ast.Constant(value=str(glue))),
                args=[ast.List(elts=parts) | ast.Tuple(elts=parts)],
            ):
                return glue.join(self._shape(part, depth) for part in parts)
            case ast.Call(func=ast.Attribute(value=ast.Constant(value="."))):
                return HOLE  # a dotted name from unknown parts, not a path below "."
        owner = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        return "/".join(self._shape(part, depth) for part in [*owner, *call.args]) or HOLE
