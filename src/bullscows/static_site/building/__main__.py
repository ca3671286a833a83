"""Build the static site into the checkout's folder `site`."""

import sys

from bullscows.static_site.building.folders import CHECKOUT
from bullscows.static_site.building.packs import make_packs
from bullscows.static_site.building.site import write_site

write_site(site := CHECKOUT / "site", make_packs())
megabytes = sum(path.stat().st_size for path in site.rglob("*.*")) / 10**6
print(f"Built site/ ({megabytes:.1f} MB). Try it: {sys.executable} -m http.server -d site 8100")
