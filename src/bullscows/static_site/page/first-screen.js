// The first screen is what the shell shows until Python has arrived. It plays a classic game by itself.
// A guess in any other game is shown as waiting, and is sent once the application's own page is there.
// building/first_screen.py makes the pages, rows and sentences that it uses, which are called `screen`.

import { host } from "../../web/static/host.js";
import { refresh } from "../../web/static/live.js";
import { announce, refuse, say } from "../../web/static/messages.js";
import { hold } from "../../web/static/repeats.js";
import { enter, field, forgetSent } from "../../web/static/slots.js";
import { addressInBar, urlOf } from "./address.js";
import { drawSecret, faultOf, score } from "./classic.js";
import { piece, wording } from "./language.js";
import { attempt, STORE } from "./packs.js";
import { keepWaiting, whenAnswered, withDigits } from "./waiting.js";

const GAME = `${STORE} first game `; // With an ID after it, the key of a game in localStorage.
const body = document.body;

const unstored = Object.create(null); // The games that were played here, in case storage is switched off.
let game; // The classic game that is shown. At any other address there is none.
let isHandedOver = false;
let postponed; // The action of a button, such as Hint, that must wait for Python. A guess cancels it.
let repeated; // The guess that the player was told is a repeat.

const parsed = (html) => document.createRange().createContextualFragment(html).firstElementChild;
const sentence = (name, number, code) => wording().screen.sentences[name].replaceAll("{number}", number).replaceAll("{code}", code);
const storedGame = (id) => attempt(() => JSON.parse(localStorage[GAME + id]));
// The copy of a game that has the most guesses, since another tab may have played in it too.
const latest = (id) => [storedGame(id), unstored[id]].filter(Boolean).sort((a, b) => b.guesses.length - a.guesses.length)[0];
const isWon = () => game.guesses.at(-1) === game.secret;

