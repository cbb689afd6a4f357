"""Finds what a tool may not use. This is a courtesy to its author: the process is the boundary."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import find_spec

from .errors import is_built_in, not_available
from .names import Names

NO_PROCESSES = "a tool cannot start programs"
NO_NATIVE_CODE = "a tool cannot call native code"
NO_SOCKETS = "use urllib.request or pyodide.http to reach the network"
NO_TEXT_AS_CODE = "a tool cannot run text as code. To read data, use json.loads or ast.literal_eval"
MODULES = {"subprocess": NO_PROCESSES, "ctypes": NO_NATIVE_CODE, "socket": NO_SOCKETS}
MODULES |= {"_ctypes": NO_NATIVE_CODE, "_socket": NO_SOCKETS}
FUNCTIONS = {"os.system": NO_PROCESSES, "posix.system": NO_PROCESSES}
FUNCTIONS |= {"builtins.eval": NO_TEXT_AS_CODE, "builtins.exec": NO_TEXT_AS_CODE}
CATCHES_IMPORTS = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}

type Fault = tuple[int, str]


def optional_parts(node: ast.AST) -> list[ast.stmt]:
    """The statements whose imports may fail, or never run."""
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
            return node.body
        case ast.Try(handlers=handlers):
            for handler in handlers:
                if not handler.type or any(
                    getattr(part, "id", "") in CATCHES_IMPORTS for part in ast.walk(handler.type)
                ):
                    return node.body
    return []


def modules_of(node: ast.AST, names: Names) -> list[str]:
    match node:
        case ast.Import(names=aliases):
            return [alias.name for alias in aliases]
        case ast.ImportFrom(module=module, level=level):
            return ["." * level + (module or "")]
    return [module] if (module := names.imported_by(node)) else []


def is_available(module: str) -> bool:
    """A dotted name has its packages imported, which are never the tool's own code."""
    try:
        return module in sys.modules or find_spec(module) is not None
    except ImportError, ValueError:
        return False


def screen(tree: ast.Module, imports: list[dict[str, object]]) -> Iterator[Fault]:
    """Adds to `imports` those that take a package. The server knows whether there is one."""
    names = Names(tree, FUNCTIONS)
    optional: set[ast.AST] = set()
    for node in ast.walk(tree):
        optional.update(ast.iter_child_nodes(node) if node in optional else optional_parts(node))
        if not isinstance(node, ast.stmt | ast.expr):
            continue
        for module in modules_of(node, names):
            top = module.partition(".")[0]
            if top in MODULES:
                yield node.lineno, f"{top} is not allowed: {MODULES[top]}."
            elif not is_built_in(top) and not is_available(top):
                imports.append({"module": top, "line": node.lineno, "isOptional": node in optional})
            elif node not in optional and not is_available(module):
                yield node.lineno, not_available(module)
        used: set[str] = set()
        if isinstance(node, ast.ImportFrom):
            used = {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            used = names.of(node)
        for name in used & FUNCTIONS.keys():
            yield node.lineno, f"{name.removeprefix('builtins.')} is not allowed: {FUNCTIONS[name]}."
