"""Files on their way into a tool, and out of it."""

import os
from typing import Any, Self

from . import LIMITS, MEGABYTE, Failure


class File(bytes):
    """Bytes with a name and a media type. What is left out of the two is told from the other, or from the bytes."""

    __module__ = "bridle"
    name: str | None
    type: str | None

    def __new__(cls, content: Any, name: str | None = None, type: str | None = None) -> Self:
        if isinstance(content, int) or not all(isinstance(each, str | None) for each in (name, type)):
            raise TypeError("File takes bytes or text, then a name, and then a media type.")
        file = super().__new__(cls, content.encode() if isinstance(content, str) else content)
        file.name, file.type = name, type
        return file


# The content of the files in this call's arguments, by id.
given: dict[str, memoryview] = {}


def is_given(value: object) -> bool:
    return type(value) is dict and type(value.get("file")) is str and value["file"] in given


class Returned:
    """The files of a result. Each crosses as a text that opens with `mark`, for which the server puts the file in."""

    def __init__(self) -> None:
        self.mark = ""
        self.contents: list[bytes | bytearray] = []
        self.size = 0

    def add(self, content: bytes | bytearray | memoryview) -> str:
        self.mark = self.mark or os.urandom(16).hex()
        self.contents.append(content.tobytes() if isinstance(content, memoryview) else content)
        self.size += len(self.contents[-1])
        if self.size > LIMITS["passedBytes"]:
            most = LIMITS["passedBytes"] // MEGABYTE
            raise Failure("result_too_large", f"The result's files are over the limit of {most} MB in all.")
        if len(self.contents) > LIMITS["returnedFiles"]:
            detail = f"The result has more than the limit of {LIMITS['returnedFiles']} files. Any bytes become one."
            raise Failure("result_too_large", detail)
        return f"{self.mark}{len(self.contents) - 1}"

    def head(self) -> dict[str, Any]:
        def describe(content: bytes | bytearray) -> dict[str, Any]:
            name, kind = (content.name, content.type) if isinstance(content, File) else (None, None)
            # The end of a name has its extension.
            return {"name": str(name or "")[-300:], "type": str(kind or "")[:200], "bytes": len(content)}

        return {"files": {"mark": self.mark, "list": [*map(describe, self.contents)]}} if self.contents else {}


returned = Returned()
