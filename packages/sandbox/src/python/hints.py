"""Turns type hints into JSON Schema, from the syntax tree alone."""

import ast
from typing import Any, NamedTuple

from . import Failure, results
from .docstrings import read_docstring

type Schema = dict[str, Any]

SCALARS: dict[str, Schema] = {
    "str": {"type": "string"},
    "int": {"type": "integer"},
    "float": {"type": "number"},
    "bool": {"type": "boolean"},
    "date": {"type": "string", "format": "date"},
    "datetime": {"type": "string", "format": "date-time"},
    # The format `time` would demand an offset.
    "time": {"type": "string", "pattern": r"^\d{2}:\d{2}(:\d{2}(\.\d+)?)?(Z|[+-]\d{2}:\d{2})?$"},
    "timedelta": {"type": "number", "description": "In seconds."},
    "Decimal": {"anyOf": [{"type": "number"}, {"type": "string", "pattern": r"^[+-]?\d+(\.\d+)?$"}]},
    "UUID": {"type": "string", "format": "uuid"},
}
SCALARS |= {name: {"type": "object", "format": "file"} for name in ("bytes", "bytearray", "File")}
LISTS = {"list", "List", "Sequence", "MutableSequence", "Iterable", "Collection", "deque", "Deque"}
SETS = {"set", "Set", "frozenset", "FrozenSet", "AbstractSet", "MutableSet"}
MAPPINGS = {"dict", "Dict", "Mapping", "MutableMapping"}
WRAPPERS = {"Required", "NotRequired", "ReadOnly", "Final", "InitVar"}
ENUMS = {"Enum", "StrEnum", "IntEnum"}
JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
MOST_HINTS = 20_000
NOT_LITERAL = object()


class Field(NamedTuple):
    name: str
    hint: ast.expr | None
    default: ast.expr | None
    is_required: bool


def literal(node: ast.expr | None) -> Any:
    """The JSON that an expression spells out, or NOT_LITERAL."""
    if node is None or any(type(getattr(part, "value", None)) is bytes for part in ast.walk(node)):
        return NOT_LITERAL
    try:
        return results.to_plain(ast.literal_eval(node), set())
    except ValueError, TypeError, results.Unfit:
        return NOT_LITERAL


def one_of(values: list[Any]) -> Schema:
    if not values or NOT_LITERAL in values:
        return {}
    kinds = {JSON_TYPES.get(type(value)) for value in values}
    return {"type": kinds.pop(), "enum": values} if len(kinds) == 1 and None not in kinds else {"enum": values}


def any_of(members: list[Schema]) -> Schema:
    flat = [part for member in members for part in (member["anyOf"] if member.keys() == {"anyOf"} else [member])]
    return {} if {} in flat else {"anyOf": flat}


