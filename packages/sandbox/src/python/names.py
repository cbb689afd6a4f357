"""Works out, from a syntax tree, which outside things an expression may stand for."""

import ast
from collections import defaultdict
from collections.abc import Collection

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
IMPORTERS = {"builtins.__import__", "importlib.__import__", "importlib.import_module"}
LEADS_ON = {*IMPORTERS, "builtins", "builtins.getattr", "importlib", "sys", "sys.modules"}


class Scope:
    def __init__(self, parent: Scope | None, node: ast.AST) -> None:
        self.parent, self.node = parent, node
        # What each name is bound to: an import's dotted name, an expression, or None for the tool's own thing.
        self.bindings: dict[str, list[str | ast.expr | None]] = defaultdict(list)
        self.outer_names: set[str] = set()


class Names:
    """Follows imports, aliases and shadowing, as far as the `watched` dotted names are concerned."""

    def __init__(self, tree: ast.Module, watched: Collection[str]) -> None:
        self.watched = {*watched, *LEADS_ON, *(name.partition(".")[0] for name in watched)}
        self.module = Scope(None, tree)
        self.scopes: dict[ast.AST, Scope] = {}
        self.starred: list[str] = []
        self.known: dict[tuple[Scope, str], set[str]] = {}
        self.meanings: dict[ast.AST, set[str]] = {}
        pending: list[tuple[ast.AST, Scope]] = [(tree, self.module)]
        while pending:
            node, scope = pending.pop()
            self.scopes[node] = scope
            self.bind(node, scope)
            inner = Scope(scope, node) if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)) else scope
            # Defaults, decorators and bases are evaluated outside the body that they belong to.
            body = getattr(node, "body", None)
            inside = set(body) if isinstance(body, list) else {body}
            if isinstance(node, FUNCTIONS):
                for parameter in ast.iter_child_nodes(node.args):
                    if isinstance(parameter, ast.arg):
                        inner.bindings[parameter.arg].append(None)
            for child in reversed(list(ast.iter_child_nodes(node))):
                pending.append((child, inner if child in inside or isinstance(node, COMPREHENSIONS) else scope))

    def bind(self, node: ast.AST, scope: Scope) -> None:
        def add(name: str, value: str | ast.expr | None) -> None:
            (self.module if name in scope.outer_names else scope).bindings[name].append(value)

        match node:
            case ast.Global(names=names):
                scope.outer_names.update(names)
            case ast.Import(names=aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    add(alias.asname or top, alias.name if alias.asname else top)
            case ast.ImportFrom(module=module, names=[ast.alias(name="*")]):
                self.starred.append(module or "")
            case ast.ImportFrom(module=module, names=aliases):
                for alias in aliases:
                    add(alias.asname or alias.name, f"{module}.{alias.name}")
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    pairs = [(target, value)]
                    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
                        pairs = zip(target.elts, value.elts, strict=False)
                    for name, part in pairs:
                        if isinstance(name, ast.Name):
                            add(name.id, part)
            case ast.AnnAssign(target=ast.Name(id=name), value=value) | ast.NamedExpr(ast.Name(id=name), value):
                add(name, value)
            case ast.Name(id=name, ctx=ast.Store()):
                add(name, None)
            case ast.alias():
                pass
            case ast.AST(name=str(name)):
                add(name, None)

    def of_name(self, name: str, start: Scope) -> set[str]:
        scope: Scope | None = start
        while scope and (name not in scope.bindings or scope is not start and isinstance(scope.node, ast.ClassDef)):
            scope = scope.parent
        unbound = (
            {"builtins"} if name == "__builtins__" else {f"{module}.{name}" for module in ("builtins", *self.starred)}
        )
        if scope is None:
            return unbound
        if (scope, name) not in self.known:
            # While it is being worked out, as in `eval = eval`, a name outside a function is still the built-in one.
            self.known[scope, name] = set() if isinstance(scope.node, FUNCTIONS) else unbound
            found: set[str] = set()
            for value in scope.bindings[name]:
                if isinstance(value, str):
                    found.add(value)
                elif value is not None:
                    found |= self.of(value)
            self.known[scope, name] = found
        return self.known[scope, name]

    def imported_by(self, node: ast.AST) -> str | None:
        """The module that a call or `sys.modules[...]` asks for by a literal name."""
        match node:
            case ast.Call(func, [ast.Constant(str(name)), *_]) if self.of(func) & IMPORTERS:
                return name
            case ast.Call(func, [], [ast.keyword("name", ast.Constant(str(name))), *_]) if self.of(func) & IMPORTERS:
                return name
            case ast.Subscript(value, ast.Constant(str(name))) if "sys.modules" in self.of(value):
                return name
        return None

    def of(self, node: ast.AST) -> set[str]:
        """The watched dotted names that an expression may stand for."""
        if node not in self.meanings:
            self.meanings[node] = self.follow(node) & self.watched
        return self.meanings[node]

    def follow(self, node: ast.AST) -> set[str]:
        match node:
            case ast.Name(id=name):
                return self.of_name(name, self.scopes[node])
            case ast.Call() | ast.Subscript() if module := self.imported_by(node):
                return {module, module.partition(".")[0]}
            case ast.Attribute(owner, name) | ast.Subscript(owner, ast.Constant(str(name))):
                return {f"{origin}.{name}" for origin in self.of(owner)}
            case ast.Call(func, [owner, ast.Constant(str(name)), *_]) if "builtins.getattr" in self.of(func):
                return {f"{origin}.{name}" for origin in self.of(owner)}
        return set()
