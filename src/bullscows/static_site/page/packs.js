// Downloads the packs: gzipped files that hold Python, its libraries and our code.

import { notice, retried, showProgress } from "./notices.js";
import { unzipped } from "../workers/python.js";

export const STORE = `bullscows ${new URL(".", location).pathname}`; // Starts each key, so that sites in two folders share nothing.
export const RUNTIME = ["pyodide", "emscripten", "python", "library", "game"]; // The packs that a game needs.
const STALLED_MS = 20_000;

const packs = {}; // The promise of each pack that has been asked for, by its name.
const received = {}; // How many bytes of each have arrived.
let watched = []; // The packs whose progress is shown.
let connection = new AbortController();
let stallTimer;

// The result of an action on the browser's storage, or null if it fails.
export function attempt(action) {
  try {
    return action();
  } catch {
    return null; // Storage can be switched off, or full.
  }
}

export const openCache = async () => caches.open(`${STORE} ${BUILD.name}`);

// Shows the progress, and restarts the timer that gives up on stalled downloads. They all share one timer,
// since a host may send one file at a time.
function noteActivity() {
  clearTimeout(stallTimer);
  stallTimer = setTimeout(() => (connection.abort(), (connection = new AbortController())), STALLED_MS);
  const sum = (bytes) => watched.reduce((total, name) => total + (bytes[name] ?? 0), 0);
  if (watched.length) showProgress(sum(received) / sum(BUILD.sizes));
}

async function download(name, url, cache = "default") {
  const { signal } = connection;
  received[name] = 0;
  noteActivity();
  try {
    const reader = (await fetch(url, { cache, signal })).body.getReader();
    const chunks = [];
    for (let chunk; (chunk = (await reader.read()).value); noteActivity()) {
      chunks.push(chunk);
      received[name] += chunk.length;
    }
    const pack = await new Blob(chunks).arrayBuffer();
    await unzipped(pack); // Gzip has a checksum, so this fails for a file that is cut short or garbled.
    return pack;
  } catch (error) {
    if (cache === "reload" || signal.aborted) throw error;
    return download(name, url, "reload"); // The browser may have kept a bad copy.
  }
}

async function keptOrDownloaded(name) {
  const url = `${BUILD.name}/${name}.bin`;
  const cache = await openCache().catch(() => null);
  const kept = await cache?.match(url).then((response) => response?.arrayBuffer()).catch(() => null);
  const pack = kept ?? (await download(name, url));
  if (!kept) await cache?.put(url, new Response(pack)).catch(() => {});
  received[name] = pack.byteLength;
  return pack;
}

// The promise of a pack's bytes. A pack is fetched only once, unless that fails.
export function fetchPack(name) {
  packs[name] ??= keptOrDownloaded(name);
  packs[name].catch(() => delete packs[name]);
  return packs[name];
}

// Fetches these packs while the player waits, and returns their bytes by name. The player sees the progress,
// or the notice `failure` with a button to try again. The wait ends early if the promise `unwanted` is rejected.
export async function obtain(names, failure, unwanted = new Promise(() => {})) {
  const named = async (name) => [name, await fetchPack(name)];
  for (;;) {
    watched = names;
    noteActivity();
    const found = await Promise.race([Promise.all(names.map(named)).catch(console.error), unwanted]).finally(() => {
      watched = [];
      showProgress(null);
    });
    if (found) return Object.fromEntries(found);
    await Promise.race([retried(failure), unwanted]).finally(() => (notice(failure).hidden = true));
  }
}
