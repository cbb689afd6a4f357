"""Lets a call import its workspace's packages, which the worker has mounted."""

import gc
import os
import random
import sys
from types import ModuleType

from . import urllib3_connection

ROOT = "/packages"
URLLIB3_PORT = "urllib3.contrib.emscripten"

# Generators that a package made without a seed as it was imported. Calls share that import, and must not share numbers.
unseeded: list[random.Random] = []


def enable() -> None:
    if ROOT in sys.path:
        return
    # Last, so that no package replaces a part of the standard library.
    sys.path.append(ROOT)
    sys.dont_write_bytecode = True
    # On this platform urllib3 loads a port of itself that needs JavaScript.
    port = sys.modules[URLLIB3_PORT] = ModuleType(URLLIB3_PORT)
    vars(port)["inject_into_urllib3"] = urllib3_connection.install


def preload(imports: str) -> None:
    """Runs the imports that a tool begins with. The worker saves what results, and has seen nothing of a call yet."""
    enable()
    seed = random.Random.seed

    def noting_seed(self: random.Random, a: int | None = None, version: int = 2) -> None:
        if a is None:
            unseeded.append(self)
        seed(self, a, version)

    random.Random.seed = noting_seed  # pyright: ignore[reportAttributeAccessIssue]
    exec(imports, {"__name__": "tool"})
    random.Random.seed = seed
    gc.collect()
    gc.freeze()


def reseed() -> None:
    for generator in unseeded:
        generator.seed(os.urandom(32))