class Hints:
    """Reads hints against the imports, aliases and classes at the top of one source."""

    def __init__(self, tree: ast.Module) -> None:
        self.imported: dict[str, str] = {}
        self.defined: dict[str, ast.ClassDef | ast.expr] = {}
        self.expanding: set[str] = set()
        self.count = 0
        for node in tree.body:
            match node:
                case ast.ImportFrom(names=aliases):
                    self.imported |= {alias.asname: alias.name for alias in aliases if alias.asname}
                case ast.ClassDef(name=name):
                    self.defined[name] = node
                case ast.Assign([ast.Name(name)], value) | ast.TypeAlias(ast.Name(name), _, value):
                    self.defined[name] = value
                case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                    self.defined[name] = value

    def name_of(self, node: ast.expr | None) -> str:
        """The last part of a name, as it was before any `import … as`."""
        match node:
            case ast.Name(id=name):
                return self.imported.get(name, name)
            case ast.Attribute(attr=name):
                return name
            case ast.Subscript(value=inner) | ast.Call(func=inner):
                return self.name_of(inner)
        return ""

    def schema(self, node: ast.expr | None) -> Schema:
        self.count += 1
        if self.count > MOST_HINTS:
            raise Failure("invalid_result", f"Its type hints have more than the limit of {MOST_HINTS} parts.")
        match node:
            case ast.Constant(None):
                return {"type": "null"}
            case ast.Constant(str(text)):
                try:
                    return self.schema(ast.parse(text.strip(), mode="eval").body)
                except SyntaxError:
                    return {}
            case ast.BinOp(left, ast.BitOr(), right):
                return any_of([self.schema(left), self.schema(right)])
            case ast.Name(id=name) if name in self.defined:
                return self.definition(name)
            case ast.Call(args=[_, base]) if self.name_of(node) == "NewType":
                return self.schema(base)
            case ast.Subscript(slice=ast.Tuple(parts)):
                return self.generic(self.name_of(node), parts)
            case ast.Subscript(slice=part):
                return self.generic(self.name_of(node), [part])
        return self.generic(self.name_of(node), [])

    def definition(self, name: str) -> Schema:
        # A type that contains itself is spelled out once, and is open from there on.
        if name in self.expanding:
            return {}
        self.expanding.add(name)
        node = self.defined[name]
        schema = self.of_class(node) if isinstance(node, ast.ClassDef) else self.schema(node)
        self.expanding.remove(name)
        return schema

    def generic(self, name: str, parts: list[ast.expr]) -> Schema:
        if name in ("tuple", "Tuple") and parts and getattr(parts[-1], "value", None) is not ...:
            items = [self.schema(part) for part in parts]
            return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}
        if name in LISTS or name in SETS or name in ("tuple", "Tuple"):
            return {"type": "array", "items": self.schema(parts[0]) if parts else {}}
        if name in MAPPINGS:
            values = self.schema(parts[-1]) if parts else {}
            return {"type": "object", "additionalProperties": values} if values else {"type": "object"}
        if not parts:
            return dict(SCALARS.get(name, {}))
        if name == "Optional":
            return any_of([self.schema(parts[0]), {"type": "null"}])
        if name == "Union":
            return any_of([self.schema(part) for part in parts])
        if name == "Literal":
            return one_of([self.value(part) for part in parts])
        if name == "Annotated":
            notes = [note for note in map(literal, parts[1:]) if isinstance(note, str)]
            return self.schema(parts[0]) | ({"description": notes[0]} if notes else {})
        return self.schema(parts[0]) if name in WRAPPERS else {}

    def value(self, node: ast.expr | None) -> Any:
        """The JSON of a literal, or of a member of one of the source's enums."""
        match node:
            case ast.Attribute(ast.Name(owner), member) if isinstance(found := self.defined.get(owner), ast.ClassDef):
                return self.members(found).get(member, NOT_LITERAL)
        return literal(node)

    def members(self, node: ast.ClassDef) -> dict[str, Any]:
        """An enum's values. One that only running could tell, such as `auto()`, goes by its name."""
        members = {}
        for statement in node.body:
            match statement:
                case ast.Assign([ast.Name(name)], value) if not name.startswith("_"):
                    stand_in = name.lower() if "StrEnum" in map(self.name_of, node.bases) else name
                    members[name] = found if type(found := literal(value)) in JSON_TYPES else stand_in
        return members

    def lineage(self, node: ast.ClassDef) -> list[ast.ClassDef]:
        """The class and those of the source that it derives from, furthest first."""
        classes = [node]
        for current in classes:
            bases = (self.defined.get(self.name_of(base)) for base in current.bases)
            classes += [base for base in bases if isinstance(base, ast.ClassDef) and base not in classes]
        return classes[::-1]

    def fields(self, node: ast.ClassDef) -> list[Field]:
        is_total = all(literal(keyword.value) for keyword in node.keywords if keyword.arg == "total")
        fields = []
        for statement in node.body:
            match statement:
                case ast.AnnAssign(ast.Name(name), hint, default) if self.name_of(hint) not in ("ClassVar", "KW_ONLY"):
                    is_required = {"Required": True, "NotRequired": False}.get(
                        self.name_of(hint), is_total and not default
                    )
                    if isinstance(default, ast.Call) and self.name_of(default) == "field":
                        options = {keyword.arg: keyword.value for keyword in default.keywords}
                        if literal(options.get("init")) is False:
                            continue
                        default = options.get("default")
                        is_required = not default and "default_factory" not in options
                    fields.append(Field(name, hint, default, is_required))
        return fields

    def of_class(self, node: ast.ClassDef) -> Schema:
        lineage = self.lineage(node)
        marks = {self.name_of(mark) for each in lineage for mark in (*each.bases, *each.decorator_list)}
        description, described = read_docstring(ast.get_docstring(node) or "")
        if marks & ENUMS:
            schema = one_of(list(self.members(node).values()))
        elif marks & {"TypedDict", "NamedTuple", "dataclass"}:
            fields = {field.name: field for each in lineage for field in self.fields(each)}
            schema = self.of_fields(list(fields.values()), described)
        else:
            return {}
        return schema | ({"description": description} if description else {})

    def of_fields(self, fields: list[Field], described: dict[str, str]) -> Schema:
        properties = {}
        for field in fields:
            schema = self.schema(field.hint)
            if described.get(field.name):
                schema["description"] = described[field.name]
            if (default := self.value(field.default)) is not NOT_LITERAL:
                schema["default"] = default
            properties[field.name] = schema
        required = [field.name for field in fields if field.is_required]
        return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
