"""Reads JavaScript and TypeScript with tree-sitter."""

import re
from collections import defaultdict
from functools import cache

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from onscope.tools.unused.facts import (
    HOLE,
    MAX_DEPTH,
    MAX_SHAPE,
    OUTSIDE_INPUT,
    Facts,
    is_below_a_hole,
    unparsed,
    without_host,
)
from onscope.tools.unused.kinds import ASSETS, kind_of

# A query's time grows with the square of the nesting. Past these, code is searched as text.
MAX_NESTING = 1000
MAX_OPERATORS_IN_A_LINE = 3000
MAX_CALLED_NAME = 80
OPERATOR = re.compile(r"[(\[{+/*]")
QUERY = """
(import_statement source: (string) @import)
(export_statement source: (string) @import)
(string) @string
(template_string) @built
(binary_expression operator: "+") @built
(call_expression) @call
(variable_declarator name: (identifier) value: (_)) @variable
(comment) @comment
"""
IMPORTER = re.compile(r"import|require|require\.resolve|importScripts|(jest|vi)\.\w*[mM]ock")
GLOB_IMPORTER = re.compile(r"import\.meta\.(glob\w*|webpackContext)|require\.context|Astro\.glob")
LISTER = re.compile(
    r"(^|\.)(readdir|opendir|glob|globby|fg|walk|klaw)(Sync|\.sync)?$|^fs\w*\.(cp|copy)(Sync)?$"
)
PATH_JOINER = re.compile(r"(\w*[pP]ath\w*\.)?(join|resolve)")
NOTABLE_CALL = re.compile(
    rb"import|require|[mM]ock|dir|glob|fg|walk|klaw|\.cp|\.copy|join|resolve|render"
)
DIRECTIVE = re.compile(r"<reference|import\(|@import|^[\t /*#]*+= *require|@jsx", re.MULTILINE)
# How a bundler is told to name what it writes, and how TypeScript is told the type of `*.png`.
OUTPUT_NAME = re.compile(r"[\w./-]*+\[name\][.-][\w.:\[\]-]*+")
DECLARED_WILDCARD = re.compile(r"""declare module ["'](\*[^"'\n]*)""")
SCAFFOLD_TARGET = re.compile(r"(?!.*(templ|hbs))((.*/)?src/|.*\{\{)")
RUN_FROM_OUTSIDE = {"require.main", "import.meta.main", "process.argv", ".listen("}
RUN_FROM_OUTSIDE |= {"declare global", "declare module"}
HANDLER = re.compile(r"export(s\.handler| (const|async function) handler\b)")
COMMONJS_EXPORT = re.compile(r"module\.exports|exports[.\[]")
EMBEDDED = re.compile(r"<script\b[^<>]*>|</script>|^---$", re.MULTILINE)
ACTIONS = {"call_expression", "await_expression", "new_expression", "unary_expression"}
CONTROL_FLOW = {"for_statement", "for_in_statement", "while_statement", "try_statement"}


@cache
def _grammar(extension: str) -> tuple[Language, Query]:
    if extension in {"js", "jsx", "mjs", "cjs"}:
        language = Language(tree_sitter_javascript.language())
    elif extension == "tsx":
        language = Language(tree_sitter_typescript.language_tsx())
    else:
        language = Language(tree_sitter_typescript.language_typescript())
    return language, Query(language, QUERY)


def read_javascript(source: str, path: str) -> Facts:
    extension = path.rpartition(".")[2].lower()
    if extension in {"vue", "svelte", "astro"}:
        facts = read_embedded_scripts(source)
        facts.is_script, facts.exports = False, True
        return facts
    return _Reader().read(source, extension)


def read_embedded_scripts(markup: str) -> Facts:
    """The scripts inside a page or a component are parsed, and the rest is kept as text."""
    pieces = EMBEDDED.split(markup)
    facts = _Reader().read(";\n".join(pieces[1::2]), "ts") if len(pieces) > 1 else Facts()
    facts.text, facts.understood = markup, True
    return facts


