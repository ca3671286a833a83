"""Where the build finds its sources, and what `make site` has fetched for it."""

from pathlib import Path

OWN = Path(__file__).parents[1]
PACKAGE = OWN.parent
CHECKOUT = PACKAGE.parents[1]
FETCHED = CHECKOUT / "build/site"
NODE_MODULES = FETCHED / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"


def numpy_wheel() -> Path:
    """NumPy's build for WebAssembly."""
    [wheel] = FETCHED.glob("numpy-*.whl")
    return wheel
