"""Runs before the snapshot is taken. What it imports costs a call nothing; all else is imported anew by each call."""

import gc
import importlib
from datetime import datetime

from . import calling, inspection, results

COMMON_MODULES = """_bridle.seal
    base64 calendar collections copy csv dataclasses datetime decimal encodings.ascii encodings.idna
    encodings.latin_1 encodings.utf_8_sig encodings.cp437 fractions hashlib heapq hmac html html.parser
    importlib.resources importlib.readers itertools logging math pathlib secrets statistics string tempfile textwrap
    unicodedata urllib.parse uuid zoneinfo""".split()

SAMPLE = '''
def run(text: str, count: int = 1) -> dict:
    """Repeat a text.

    Args:
        text: What to repeat.
    """
    return {"text": text * count}
'''


def warm() -> None:
    for name in COMMON_MODULES:
        importlib.import_module(name)
    datetime.strptime("2020", "%Y")
    inspection.inspect_source(SAMPLE)
    # Python specialises code that has run a few times, and the snapshot keeps that.
    for _ in range(20):
        results.encode(calling.call(SAMPLE, {"text": "a"}))
    calling.forget()
    gc.collect()