const randomId = () => [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const newGame = () => ({ id: randomId(), secret: drawSecret(), guesses: [], started: Date.now() });

// The main part of the page for the classic game, as it stands.
function gamePage() {
  const [count, { screen }] = [game.guesses.length, wording()];
  const main = parsed((!count ? piece("main").outerHTML : isWon() ? screen.won : screen.playing).replaceAll(screen.id, game.id));
  const rowOf = (guess) => withDigits(parsed(screen.rows[score(game.secret, guess)]), guess);
  main.querySelector(".clues")?.replaceChildren(...game.guesses.map(rowOf));
  if (isWon()) for (const tile of main.querySelectorAll("[data-digit]")) delete tile.dataset.digit; // A finished game takes no pencil marks.
  main.querySelector(".ending h2")?.replaceChildren(sentence(count === 1 ? "won at once" : "won", count));
  return main;
}

// What stands in for any other page. It shows only what is sure to be right: a field for a guess if the
// address is a game's, and a keypad if the rules are classic. It has no pencil marks, since those belong to a game.
function otherPage({ pathname, searchParams }) {
  const main = piece("main");
  const isGame = BUILD.screen.paths.includes(pathname);
  for (const each of main.querySelectorAll(":scope > :not(.board, .controls), .welcome, .tools > *")) each.remove();
  main.querySelector("[data-notes]").removeAttribute("data-notes");
  if (!isGame || ![...searchParams].every((pair) => /^(rules,classic$|hard,|date,|level,)/.test(pair))) {
    main.querySelector(".keypad").remove();
    main.querySelector("#entry").placeholder = "";
  }
  if (!isGame && !/^\/(c|game)\//i.test(pathname)) main.replaceChildren();
  main.prepend(piece("#getting-ready").content);
  return main;
}

function draw(main) {
  document.querySelector("main").replaceWith(main);
  body.classList.toggle("playable", Boolean(game));
  refresh();
}

// Shows the first screen for the address in the bar.
export function drawFirstScreen() {
  const url = urlOf(addressInBar());
  const isClassic = url.pathname === "/" && [...url.searchParams].every((pair) => ["rules,classic", "hard,0"].includes(`${pair}`));
  game = isClassic ? newGame() : latest(url.pathname.replace("/game/", ""));
  postponed = repeated = null;
  document.querySelector("header").replaceWith(piece("header"));
  draw(game ? gamePage() : otherPage(url));
}

// A page from the application replaces the whole body.
export const isFirstScreen = () => document.body === body;

const remark = (text) => say(field().form, "remark", text);

function refuseCode(code, fault) {
  enter("give back", code);
  field().setAttribute("aria-invalid", true);
  refuse(field().form, sentence(...fault));
}

// Plays a legal guess in the classic game. As on the real page, a repeated guess must be sent twice.
function play(code) {
  game = latest(game.id) ?? game;
  const before = game.guesses.indexOf(code) + 1;
  if (before && repeated !== code) {
    enter("give back", code);
    return remark(sentence("ask", before, (repeated = code)));
  }
  if (!isWon()) game = unstored[game.id] = { ...game, guesses: [...game.guesses, code], updated: Date.now() };
  attempt(() => (localStorage[GAME + game.id] = JSON.stringify(game)));
  repeated = null;
  forgetSent(code);
  host.setAddress(`/game/${game.id}`);
  const main = gamePage();
  main.classList.add("moved");
  draw(main);
  const ending = main.querySelector("[data-focus]");
  (ending ?? field()).focus();
  if (before && !ending) remark(sentence("repeat", before, code));
  else announce(`${sentence(score(game.secret, code), 0, [...code].join(" "))} ${ending?.textContent ?? ""}`.trim());
}

// Keeps a guess that only Python can score.
function wait(code) {
  keepWaiting({ code, newId: randomId() });
  say(field().form, "remark", "");
  announce(document.querySelector(".unscored .score").textContent);
}

function submitted(event) {
  if (!isFirstScreen() || !event.target.matches(".controls")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  hold()(); // This makes the page ignore the second half of a double tap.
  const [action, code] = [event.submitter?.value ?? "guess", field().value];
  postponed = action === "guess" ? null : action;
  if (postponed) return remark(piece("#postponed").content.textContent);
  // Only classic rules have a keypad here. The digits of other scripts are left for Python to read.
  const canCheck = document.querySelector(".keypad") && !/(?!\d)\p{Nd}/u.test(code);
  if (canCheck && faultOf(code.trim())) return refuseCode(code, faultOf(code.trim()));
  if (!code.trim()) return;
  enter("send");
  const canPlay = canCheck && game && !isHandedOver && game.guesses.length < BUILD.screen.mostGuesses;
  (canPlay ? play : wait)(code.trim());
}

// Gives Python every game that a first screen has played, even in a tab that was closed early.
// `adopt` resolves to whether the database has stored them. Until it has, they stay in localStorage.
export async function handOver(adopt) {
  isHandedOver = true;
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(GAME))) ?? [];
  const ids = new Set([...keys.map((key) => key.slice(GAME.length)), ...Object.keys(unstored)]);
  const games = [...ids].map(latest).filter(Boolean);
  const forget = () => {
    for (const { id, updated } of games) if (storedGame(id)?.updated === updated) localStorage.removeItem(GAME + id);
  };
  if (!games.length || (await adopt(games.map((each) => JSON.stringify(each))))) forget();
  else addEventListener("stored", forget, { once: true });
}

// Once the real page is there, presses the button that had to wait. It does not if the page shows
// why a guess was refused, since that message would be lost.
export async function pressPostponed() {
  const realPage = document.body;
  await whenAnswered();
  const button = realPage.querySelector(`.controls [name=action][value="${postponed}"]`);
  if (button?.isConnected && !realPage.querySelector("#message.refusal")) button.form.requestSubmit(button);
}

addEventListener("submit", submitted, true);
