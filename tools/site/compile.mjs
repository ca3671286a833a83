// Turns the sources in a folder into bytecode, which only the Python that will run it can write.
// Docstrings and assertions are left out, to make it smaller.

import { pathToFileURL } from "node:url";

const [loader, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(loader));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", folder);
pyodide.runPython(`
import compileall
assert compileall.compile_dir("/sources", legacy=True, optimize=2, quiet=1, stripdir="/sources",
    invalidation_mode=compileall.py_compile.PycInvalidationMode.UNCHECKED_HASH)
`);
