"""The descriptors that lead out of the interpreter. `worker/channel.ts` has the other side."""

from json import dumps, loads
from os import read, write
from typing import Any

MESSAGES, SLEEP, OUTCOME = 1000, 1001, 1002

type Head = dict[str, Any]


def receive() -> tuple[Head, bytes]:
    """The job, or the reply to the latest request: a line of JSON, then any bytes."""
    chunks = []
    while chunk := read(MESSAGES, 65536):
        chunks.append(chunk)
    message = b"".join(chunks)
    chunks.clear()
    head, _, body = message.partition(b"\n")
    return loads(head), body


def send(descriptor: int, head: Head, *body: bytes | bytearray) -> None:
    write(descriptor, b"".join((dumps(head, allow_nan=False).encode(), b"\n", *body)))


def sleep(seconds: float) -> None:
    """Waits without using the processor."""
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    write(SLEEP, str(min(seconds * 1000.0, 1e12)).encode())
