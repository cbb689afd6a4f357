"""What a tool's source says of itself. Nothing of it is run."""

import ast
from itertools import takewhile
from typing import Any

from . import TOOL_FILE
from .docstrings import read_docstring
from .hints import Field, Hints, Schema
from .screening import Fault, screen

MOST_FAULTS = 50

Function = ast.FunctionDef | ast.AsyncFunctionDef


def parameters_of(run: Function, hints: Hints, described: dict[str, str]) -> Schema:
    positional = [*run.args.posonlyargs, *run.args.args]
    defaults = [*[None] * (len(positional) - len(run.args.defaults)), *run.args.defaults, *run.args.kw_defaults]
    fields = [
        Field(parameter.arg, parameter.annotation, default, default is None)
        for parameter, default in zip([*positional, *run.args.kwonlyargs], defaults, strict=True)
    ]
    schema = hints.of_fields(fields, described)
    if run.args.kwarg:
        schema["additionalProperties"] = hints.schema(run.args.kwarg.annotation) or True
    return schema


def yields(node: ast.AST) -> bool:
    children = (child for child in ast.iter_child_nodes(node) if not isinstance(child, Function | ast.Lambda))
    return isinstance(node, ast.Yield | ast.YieldFrom) or any(map(yields, children))


def opening_imports(tree: ast.Module) -> str:
    """Only these can be run ahead of a call: code before a later one may change what that does."""
    statements = tree.body[ast.get_docstring(tree) is not None :]
    return "\n".join(
        map(ast.unparse, takewhile(lambda node: isinstance(node, ast.Import | ast.ImportFrom), statements))
    )


def report(faults: list[Fault], description: str = "", parameters: Schema | None = None) -> dict[str, Any]:
    return {
        "faults": [{"line": line, "reason": reason} for line, reason in sorted(set(faults))[:MOST_FAULTS]],
        "description": description,
        "parameters": parameters or {"type": "object", "properties": {}},
        "imports": [],
        "openingImports": "",
    }


def inspect_source(source: str) -> dict[str, Any]:
    try:
        tree = ast.parse(source, TOOL_FILE)
        # Some faults, such as `await` outside a function, are found only by compiling.
        compile(tree, TOOL_FILE, "exec", dont_inherit=True)
    except SyntaxError as error:
        return report([(error.lineno or 1, f"{type(error).__name__}: {error.msg}")])
    except MemoryError, RecursionError:
        return report([(1, "The source is nested too deeply for Python to read.")])
    imports: list[dict[str, object]] = []
    faults = list(screen(tree, imports))
    runs = [node for node in tree.body if isinstance(node, Function) and node.name == "run"]
    if not runs:
        return report([*faults, (1, "There is no function named run. Define one at the top level: def run(...).")])
    run = runs[-1]
    if yields(run):
        faults.append((run.lineno, "run must return its result, not yield it."))
    description, described = read_docstring(ast.get_docstring(run) or ast.get_docstring(tree) or "")
    found = report(faults, description, parameters_of(run, Hints(tree), described))
    return found | {"imports": imports, "openingImports": opening_imports(tree) if imports else ""}
