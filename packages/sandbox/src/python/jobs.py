"""Does one job. The worker puts the whole interpreter back afterwards, so nothing here cleans up."""

import json
import os
import random

from . import calling, errors, exact, files, host, inspection, packages, results, wheels


def work() -> bytes:
    job, given = host.receive()
    if job["task"] in ("describe", "compile"):
        return results.encode(wheels.work(job["task"], given))
    source = job["source"].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if job["task"] == "inspect":
        return results.encode(inspection.inspect_source(source))
    random.seed(os.urandom(32))
    if job["task"] == "preload":
        packages.preload(source)
        return b"true"
    if job["hasPackages"]:
        packages.enable()
        packages.reseed()
    at = 0
    for file, size in job["files"]:
        files.given[file] = memoryview(given)[at : at + size]
        at += size
    arguments = json.loads(given[at:], parse_float=exact.read_float)
    del given
    return results.encode(calling.call(source, arguments))


def do_job() -> None:
    # Given up on failure, so that there is room to describe a lack of memory.
    reserve = bytes(256 * 1024)
    try:
        result = work()
        host.send(host.OUTCOME, files.returned.head(), result, *files.returned.contents)
    except BaseException as error:
        del reserve
        host.send(host.OUTCOME, {"failure": errors.describe(error)}, b"")
