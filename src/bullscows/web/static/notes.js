// What a player has noted in a game but not played: the marks and the entry. Notes stay in the
// browser, under the name that the page gives in data-notes, and are read afresh at each use,
// since another tab may have changed them.

import { host } from "./host.js";

const KINDS = ["marks", "entry"];
const unstored = new Map(); // Storage can be switched off. Notes then last as long as the page.

let shelf = { storage: "localStorage", name: "" };
let game;

function read({ storage, name }, kind) {
  const key = `${kind} ${name}`;
  try {
    return unstored.has(key) ? unstored.get(key) : JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function write({ storage, name }, kind, value) {
  const key = `${kind} ${name}`;
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export const note = (kind) => read(shelf, kind);
export const keepNote = (kind, value) => write(shelf, kind, value);

export function onNoteFromAnotherTab(kind, callback) {
  addEventListener("storage", ({ key }) => key === `${kind} ${shelf.name}` && callback());
}

// The page's address in one spelling. The daily's has its date, since tomorrow's is another game.
export function gameAddress() {
  const { pathname, searchParams } = new URL(host.address());
  if (pathname === "/daily" && !searchParams.has("date")) searchParams.set("date", new Date().toLocaleDateString("sv-SE"));
  const parts = [...searchParams].map((pair) => pair.join("=")).filter((part) => !/^(lang=.*|rules=classic|hard=0)$/.test(part));
  return `${pathname}?${parts.sort().join("&")}`;
}

function takeFrom(other) {
  if (other.storage === shelf.storage && other.name === shelf.name) return;
  for (const kind of KINDS.filter((each) => read(other, each))) {
    keepNote(kind, read(other, kind));
    write(other, kind, null);
  }
}

// Finds the notes of the game that is now on the page.
export function openNotes() {
  const { notes, unbegun, over } = document.querySelector("[data-notes]")?.dataset ?? {};
  const [lastShelf, lastGame] = [shelf, game];
  // The static site's first screen may know a game only by its address.
  const byAddress = { storage: "localStorage", name: gameAddress() };
  // A game with no move yet gets a new ID each time that it is shown, and is another game in another tab.
  if (unbegun !== undefined) shelf = { ...byAddress, storage: "sessionStorage" };
  else shelf = notes ? { ...byAddress, name: notes } : byAddress;
  game = notes;
  takeFrom(byAddress);
  if (game && game === lastGame) takeFrom(lastShelf);
  if (over !== undefined) for (const kind of KINDS) keepNote(kind, null);
}
