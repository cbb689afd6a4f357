"""Turns what `run` returned into JSON."""

import dataclasses
import json
from collections import deque
from collections.abc import Iterable, Mapping, MappingView, Set
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from math import isfinite
from pathlib import PurePath
from typing import Any
from uuid import UUID

from . import LIMITS, MEGABYTE, Failure, files
from .exact import ExactFloat, marked, unmarked

# The server reads integers of up to 4,096 digits.
INTEGER_BOUND = 10**4096
AS_THEY_ARE = frozenset((str, bool, type(None)))
to_text = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Unfit(Exception):
    """A value that has no JSON. Its place is gathered on the way out, so that a good result pays nothing for it."""

    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.steps: list[object] = []


def too_large() -> Failure:
    return Failure(
        "result_too_large", f"The result is over the limit of {LIMITS['resultBytes'] // MEGABYTE} MB as JSON."
    )


def plain_key(key: object, within: set[int]) -> str:
    if isinstance(key, bytes | memoryview):
        raise Unfit("bytes as a key")
    plain = str(key) if type(key) is ExactFloat else to_plain(key, within)
    return plain if isinstance(plain, str) else to_text(plain)


def plain_object(pairs: Iterable[tuple[Any, Any]], within: set[int]) -> dict[str, object]:
    plain = {}
    for key, item in pairs:
        try:
            name = key if type(key) is str else plain_key(key, within)
            if name in plain:
                raise Unfit(f"a second key that reads {name!r} in JSON")
            plain[name] = item if type(item) in AS_THEY_ARE else to_plain(item, within)
        except Unfit as unfit:
            unfit.steps.append(key)
            raise
    return plain


def plain_array(items: Any, within: set[int]) -> list[object]:
    if len(items) > LIMITS["resultBytes"] // 2:
        raise too_large()
    plain = []
    try:
        for item in items:
            plain.append(item if type(item) in AS_THEY_ARE else to_plain(item, within))
    except Unfit as unfit:
        unfit.steps.append(len(plain))
        raise
    return plain


def in_order(items: Set[Any]) -> list[object]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def plain_container(value: Any, within: set[int]) -> object:
    if type(value) is list:
        return plain_array(value, within)
    if type(value) is dict or isinstance(value, Mapping):
        return plain_object(value.items(), within)
    if isinstance(value, tuple) and (fields := getattr(value, "_fields", None)) is not None:
        return plain_object(zip(fields, value, strict=False), within)
    if isinstance(value, list | tuple | deque | range | MappingView):
        return plain_array(value, within)
    if isinstance(value, Set):
        return plain_array(in_order(value), within)
    if dataclasses.is_dataclass(type(value)):
        return plain_object(((field.name, getattr(value, field.name)) for field in dataclasses.fields(value)), within)
    raise Unfit(f"a value of type {type(value).__name__}")


def to_plain(value: Any, within: set[int]) -> object:
    """The value in JSON's own types. `within` holds the ids of the containers around it."""
    kind = type(value)
    if kind is int and abs(value) < INTEGER_BOUND or kind is float and isfinite(value):
        return value
    if kind is not dict and kind is not list:
        match value:
            case Enum():
                return to_plain(value.value, within)
            case ExactFloat():
                return marked(value)
            case None | str() | bool():
                return value
            case int() if abs(value) >= INTEGER_BOUND:
                raise Unfit("an integer of more than 4,096 digits")
            case float() if not isfinite(value):
                raise Unfit(f"the float {value}")
            case Decimal() if not value.is_finite():
                raise Unfit(f"the Decimal {value}")
            case int() | float():
                return value
            case bytes() | bytearray() | memoryview():
                return files.returned.add(value)
            case date() | time():
                return value.isoformat()
            case timedelta():
                return value.total_seconds()
            case Decimal() if abs(value.adjusted()) < 100:
                return format(value, "f")
            case Decimal() | UUID() | PurePath():
                return str(value)
    identity = id(value)
    if identity in within:
        raise Unfit(f"a {kind.__name__} that contains itself")
    if len(within) >= LIMITS["jsonDepth"]:
        raise Unfit(f"nesting deeper than {LIMITS['jsonDepth']} levels")
    within.add(identity)
    plain = plain_container(value, within)
    within.remove(identity)
    return plain


def encode(result: object) -> bytes:
    try:
        text = unmarked(to_text(to_plain(result, set())))
    except Unfit as unfit:
        place = "".join(f"[{step!r}]" for step in reversed(unfit.steps))[:200]
        raise Failure("invalid_result", f"The result cannot become JSON: it has {unfit} at result{place}.") from None
    # Half of a surrogate pair becomes the very escape that JSON has for it.
    if (
        len(text) > LIMITS["resultBytes"]
        or len(encoded := text.encode(errors="backslashreplace")) > LIMITS["resultBytes"]
    ):
        raise too_large()
    return encoded
