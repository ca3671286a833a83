"""What the static site's Python needs for each language: its catalogue, and a little of Babel."""

import pickle
import re
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_global

from bullscows.text.language import ENGLISH, compiled
from bullscows.web.languages import languages

TRANSLATED = [code for code in languages() if code != ENGLISH]
# The parts of Babel's data that lists and dates use.
USED_DATA = "date_formats", "datetime_skeletons", "days", "eras", "list_patterns", "months"


def stage_languages(stage: Path) -> None:
    """Put each language's files beside the staged copies of our package and of Babel's code."""
    files = {}
    for code in TRANSLATED:
        # The menu reads each language's name from its .po file, and needs no other line of it.
        header = f'"Language-Team: {languages()[code]}\\n"'
        files[f"bullscows/text/locale/{code}.po"] = header.encode()
        files[f"bullscows/text/locale/{code}.mo"] = compiled(code)
        # Babel loads a language's parents too. They are empty, since its data includes theirs.
        for parent in "root", code.partition("_")[0]:
            files.setdefault(f"babel/locale-data/{parent}.dat", pickle.dumps({}))
        data = localedata.load(str(Locale.parse(code)))
        files[f"babel/locale-data/{code}.dat"] = pickle.dumps({key: data[key] for key in USED_DATA})
    likely = get_global("likely_subtags")
    bases = sorted({code.partition("_")[0] for code in TRANSLATED})
    files["babel/global.dat"] = pickle.dumps({"likely_subtags": {x: likely[x] for x in bases}})
    (stage / "babel/locale-data").mkdir()
    for name, contents in files.items():
        (stage / name).write_bytes(contents)


def languages_of(file: str) -> list[str]:
    """The languages that need this file, if it is a staged catalogue or a part of Babel's data."""
    if not re.fullmatch(r"bullscows/.*\.mo|babel/.*\.dat", file):
        return []
    stem = Path(file).stem
    return [code for code in TRANSLATED if stem in ("global", "root", code, code.partition("_")[0])]
