"""Runs once in each worker, before the bridge to JavaScript closes: replaces all that would use it."""

import _thread
import asyncio
import builtins
import gc
import io
import socket
import sys
import threading
import time
import urllib.request
from collections.abc import Callable
from types import ModuleType
from typing import NoReturn

# These exist only inside Pyodide.
import pyodide.code  # pyright: ignore[reportMissingImports]
import pyodide.webloop  # pyright: ignore[reportMissingImports]

from . import event_loop, files, host, jobs, network, pyodide_http

# Freeing a proxy of a JavaScript object would cross the closed bridge.
never_freed: list[object] = []


def refusing(error: type[Exception], message: str) -> Callable[..., NoReturn]:
    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise error(message)

    return refuse


def unbuffered(descriptor: int) -> io.TextIOWrapper:
    """What is printed leaves at once, so that it is not lost when the worker is killed."""
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


def remove_javascript() -> None:
    policy = asyncio.events._event_loop_policy  # pyright: ignore[reportAttributeAccessIssue]
    never_freed.extend((policy, dict(sys.modules), list(sys.meta_path)))
    sys.meta_path[:] = [finder for finder in sys.meta_path if type(finder).__name__ != "JsFinder"]
    for name in [name for name in sys.modules if name.partition(".")[0] in ("js", "pyodide_js")]:
        del sys.modules[name]
    del pyodide.code.run_js
    sys.modules["ctypes"] = sys.modules["_ctypes"] = None  # pyright: ignore[reportArgumentType]
    asyncio._set_running_loop(None)
    asyncio.run = pyodide.webloop._orig_run
    asyncio.events._event_loop_policy = event_loop.Policy()  # pyright: ignore[reportAttributeAccessIssue]
    time.sleep = host.sleep


def explain_what_is_missing() -> None:
    builtins.input = refusing(RuntimeError, "input() has nobody to ask. Make the value a parameter of run.")
    no_threads = refusing(RuntimeError, "Threads are not available in a tool. Use a loop, or asyncio.")
    threading.Thread.start = _thread.start_new_thread = no_threads
    no_sockets = refusing(OSError, "A tool cannot open connections. Use urllib.request or pyodide.http.")
    socket.create_connection = no_sockets


def seal() -> int:
    """Gives the address of the function that does one job."""
    remove_javascript()
    explain_what_is_missing()
    sys.stdout, sys.stderr = unbuffered(1), unbuffered(2)
    sys.modules["bridle"] = ModuleType("bridle")
    vars(sys.modules["bridle"])["File"] = files.File
    pyodide.http = sys.modules["pyodide.http"] = pyodide_http
    urllib.request.AbstractHTTPHandler.do_open = network.do_open  # pyright: ignore[reportAttributeAccessIssue]
    urllib.request.install_opener(urllib.request.build_opener())
    gc.freeze()
    return id(jobs.do_job)
