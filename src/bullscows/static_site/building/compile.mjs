// Turns the sources in a folder into bytecode, which only the Python that will run it can write.
// Docstrings, assertions and column numbers are left out, to make it smaller. Then it prints which
// modules the application uses, as imports.py finds them: a line for each language that is named.

import { pathToFileURL } from "node:url";

const [loader, folder, ...languages] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(loader));

async function run(code) {
  const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" } });
  pyodide.mountNodeFS("/sources", folder);
  pyodide.runPython(code);
}

// Every file is named as if it were in the standard library's folder. That is how the marker tells
// our lines in a traceback from a pupil's.
await run(`
import compileall, os, pathlib, traceback
assert compileall.compile_dir("/sources", legacy=True, optimize=2, quiet=1, stripdir="/sources",
    prependdir=os.path.dirname(traceback.__file__),
    invalidation_mode=compileall.py_compile.PycInvalidationMode.UNCHECKED_HASH)
for source in list(pathlib.Path("/sources").rglob("*.py")):
    source.unlink()
`);
for (const language of languages) await run(`
import sys
sys.path.insert(0, "/sources")
import imports
imports.main("${language}")
`);
