// Starts Pyodide in a worker, from the packs that the page hands it. It fetches nothing itself.

// The bytes inside a gzipped pack. This uses no Blob, since WebKit cannot read one in the checker's worker.
export const unzipped = (pack) => new Response(new Response(pack).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

// Pyodide has two small modules that use WebAssembly's garbage collection, which crashes iOS and
// iPadOS 18 (WebKit bug 293113). If they do not compile, it uses JavaScript in their place.
function refuseGarbageCollection() {
  const check = ([bytes]) => {
    const isOne = bytes.byteLength < 2000 && /trampoline_call|JsvError_Check/.test(new TextDecoder().decode(bytes));
    if (isOne) throw new WebAssembly.CompileError("This module is not safe in WebKit.");
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (...given) => (check(given), compile(...given));
  WebAssembly.Module = new Proxy(Module, { construct: (_, given) => (check(given), new Module(...given)) });
}

export async function addPack(pyodide, pack) {
  pyodide.unpackArchive(await unzipped(pack), "zip", { extractDir: "/lib/site" });
  pyodide.pyimport("importlib").invalidate_caches();
}

// Starts Python as the global `pyodide`. `urlOf` turns a script's bytes into an address that can be imported.
export async function startPython(packs, urlOf) {
  // Every browser on an iPhone or an iPad is WebKit, and an iPad says that it is a Mac.
  if (/AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent)) refuseGarbageCollection();
  const moduleOf = async (pack) => import(urlOf(await unzipped(pack)));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([packs.pyodide, packs.emscripten].map(moduleOf));
  // Pyodide fetches its WebAssembly and its standard library itself, so it is handed them in this way.
  self.fetch = async (url) => {
    const file = await unzipped(`${url}`.endsWith(".wasm") ? packs.python : packs.library);
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  const options = { indexURL: "https://pyodide.invalid/", lockFileContents: BUILD.lock, env: { PYTHONPATH: "/lib/site" }, jsglobals: {} };
  // A global, so that the tests and the browser's console can run Python too.
  self.pyodide = await loadPyodide({ ...options, createPyodideModule });
  await addPack(pyodide, packs.game);
  pyodide.pyimport("bullscows.static_site.later_packs");
}
