"""Reads docstrings in the Google, NumPy and Sphinx styles."""

import re

ARGUMENTS = r"args|arguments|parameters|params|keyword arg(?:ument)?s|other parameters|attributes"
OTHERS = r"returns?|yields?|raises|examples?|notes?|see also|warnings?|references"
HEADING = re.compile(rf"(?:(?P<arguments>{ARGUMENTS})|{OTHERS})(?P<colon>:?)", re.IGNORECASE)
UNDERLINE = re.compile(r"-{3,}")
GOOGLE_ENTRY = re.compile(r"(?:[-*] )?\*{0,2}(\w+)\s*(?:\(.*?\))?\s*(?::|\s-\s)\s*(.*)")
NUMPY_ENTRY = re.compile(r"\*{0,2}(\w+(?:, *\w+)*)\s*(?::.*)?()")
SPHINX_ENTRY = re.compile(r":(?:param|parameter|arg|argument|key|keyword)\s+(?:[^:]*\s)?(\w+)\s*:\s*(.*)")
SPHINX_TYPE = re.compile(r":r?type\b[^:]*:.*")


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def read_docstring(docstring: str) -> tuple[str, dict[str, str]]:
    """Gives the text without its list of arguments, and what it says of each argument."""
    lines = docstring.split("\n")
    kept: list[str] = []
    described: dict[str, list[str]] = {}
    section: re.Pattern[str] | None = None
    # The entry that deeper lines continue, and how deep the entries of this list stand.
    words: list[str] | None = None
    depth = 0
    for index, line in enumerate(lines):
        text = line.strip()
        is_underlined = bool(UNDERLINE.fullmatch("".join(lines[index + 1 : index + 2]).strip()))
        heading = HEADING.fullmatch(text)
        if words is not None and (not text or indent_of(line) > depth):
            words.append(text)
        elif heading and (heading["colon"] or is_underlined):
            section = (NUMPY_ENTRY if is_underlined else GOOGLE_ENTRY) if heading["arguments"] else None
            words = None
            if not section:
                kept += ["", line]
        elif section and (not text or UNDERLINE.fullmatch(text)):
            continue
        elif entry := SPHINX_ENTRY.fullmatch(text) or (
            section and (words is None or indent_of(line) == depth) and section.fullmatch(text)
        ):
            words, depth = [entry[2]], indent_of(line)
            described |= {name.strip(): words for name in entry[1].split(",")}
        elif SPHINX_TYPE.fullmatch(text):
            words, depth = [], indent_of(line)
        else:
            section = words = None
            kept.append(line)
    description = re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()
    return description, {name: " ".join(filter(None, words)) for name, words in described.items()}
