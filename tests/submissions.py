"""The class in cases/submissions.txt."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def submissions():
    """By name, each one's source and the checks that it should fail."""
    text = (ROOT / "tests/cases/submissions.txt").read_text("utf-8")
    found = {}
    for name, edited, failing, body in re.findall(
        r"^=== (\w+)( from Bulls.py)?:(.*)\n((?:(?!===).*\n)*)", text, re.MULTILINE
    ):
        source = (ROOT / "Bulls.py").read_text() if edited else body
        for old, new in re.findall("(.*) -> (.*)", body) if edited else []:
            assert source.count(old) == 1, (name, old)
            source = source.replace(old, new.replace("\\n", "\n"))
        found[name] = source, set(failing.split())
    return found
