"""What the worker runs first. The build puts the routes and the compiled templates beside it."""

import json
from pathlib import Path

from jinja2 import ModuleLoader

from bullscows.web.in_browser import BrowserHost
from bullscows.web.templating import environment

HERE = Path(__file__).parent


def host(url: str) -> BrowserHost:
    environment.loader = ModuleLoader(HERE / "templates")
    routes = json.loads((HERE / "routes.json").read_bytes())
    return BrowserHost(Path("/tmp/games.sqlite"), url, routes)
