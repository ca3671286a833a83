// A guess that waits for a download. It is stored under its game's address, and is sent when that game's
// real page is next shown, in any tab. A real page is one that the application made, and not the first screen.
// A game has only one waiting guess, since a player needs its score to choose the next.
//
// The first real page to see it adds the `id` and `revision` of its form. However often the guess
// is sent after that, the application takes it for the same move, and plays it once.

import { dataOf, onNewContent, send } from "../../web/static/live.js";
import { say } from "../../web/static/messages.js";
import { gameAddress, openNotes } from "../../web/static/notes.js";
import { piece } from "./language.js";
import { attempt, STORE } from "./packs.js";

const ownCopies = {}; // This tab's copy of a guess, in case storage is switched off, or another tab has removed the guess.
let isRealPage = () => false;
let sending = null; // The promise of an answer, while this tab is sending the guess.

const keyFor = (address) => `${STORE} waiting ${address}`;
const read = (key) => ownCopies[key] ?? attempt(() => JSON.parse(localStorage[key]));

// The guess that waits in the page's game, with its key. It may be under /daily, say, or under /game/ID.
function waitingGuess() {
  const id = document.querySelector("[data-notes]")?.dataset.notes;
  const key = [gameAddress(), `/game/${id}?`].map(keyFor).find(read);
  return key && { ...read(key), key };
}

// Stores a guess as waiting, and shows it on the board.
export function keepWaiting({ key = keyFor(gameAddress()), ...guess }) {
  if (ownCopies[key] || !attempt(() => (localStorage[key] = JSON.stringify(guess)))) ownCopies[key] = guess;
  showWaiting(guess.code);
}

// A guess on a real page has to wait too, if its answer needs the solver.
export function keepSentGuess(data) {
  if (!waitingGuess()) keepWaiting({ code: data.get("entry"), id: data.get("id"), revision: data.get("revision") });
}

export function forgetWaiting(code) {
  const guess = waitingGuess();
  if (guess?.code !== code) return;
  delete ownCopies[guess.key];
  attempt(() => localStorage.removeItem(guess.key));
}

// Puts a code's digits in a sample row of the board, and returns the row.
export function withDigits(row, code) {
  const tiles = row.querySelector(".code");
  const tileOf = (digit) => Object.assign(tiles.firstElementChild.cloneNode(), { textContent: digit });
  tiles.replaceChildren(...[...code].map(tileOf));
  tiles.setAttribute("aria-label", [...code].join(" "));
  for (const tile of tiles.querySelectorAll("[data-digit]")) tile.dataset.digit = tile.textContent;
  return row;
}

function showWaiting(code) {
  const board = document.querySelector(".board > div");
  if (!board) return;
  for (const each of board.querySelectorAll(".welcome, .unscored")) each.remove();
  const list = board.querySelector(".clues") ?? board.appendChild(Object.assign(document.createElement("ol"), { className: "clues" }));
  list.append(withDigits(piece("#waiting-row").content.firstElementChild, code));
}

// Shows the guess that waits in the page's game, and sends it if the page can take it.
function attend() {
  const guess = waitingGuess();
  if (!guess) return;
  if (!isRealPage() && guess.id) ownCopies[guess.key] = guess;
  if (!isRealPage()) return showWaiting(guess.code);
  const button = document.querySelector(".controls #guess");
  if (document.querySelector("[data-over], #error")) forgetWaiting(guess.code);
  if (!button || sending) return;
  const { form } = button;
  // Each tab's page of a new game has an ID of its own, and two tabs may get here at the same moment.
  // So a new game takes the ID that was stored with the guess, which is the same for both.
  const pagesId = ("unbegun" in form.dataset && guess.newId) || form.elements.id.value;
  const { id = pagesId, revision = form.elements.revision.value } = guess;
  form.dataset.notes = form.elements.id.value = id;
  form.elements.revision.value = revision;
  openNotes();
  keepWaiting({ ...guess, id, revision });
  const data = dataOf(form, button);
  data.set("entry", guess.code);
  sending = send(form, data).then(() => (sending = null));
}

export const whenAnswered = () => Promise.resolve(sending);

export function attendToWaitingGuesses(isReal) {
  isRealPage = isReal;
  onNewContent(attend);
}

// Another tab is sending the guess, and this tab's real page may be made before that is done. If it
// sends the guess as well, it ends up showing the same game.
addEventListener("storage", ({ key, newValue }) => {
  const guess = !isRealPage() && key === waitingGuess()?.key && JSON.parse(newValue);
  if (guess?.id) ownCopies[key] = guess;
});

// While one guess waits, another is not sent.
addEventListener("submit", (event) => {
  if (event.submitter?.value !== "guess" || !waitingGuess()) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  attend(); // It may have been left by another tab.
  say(event.target, "remark", piece("#one-at-a-time").content.textContent);
}, true);