class _Reader:
    def __init__(self) -> None:
        self.facts = Facts()
        self.values: dict[str, list[Node]] = defaultdict(list)
        self.shapes: dict[str, str] = {}

    def read(self, source: str, extension: str) -> Facts:
        if len(OPERATOR.findall(max(source.split("\n"), key=len))) > MAX_OPERATORS_IN_A_LINE:
            return unparsed(source)
        language, query = _grammar(extension)
        data = source.encode()
        root = Parser(language).parse(data).root_node
        cursor = QueryCursor(query)
        cursor.set_max_start_depth(MAX_NESTING)
        found = defaultdict(list, cursor.captures(root))
        facts = self.facts
        for variable in found["variable"]:
            name, *_, value = variable.named_children
            self.values[data[name.start_byte : name.end_byte].decode(errors="replace")].append(
                value
            )
        facts.imports = {_text(node)[1:-1] for node in found["import"]}
        facts.strings = {_text(node)[1:-1] for node in found["string"]}
        facts.strings.update(map(self._built, found["built"]))
        for call in found["call"]:  # slicing the source is much quicker than asking the tree
            start = call.start_byte
            if NOTABLE_CALL.search(data, start, min(call.end_byte, start + MAX_CALLED_NAME)):
                self._note_call(call)
        facts.strings -= facts.imports
        facts.strings -= {string for string in facts.strings if OUTPUT_NAME.fullmatch(string)}
        facts.strings.difference_update(DECLARED_WILDCARD.findall(source))
        if "templateFile" in source:  # Plop: these are the places that it writes new files to
            facts.strings -= {string for string in facts.strings if SCAFFOLD_TARGET.match(string)}
        facts.text = "\n".join(filter(DIRECTIVE.search, map(_text, found["comment"])))
        if root.has_error:  # Flow types or newer syntax: the tree may have lost an import
            facts.text, facts.understood = source, False
        elif source.count("+") > MAX_NESTING // 2:  # a long sum nests, so its start may be cut off
            facts.text = source
        statements = root.named_children
        facts.exports = any(node.type == "export_statement" for node in statements)
        facts.exports = facts.exports or COMMONJS_EXPORT.search(source) is not None
        acts = not facts.exports and any(map(_acts, statements))
        is_run = any(sign in source for sign in RUN_FROM_OUTSIDE) or bool(HANDLER.search(source))
        facts.is_script = acts or is_run or source.startswith("#!")
        # TypeScript shares the declarations of a file that neither imports nor exports.
        facts.is_script |= extension == "ts" and not (facts.exports or facts.imports)
        facts.starts_processes = any(
            sign in source for sign in ("child_process", "execa", "Worker(")
        )
        facts.knows_own_folder = "__dirname" in source or "import.meta" in source
        return facts

    def _note_call(self, call: Node) -> None:
        name = _called(call)
        if not (arguments := _arguments(call)):
            return
        facts = self.facts
        if name == "require.resolve" and call.parent and call.parent.type == "subscript_expression":
            return  # a key of require.cache
        if IMPORTER.fullmatch(name):
            shape = self._shape(arguments[0])
            (facts.computed_imports if HOLE in shape else facts.imports).add(shape)
            origin = [arguments[0], *self.values.get(_text(arguments[0]), [])]
            if shape == HOLE and any(OUTSIDE_INPUT.search(_text(node)) for node in origin):
                facts.loads_from_input = True
        elif GLOB_IMPORTER.fullmatch(name):
            globs = arguments[0].named_children if arguments[0].type == "array" else arguments[:1]
            tail = "" if "glob" in name else "/*"
            facts.computed_imports.update(self._shape(node) + tail for node in globs)
        elif LISTER.search(name):
            facts.listings.add(f"{self._shape(arguments[0])}/*")
            facts.listed_variables += _text(arguments[0])[:MAX_SHAPE].lower()
        elif PATH_JOINER.fullmatch(name):
            facts.strings.add(self._shape(call))
        elif name == "res.render" and self._shape(arguments[0]) == HOLE:
            facts.strings.add("views/*")

    def _built(self, node: Node) -> str:
        shape = self._shape(node)
        if kind_of(shape) in ASSETS and node.parent and node.parent.type == "assignment_expression":
            return "" if _text(node.parent.children[0]).endswith(".download") else shape
        return without_host(shape, _text(node)) if is_below_a_hole(shape) else shape

    def _shape(self, node: Node, depth: int = 0) -> str:
        """The string that an expression gives, with holes for what cannot be known."""
        return HOLE if depth > MAX_DEPTH else self._evaluate(node, depth + 1)[-MAX_SHAPE:]

    def _evaluate(self, node: Node, depth: int) -> str:
        match node.type:
            case "string":
                return _text(node)[1:-1]
            case "string_fragment" | "escape_sequence":
                return _text(node)
            case "template_string" | "template_substitution" | "parenthesized_expression":
                return "".join([self._shape(part, depth) for part in node.named_children])
            case "binary_expression" if node.children[1].type == "+":
                return "".join(self._shape(part, depth) for part in node.named_children)
            case "identifier" if len(self.values.get(name := _text(node), ())) == 1:
                if name not in self.shapes:
                    self.shapes[name] = HOLE  # in case it is defined by itself
                    self.shapes[name] = self._shape(self.values[name][0], depth)
                return self.shapes[name]
            case "call_expression" if PATH_JOINER.fullmatch(_called(node)):
                return "/".join(self._shape(part, depth) for part in _arguments(node)) or HOLE
        return HOLE


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _called(call: Node) -> str:
    function = call.child_by_field_name("function")
    is_short = function is not None and function.end_byte - function.start_byte < MAX_CALLED_NAME
    return _text(function) if function and is_short else ""


def _arguments(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    if arguments is None or arguments.type != "arguments":
        return []
    return [node for node in arguments.named_children if node.type != "comment"]


def _acts(statement: Node) -> bool:
    if statement.type == "expression_statement":
        return statement.children[0].type != "string"  # "use strict"
    return statement.type in CONTROL_FLOW or statement.type == "if_statement"
