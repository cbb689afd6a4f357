"""Hands HTTP requests, urllib's among them, to the server."""

import http.client
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast
from urllib.error import URLError
from urllib.request import Request

from . import LIMITS, MEGABYTE, host


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    url: str
    body: bytes

    @property
    def reason(self) -> str:
        return http.client.responses.get(self.status, "")

    def makefile(self, mode: str) -> io.BytesIO:
        """Lets `HTTPResponse` take the reply for its socket."""
        return io.BytesIO(self.body)


def as_bytes(body: Any, charset: str) -> bytes:
    if hasattr(body, "read"):
        body = body.read()
    if isinstance(body, str):
        return body.encode(charset)
    if isinstance(body, bytes | bytearray | memoryview):
        return bytes(body)
    if isinstance(body, dict):
        raise TypeError("A request's body cannot be a dict. Encode it with json.dumps or urllib.parse.urlencode.")
    return b"".join(as_bytes(piece, charset) for piece in body or ())


def as_text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else str(value)


def declared_charset(headers: list[tuple[str, str]]) -> str:
    content_type = next((value for name, value in headers if name.lower() == "content-type"), "")
    found = re.search(r";\s*charset\s*=\s*[\"']?([\w:.-]+)", content_type, re.IGNORECASE)
    return found[1] if found else "utf-8"


def request(method: str, url: str, headers: Iterable[tuple[Any, Any]], body: Any, timeout: object = None) -> Reply:
    pairs = [(as_text(name), as_text(value)) for name, value in headers]
    content = as_bytes(body, declared_charset(pairs))
    if len(content) > LIMITS["bodyBytes"]:
        raise OSError(f"The request's body is over the limit of {LIMITS['bodyBytes'] // MEGABYTE} MB.")
    head = {
        "method": str(method),
        "url": str(url),
        "headers": pairs,
        "timeout": timeout if isinstance(timeout, int | float) else None,
    }
    host.send(host.MESSAGES, head, content)
    head, content = host.receive()
    if "error" in head:
        raise (TimeoutError if head.get("timedOut") else OSError)(head["error"])
    # The body is whole and decompressed, whatever it was on the wire.
    for name in ("content-encoding", "transfer-encoding"):
        head["headers"].pop(name, None)
    return Reply(**head, body=content)


def do_open(handler: object, connection_class: type, asked: Request, **options: object) -> http.client.HTTPResponse:
    """Takes the place of the method by which urllib connects."""
    try:
        reply = request(asked.get_method(), asked.full_url, asked.header_items(), asked.data, asked.timeout)
    except TimeoutError:
        raise
    except OSError as error:
        raise URLError(error) from None
    return as_response(reply, asked.get_method())


def as_response(reply: Reply, method: str) -> Any:
    # The reply stands in for a socket, and the response gets the attributes that urllib adds to it.
    response = cast(Any, http.client.HTTPResponse)(reply, method=method)
    response.headers = http.client.HTTPMessage()
    for name, values in reply.headers.items():
        for value in values.split("\n"):
            response.headers[name] = value
    response.code = response.status = reply.status
    response.msg = response.reason = reply.reason
    response.url, response.length = reply.url, len(reply.body)
    response.version, response.chunked, response.will_close = 11, False, True
    return response
