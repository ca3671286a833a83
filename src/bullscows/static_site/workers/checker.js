// Marks one pupil's program, in a worker that check.js starts, watches and throws away.

import { addPack, startPython } from "./python.js";

// Limits Python's memory, so that a greedy program gets a MemoryError. Otherwise a phone would close the tab.
function capMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > BUILD.limits.memory) throw new RangeError("Out of memory.");
    return grow.call(this, pages);
  };
}

// Limits what one job may write, since files are kept outside Python's memory. Returns the function that
// starts the count afresh for the next job.
function capFiles({ FS }, onFull) {
  const { write } = FS;
  let written = 0;
  FS.write = (stream, buffer, offset, length, ...others) => {
    if ((written += length) > BUILD.limits.scratch) {
      onFull();
      throw new FS.ErrnoError(pyodide.ERRNO_CODES.ENOSPC);
    }
    return write(stream, buffer, offset, length, ...others);
  };
  return () => (written = 0);
}

onmessage = async ({ data: { packs, files, assignment, past, given_up, language }, ports: [port] }) => {
  const post = (kind, text) => port.postMessage([kind, text]);
  try {
    delete WorkerGlobalScope.prototype.caches; // WebKit would let the pupil's code use the cache.
    capMemory();
    await startPython(packs, (script) => `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(script))}`);
    await addPack(pyodide, packs.rest);
    if (packs[language]) await addPack(pyodide, packs[language]);
    const resetCount = capFiles(pyodide, () => post("overfull"));
    const tell = (kind, text) => (kind === "done" && resetCount(), post(kind, text));
    const { check } = pyodide.pyimport("bullscows.classroom.in_browser");
    post("report", check(assignment, pyodide.toPy(files), pyodide.toPy(past), given_up ?? "", language, tell));
  } catch (error) {
    post("failed", String(error));
  }
};
