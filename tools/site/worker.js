// Runs the application in Python, away from the page, and keeps its database in IndexedDB.

const STORE = `bullscows ${new URL("..", location).pathname}`; // Each folder has its own games.
const CACHE = `${STORE} ${BUILD.name}`;
const NEEDS_SOLVER = 424;
const RUNTIME = ["pyodide", "emscripten", "python", "library", "game"];

const tell = (kind, detail) => postMessage([kind, detail]);
const fetchFile = fetch.bind(self);
const received = {};
let awaited = RUNTIME; // The packs whose progress the player is watching.
let host, stamp, wasStored, solver;

function tellProgress() {
  const sum = (bytes) => awaited.reduce((total, name) => total + (bytes[name] ?? 0), 0);
  tell("progress", awaited.length ? sum(received) / sum(BUILD.sizes) : null);
}

// A pack's contents. Gzip has a checksum, so this fails for a file that is cut short or garbled.
async function download(name, cache = "default") {
  const url = new URL(`${name}.pack`, location);
  received[name] = 0;
  try {
    const response = await fetchFile(url, { cache });
    const copy = response.clone();
    const counter = new TransformStream({
      transform(chunk, output) {
        received[name] += chunk.length;
        if (awaited.includes(name)) tellProgress();
        output.enqueue(chunk);
      },
    });
    const contents = await new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    await keep(url, copy).catch(() => {});
    return contents;
  } catch (error) {
    if (cache === "reload") throw error;
    return download(name, "reload"); // The browser may have kept a bad copy.
  }
}

// So that the service worker need not download it again.
async function keep(url, response) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(url))) await cache.put(url, response);
}

function downloadSolver() {
  solver = download("solver");
  solver.then(() => tell("downloaded"), () => (solver = null));
  return solver;
}

async function start() {
  const [loader, emscripten, python, library, game] = await Promise.all(RUNTIME.map((name) => download(name)));
  downloadSolver();
  const moduleOf = (text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([loader, emscripten].map(moduleOf));
  // Pyodide asks for these two files itself, and would wait for ever if that failed.
  self.fetch = async (url) => new Response(`${url}`.endsWith(".wasm") ? python : library, { headers: { "Content-Type": "application/wasm" } });
  // A global, so that the tests and the browser's console can run Python too.
  self.pyodide = await loadPyodide({ indexURL: new URL(".", location).href, lockFileContents: BUILD.lock, createPyodideModule });
  pyodide.unpackArchive(game, "zip");
  host = pyodide.pyimport("start").host(new URL("..", location).href);
}

// One transaction: it returns what another tab has stored since this one looked, or else stores `file`.
function exchange(file) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(STORE);
    opening.onupgradeneeded = () => opening.result.createObjectStore("games");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("games", "readwrite", { durability: "strict" });
      const games = transaction.objectStore("games");
      let newer, found;
      games.get("stamp").onsuccess = ({ target }) => {
        found = target.result;
        if (found && found !== stamp) newer = games.get("file");
        else if (file) games.put(file, "file"), games.put((found = 1 + Math.random()), "stamp");
      };
      transaction.oncomplete = () => ((stamp = found), resolve(newer?.result));
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

// Bring Python's database and the stored one into step, and tell the page if saving starts or stops.
async function synchronise() {
  const file = fromPython(host.changed_file());
  let isStored = true;
  const newer = await exchange(file).catch(() => void (isStored = false));
  if (newer) host.take_file(bytesOf(newer));
  if (newer && file) return synchronise();
  if (file && isStored) host.note_stored(bytesOf(file));
  if ((file || !isStored) && isStored !== wasStored) tell("stored", (wasStored = isStored));
}

const bytesOf = (buffer) => pyodide.toPy(buffer).tobytes();

function fromPython(proxy) {
  const value = proxy?.toJs({ dict_converter: Object.fromEntries });
  proxy?.destroy();
  return value;
}

async function answer({ method, address, headers, body }) {
  const run = () => fromPython(host.answer(method, address, pyodide.toPy(headers), bytesOf(body)));
  await synchronise();
  let response = run();
  if (response.status === NEEDS_SOLVER) {
    awaited = ["solver"];
    tellProgress();
    const pack = await (solver ?? downloadSolver()).catch(() => null);
    if (!pack) return ["noAnswer"];
    pyodide.unpackArchive(pack, "zip");
    response = run();
  }
  await synchronise(); // A move is stored before it is shown.
  return ["answer", response];
}

const started = start();
onmessage = async ({ data }) => {
  const reply = await started.then(() => answer(data)).catch((error) => (console.error(error), ["failed"]));
  awaited = [];
  tellProgress();
  postMessage(reply);
};
