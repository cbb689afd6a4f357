"""Writes /library.zip: the standard library as bytecode, and the zones under /zones as the package `tzdata`."""

import importlib.util
import marshal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

SOURCES = next(path for path in sys.path if path.endswith(".zip"))
# The flags of a .pyc that is never checked against its source, and a hash to fill the place.
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)


def add_module(library: ZipFile, name: str, source: bytes) -> None:
    code = compile(source, f"{SOURCES}/{name}", "exec", dont_inherit=True)
    library.writestr(f"{name}c", importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))


def add_zones(library: ZipFile, root: Path) -> None:
    add_module(library, "tzdata/__init__.py", b"")
    add_module(library, "tzdata/zoneinfo/__init__.py", b"")
    names = []
    for path in sorted(root.rglob("*")):
        name = str(path.relative_to(root))
        if path.is_dir():
            add_module(library, f"tzdata/zoneinfo/{name}/__init__.py", b"")
        else:
            library.writestr(f"tzdata/zoneinfo/{name}", path.read_bytes())
            names.append(name)
    library.writestr("tzdata/zones", "\n".join(names))


with ZipFile(SOURCES) as sources, ZipFile("/library.zip", "w", ZIP_DEFLATED) as library:
    for name in sources.namelist():
        if name.endswith(".py"):
            add_module(library, name, sources.read(name))
        else:
            library.writestr(name, sources.read(name))
    add_zones(library, Path("/zones"))
