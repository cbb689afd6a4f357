"""Bridle's side of the interpreter, imported into the snapshot as `_bridle`. The server trusts none of it."""

import json
from pathlib import Path

# The build writes this file from the limits that the server holds.
LIMITS: dict[str, int] = json.loads(Path(__file__).with_name("limits.json").read_text())
MEGABYTE = 1024 * 1024
TOOL_FILE = "tool.py"


class Failure(Exception):
    """Ends a job with one of the codes that the server knows."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
