"""Turns JSON arguments into the types that they are hinted with. The server has checked them against the schema."""

import dataclasses
import sys
import typing
from annotationlib import Format, ForwardRef, get_annotations
from collections import abc, deque
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any, get_args, get_origin
from uuid import UUID

from . import Failure, files
from .exact import ExactFloat

WRAPPERS = (typing.Annotated, typing.Required, typing.NotRequired, typing.ReadOnly, typing.Final)
COLLECTIONS = {list: list, set: set, frozenset: frozenset, tuple: tuple, deque: deque, abc.Set: set}
COLLECTIONS |= {abc.MutableSet: set} | dict.fromkeys(
    (abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection), list
)
BYTES = (bytes, bytearray, files.File)
MAPPINGS = (dict, abc.Mapping, abc.MutableMapping)


def to_int(value: float) -> int:
    """By its digits, since the float 1e30 is not 10**30."""
    number = Decimal(str(value))
    if number != number.to_integral_value():
        raise ValueError
    return int(number)


# For each type: the JSON types that it is made from, and how.
SCALARS: dict[object, tuple[tuple[type, ...], Callable[[Any], object]]] = {
    str: ((str,), str),
    bool: ((bool,), bool),
    int: ((int, float), to_int),
    float: ((int, float), lambda value: value if type(value) is ExactFloat else float(value)),
    Decimal: ((int, float, str), lambda value: Decimal(str(value))),
    date: ((str,), date.fromisoformat),
    datetime: ((str,), lambda value: datetime.fromisoformat(value.upper())),
    time: ((str,), time.fromisoformat),
    timedelta: ((int, float), lambda value: timedelta(seconds=value)),
    UUID: ((str,), UUID),
}


class Mismatch(Failure):
    def __init__(self, place: str, hint: object) -> None:
        name = hint.__name__ if isinstance(hint, type) else hint
        super().__init__("invalid_arguments", f"The argument {place} is not a valid {name}.")


def resolve(hint: Any) -> Any:
    """The type behind a string, an alias or a wrapper. One that cannot be found is `Any`."""
    if isinstance(hint, ForwardRef):
        hint = hint.__forward_arg__
    if isinstance(hint, str):
        try:
            return resolve(eval(hint, vars(sys.modules["tool"])))
        except NameError, AttributeError, SyntaxError, TypeError:
            return Any
    if isinstance(hint, typing.TypeAliasType):
        return resolve(hint.__value__)
    if isinstance(hint, typing.NewType):
        return resolve(hint.__supertype__)
    return resolve(get_args(hint)[0]) if get_origin(hint) in WRAPPERS else hint


def json_type(value: object) -> type:
    return float if type(value) is ExactFloat else type(value)


def expect(value: object, *kinds: type) -> None:
    if json_type(value) not in kinds:
        raise ValueError


def from_union(value: Any, members: tuple[Any, ...], place: str) -> object:
    if json_type(value) in (str, int, float, bool) and json_type(value) in members:
        return value
    mismatches = []
    # A file goes to bytes before a dict can take it, and nothing else goes there first.
    for member in sorted(members, key=lambda member: (resolve(member) in BYTES) != files.is_given(value)):
        try:
            return convert(value, member, place)
        except Mismatch as mismatch:
            mismatches.append(mismatch)
    raise mismatches[0]


def from_array(value: Any, kind: type, items: tuple[Any, ...], place: str) -> object:
    expect(value, list)
    if not items:
        return kind(value)
    hints = items if kind is tuple and items[-1] is not ... else [resolve(items[0])] * len(value)
    pairs = enumerate(zip(value, hints, strict=True))
    return kind(
        item if type(item) is hint else convert(item, hint, f"{place}[{index}]") for index, (item, hint) in pairs
    )


def from_key(key: str, hint: Any, place: str) -> object:
    """JSON's keys are strings, also those that stand for numbers."""
    return hint(key) if hint in (int, float) else convert(key, hint, place)


def from_fields(value: Any, hint: type, place: str) -> object:
    expect(value, dict)
    hints = {}
    for base in reversed(hint.__mro__):
        hints |= get_annotations(base, format=Format.FORWARDREF)
    # This tells the TypedDicts of a union apart. Python cannot see a NotRequired that is inside a string.
    for key in getattr(hint, "__required_keys__", set()) - value.keys():
        if "NotRequired" not in str(hints[key]):
            raise ValueError
    return hint(**{key: convert(item, hints.get(key, Any), f"{place}.{key}") for key, item in value.items()})


def build(value: Any, hint: Any, place: str) -> object:
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin is typing.Union:
        return from_union(value, parts, place)
    if origin is typing.Literal:
        return parts[[getattr(part, "value", part) for part in parts].index(value)]
    if hint is None or hint is type(None):
        return expect(value, type(None))
    if not isinstance(origin, type):
        return value
    if origin in SCALARS:
        kinds, make = SCALARS[origin]
        expect(value, *kinds)
        return make(value)
    if origin in BYTES and files.is_given(value):
        content = files.given[value["file"]]
        return bytearray(content) if origin is bytearray else files.File(content, value["name"], value["type"])
    if origin in COLLECTIONS:
        return from_array(value, COLLECTIONS[origin], parts, place)
    if origin in MAPPINGS:
        expect(value, dict)
        if len(parts) != 2:
            return value
        keys, items = map(resolve, parts)
        return {from_key(key, keys, place): convert(item, items, f"{place}.{key}") for key, item in value.items()}
    if issubclass(origin, Enum):
        return origin[value] if value in origin.__members__ and value not in origin else origin(value)
    if dataclasses.is_dataclass(origin) or typing.is_typeddict(origin) or hasattr(origin, "_fields"):
        return from_fields(value, origin, place)
    return value


def convert(value: Any, hint: Any, place: str) -> object:
    """The value as the hinted type. `place` names it in an error."""
    if type(value) is hint or hint is Any:
        return value
    hint = resolve(hint)
    try:
        return build(value, hint, place)
    except (ValueError, TypeError, ArithmeticError) as error:
        # A class of the tool's own may have refused the value, and then its words matter.
        raise Mismatch(place, hint) from error
