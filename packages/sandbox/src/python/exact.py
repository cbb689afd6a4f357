"""Keeps the digits of a number that a float would round, on its way into a tool and out again."""

import os
import re
from decimal import Decimal
from functools import cache

# A double keeps any decimal of this many digits.
SAFE_DIGITS = 15


class ExactFloat(float):
    """Reckons as a float does, but prints, converts to a Decimal and is returned with all of its digits."""

    text: str

    def __repr__(self) -> str:
        return self.text


def read_float(text: str) -> float:
    number = float(text)
    if len(text) <= SAFE_DIGITS and "e" not in text and "E" not in text:
        return number
    if (printed := repr(number)) == text or Decimal(printed) == Decimal(text):
        return number
    exact = ExactFloat(number)
    exact.text = text
    return exact


@cache
def mark() -> str:
    """The encoder writes only a float's own digits, so an exact one crosses it as a text that opens with this."""
    return os.urandom(16).hex()


def marked(number: ExactFloat) -> str:
    return mark() + number.text


def unmarked(json_text: str) -> str:
    return re.sub(f'"{mark()}([^"]*)"', r"\1", json_text) if mark.cache_info().currsize else json_text
