"""Takes the place of `pyodide.http`, which needs a browser's fetch."""

import builtins
import io
import json
from collections.abc import Mapping
from typing import Any

from .network import Reply, request

__all__ = ["FetchResponse", "HttpStatusError", "open_url", "pyfetch"]


class HttpStatusError(OSError):
    def __init__(self, status: int, status_text: str, url: str) -> None:
        super().__init__(f"{status} {status_text} for url: {url}")
        self.status, self.status_text, self.url = status, status_text, url


class FetchResponse:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self.url, self.headers = reply.url, reply.headers
        self.status, self.status_text = reply.status, reply.reason
        self.ok = 200 <= reply.status < 300

    def raise_for_status(self) -> None:
        if self.status >= 400:
            raise HttpStatusError(self.status, self.status_text, self.url)

    def clone(self) -> FetchResponse:
        return FetchResponse(self._reply)

    async def bytes(self) -> builtins.bytes:
        return self._reply.body

    async def memoryview(self) -> builtins.memoryview:
        return memoryview(self._reply.body)

    async def text(self) -> str:
        return self._reply.body.decode("utf-8-sig", "replace")

    string = text

    async def json(self, **options: Any) -> Any:
        return json.loads(await self.text(), **options)


async def pyfetch(url: str, *, method: str = "GET", headers: Any = (), body: Any = None, **_: object) -> FetchResponse:
    """Options that only a browser has, such as `mode`, are accepted and have no effect."""
    pairs = headers.items() if isinstance(headers, Mapping) else headers or ()
    return FetchResponse(request(method, url, pairs, body))


def open_url(url: str) -> io.StringIO:
    return io.StringIO(request("GET", url, (), None).body.decode("utf-8-sig", "replace"))
