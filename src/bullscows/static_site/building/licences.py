"""The text of the licences that the site must pass on with Python and its libraries."""

import json
from importlib import metadata

from bullscows.static_site.building.folders import CHECKOUT, NODE_MODULES, OWN, numpy_wheel
from bullscows.static_site.building.packs import LIBRARIES

# Pyodide comes with no licence files, so these are taken from SPDX's list, by their names there.
RUNTIME_LICENCES = """
    MPL-2.0 Python-2.0.1 MIT Apache-2.0 Zlib bzip2-1.0.6 BSD-3-Clause BSD-2-Clause Unicode-3.0
"""
BYTE_ORDER_MARK = "\ufeff"  # It tells a browser that the file is UTF-8, which a host may not say.


def licences() -> str:
    """The site's licences.txt: our introduction, and then each licence under its name."""
    texts = {"bullscows": (CHECKOUT / "LICENSE").read_text("utf-8")}
    for name in RUNTIME_LICENCES.split():
        listed = json.loads((NODE_MODULES / f"spdx-license-list/licenses/{name}.json").read_bytes())
        texts[name] = listed["licenseText"]
    [numpy] = metadata.distributions(path=[str(numpy_wheel())])
    for package in numpy, *map(metadata.distribution, LIBRARIES.split()):
        for file in package.files or ():
            if ".dist-info" in file.parts[0] and ("licenses" in file.parts or "LICEN" in file.name):
                texts[str(file)] = file.read_text("utf-8")
    sections = (f"\n\n===== {title} =====\n\n{text}" for title, text in texts.items())
    return BYTE_ORDER_MARK + (OWN / "assets/licences.txt").read_text("utf-8") + "".join(sections)
