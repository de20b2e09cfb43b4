"""What Python code is there for: to be run, to be imported, or to name a download."""

import ast
import re

SERVED_NAMES = {"app", "application", "handler", "lambda_handler", "create_app", "main"}
TEST_NAME = re.compile(r"^test_|^Test[A-Z]|Test(s|Case)?$")


def acts(body: list[ast.stmt]) -> bool:
    """Whether running the module does more than define things."""
    defines = {s.name for s in body if isinstance(s, (ast.FunctionDef, ast.ClassDef))}
    functions = {s.name for s in body if isinstance(s, ast.FunctionDef)}
    for statement in body:
        match statement:
            case ast.Expr(value=ast.Call() | ast.Await()) | ast.For() | ast.While() | ast.With():
                return True
            case ast.Raise() | ast.Assert():
                return True
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if TEST_NAME.search(name):
                return True
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.FunctionDef(name=name) if (
                name in SERVED_NAMES
            ):
                return True
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=called)):
                runs_own_function = isinstance(called, ast.Name) and called.id in functions
                if (runs_own_function or not defines) and not name.isupper():
                    return True
            case ast.If() if "__name__" in ast.unparse(statement.test):
                return True
            case ast.If() | ast.Try() if acts(statement.body):
                return True
    return False


def only_defines_functions(body: list[ast.stmt]) -> bool:
    """Such a module sets nothing, where one of settings sets names or takes them from another."""
    for statement in body:
        match statement:
            case ast.ImportFrom(names=names) if any(
                alias.name == "*" or (alias.asname or alias.name).isupper() for alias in names
            ):
                return False
            case ast.FunctionDef(decorator_list=[]) | ast.Import() | ast.ImportFrom():
                pass
            case ast.Expr(value=ast.Constant()):
                pass
            case _:
                return False
    return any(isinstance(statement, ast.FunctionDef) for statement in body)


def download_names(tree: ast.Module) -> set[ast.expr | None]:
    """The expressions that name a file for the visitor to save. They load nothing."""
    found: set[ast.expr | None] = set()
    for node in ast.walk(tree):
        match node:
            case ast.keyword(arg="download_name" | "attachment_filename", value=value):
                found.add(value)
            case ast.FunctionDef(name=name) if re.search(r"download_(file_?)?name$", name):
                found.update(part.value for part in ast.walk(node) if isinstance(part, ast.Return))
    return found


def is_public(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return not name.startswith("_") and name != "main"
        case ast.ImportFrom(module=module, names=names):
            is_standard = (module or "").partition(".")[0] in {"__future__", "importlib", "typing"}
            return not is_standard and any(not alias.name.startswith("_") for alias in names)
    return False
