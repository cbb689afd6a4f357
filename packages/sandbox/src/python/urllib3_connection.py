"""Hands urllib3's requests, and so those of `requests`, to the server."""

import importlib
from typing import Any

from . import network


def install() -> None:
    pools = importlib.import_module("urllib3.connectionpool")
    connections = importlib.import_module("urllib3.connection")
    responses = importlib.import_module("urllib3.response")

    class Connection(connections.HTTPConnection):
        scheme = "http"
        # The server checks certificates.
        is_verified = True

        def __init__(self, host: str, port: int | None = None, timeout: Any = None, **options: Any) -> None:
            super().__init__(host, port)
            self.timeout = timeout

        def connect(self) -> None:
            pass

        def request(self, method: str, url: str, body: Any = None, headers: Any = None, **options: Any) -> None:
            host = f"[{self.host}]" if ":" in self.host else self.host
            origin = f"{self.scheme}://{host}{'' if self.port == self.default_port else f':{self.port}'}"
            self.asked = method, url, origin, list((headers or {}).items()), body, options

        def getresponse(self) -> Any:
            method, url, origin, headers, body, options = self.asked
            address = origin + url if url.startswith("/") else url
            raw = network.as_response(network.request(method, address, headers, body, self.timeout), method)
            # It may be that of the body before the server decompressed it.
            if method != "HEAD" and "content-length" in raw.headers:
                raw.headers.replace_header("content-length", str(raw.length))
            # Where `requests` looks for cookies.
            raw.msg = raw.headers
            return responses.HTTPResponse(
                body=raw,
                headers=raw.headers.items(),
                status=raw.status,
                reason=raw.reason,
                version=11,
                original_response=raw,
                request_method=method,
                request_url=url,
                preload_content=options.get("preload_content", True),
                decode_content=options.get("decode_content", True),
            )

    class SecureConnection(Connection):
        scheme, default_port = "https", 443

    pools.HTTPConnectionPool.ConnectionCls = Connection
    pools.HTTPSConnectionPool.ConnectionCls = SecureConnection
