"""The build hook that leaves out a dependency where it has no wheel, so that the game installs.

An environment marker cannot tell 32-bit Python on Windows, or an old or unusual C library, from
the usual ones. Nor can it tell Intel Python on an Arm computer from Arm Python, since both report
the computer's processor. So the Python that builds is asked which wheels it takes, and the markers
serve only for a wheel that is carried to another computer.
"""

import platform
import re
import sys
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        metadata["dependencies"] = list(self.config["everywhere"])
        here = f"sys_platform == '{sys.platform}' and platform_machine == '{platform.machine()}'"
        for group in self.config["with-wheels"]:
            if any(re.fullmatch(group["platforms"], tag) for tag in platform_tags()):
                marker = f"{group['marker']} or ({here})"
                metadata["dependencies"] += [f"{each}; {marker}" for each in group["packages"]]
