// Runs the application in Python, away from the page, and keeps its database in IndexedDB.

import { addPack, startPython } from "./python.js";

const STORE = `bullscows ${new URL("..", location).pathname}`; // Each folder has its own games.
const LACKS_MODULE = 424;
const RECONNECT_MS = 300;

const later = ["solver", "rest"]; // The packs in which to look for a module that Python lacks.
let language = "en";
let host; // The BrowserHost of host.py.
let stamp; // A random number that is stored with the database. If it changes, another tab has written.
let hasOpened; // Whether IndexedDB has ever opened for this tab.
let lastTold; // The trouble with storage that the page was last told of.

// The promise of an IndexedDB request's result, or of a transaction's end.
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = ({ target }) => reject(target.error);
  });

// If another tab has stored a database since this tab last looked, returns that. Otherwise stores `file`,
// if there is one. It is one transaction, so that two tabs cannot overwrite each other.
async function exchange(file) {
  const opening = indexedDB.open(STORE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("games");
  const database = await outcome(opening);
  hasOpened = true;
  const transaction = database.transaction("games", "readwrite", { durability: "strict" });
  const games = transaction.objectStore("games");
  let newer, found;
  games.get("stamp").onsuccess = ({ target }) => {
    found = target.result;
    if (found && found !== stamp) newer = games.get("file");
    else if (file) games.put(file, "file"), games.put((found = 1 + Math.random()), "stamp");
  };
  await outcome(transaction).finally(() => database.close());
  stamp = found;
  return newer?.result;
}

// Safari may cut a tab off from its storage while it is in the background. A second try can get through.
async function exchangeOrReconnect(file) {
  try {
    return await exchange(file);
  } catch (error) {
    if (troubleOf(error) !== "cut-off") throw error;
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    return exchange(file);
  }
}

// The notice for an error: storage that worked before is cut off, and any other is full or switched off.
const troubleOf = (error) => (hasOpened && error?.name !== "QuotaExceededError" ? "cut-off" : "not-stored");

// Brings Python's database and the stored one into step, and returns whether that worked. The page is told
// when saving starts to fail, and when it works again.
async function synchronise() {
  const file = fromPython(host.changed_file());
  let trouble = null;
  const newer = await exchangeOrReconnect(file).catch((error) => void (trouble = troubleOf(error)));
  if (newer) host.take_file(bytesOf(newer));
  if (newer && file) return synchronise();
  if (file && !trouble) host.note_stored(bytesOf(file));
  if ((file || trouble || lastTold) && trouble !== lastTold) postMessage(["storage", (lastTold = trouble)]);
  return !trouble;
}

const bytesOf = (buffer) => pyodide.toPy(buffer).tobytes();

function fromPython(proxy) {
  const value = proxy?.toJs({ dict_converter: Object.fromEntries });
  proxy?.destroy();
  return value;
}

async function respondTo({ method, address, headers, body }) {
  await synchronise();
  const response = fromPython(host.answer(method, address, pyodide.toPy({ ...headers, "accept-language": language }), bytesOf(body)));
  await synchronise(); // A move is stored before it is shown.
  return { ...response, needs: response.status === LACKS_MODULE && later[0] };
}

// Waits for a lock that all the site's tabs share, and returns the function that releases it. A browser has
// no locks over plain HTTP, and refuses them where storage is switched off. Then there is no wait.
function takeTurn() {
  if (!navigator.locks) return null;
  return new Promise((resolve) => navigator.locks.request(STORE, () => new Promise(resolve)).catch(() => resolve(null)));
}

// What the page can ask for, one thing at a time.
const tasks = {
  async start(packs) {
    await startPython(packs, (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    host = pyodide.pyimport("bullscows.static_site.host").start(new URL("..", location).href);
  },
  async add(packs) {
    if (packs[later[0]]) await addPack(pyodide, packs[later.shift()]);
  },
  async speak([code, packs]) {
    if (packs[code]) await addPack(pyodide, packs[code]);
    language = code;
  },
  // Returns whether the games are now stored.
  async adopt(games) {
    await synchronise();
    const isTaken = games.every((game) => host.adopt(game));
    return (await synchronise()) && isTaken;
  },
  // Two tabs may send the same waiting guess at the same moment. Taking turns, the second sees it played.
  async answer(request) {
    const endTurn = request.isGuess ? await takeTurn() : null;
    return respondTo(request).finally(endTurn);
  },
};

onmessage = ({ data: [task, given] }) =>
  tasks[task](given).then(
    (result) => postMessage(["done", result]),
    (error) => postMessage(["failed", String(error)]),
  );
