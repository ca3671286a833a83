// The page until Python arrives. It plays a classic game by itself. Any other guess is shown as
// waiting, and is sent once the real page is there. tools/first_screen.py gives each language's `screen`.

import { host } from "../../src/bullscows/web/static/host.js";
import { refresh } from "../../src/bullscows/web/static/live.js";
import { announce, refuse, say } from "../../src/bullscows/web/static/messages.js";
import { hold } from "../../src/bullscows/web/static/repeats.js";
import { enter, field, forgetSent } from "../../src/bullscows/web/static/slots.js";
import { addressInBar, urlOf } from "./address.js";
import { drawSecret, faultOf, score } from "./classic.js";
import { piece, wording } from "./language.js";
import { attempt, STORE } from "./packs.js";
import { keepWaiting, whenAnswered, withDigits } from "./waiting.js";

const GAME = `${STORE} first game `;
const body = document.body;

const unstored = Object.create(null); // The games that were played here, in case storage is switched off.
let game; // Null at any address but a classic game's.
let isHandedOver = false;
let postponed; // The action of another button, until the next guess.
let repeated; // The guess that the player was told is a repeat.

const parsed = (html) => document.createRange().createContextualFragment(html).firstElementChild;
const sentence = (name, number, code) => wording().screen.sentences[name].replaceAll("{number}", number).replaceAll("{code}", code);
const storedGame = (id) => attempt(() => JSON.parse(localStorage[GAME + id]));
const latest = (id) => [storedGame(id), unstored[id]].filter(Boolean).sort((a, b) => b.guesses.length - a.guesses.length)[0];
const isWon = () => game.guesses.at(-1) === game.secret;

function newGame() {
  const id = [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { id, secret: drawSecret(), guesses: [], started: Date.now() };
}

function gamePage() {
  const [count, { screen }] = [game.guesses.length, wording()];
  const main = parsed((!count ? piece("main").outerHTML : isWon() ? screen.won : screen.playing).replaceAll(screen.id, game.id));
  const rowOf = (guess) => withDigits(parsed(screen.rows[score(game.secret, guess)]), guess);
  main.querySelector(".clues")?.append(...game.guesses.map(rowOf));
  if (isWon()) for (const tile of main.querySelectorAll("[data-digit]")) delete tile.dataset.digit; // It takes no marks.
  main.querySelector(".ending h2")?.append(sentence(count === 1 ? "won at once" : "won", count));
  return main;
}

// Of another page, only what is sure to be right: an entry if it may take a guess, and a keypad if
// its rules are classic. It has no pencil marks, since its game is not known yet.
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

export function drawFirstScreen() {
  const url = urlOf(addressInBar());
  const isClassic = url.pathname === "/" && [...url.searchParams].every((pair) => ["rules,classic", "hard,0"].includes(`${pair}`));
  game = isClassic ? newGame() : latest(url.pathname.replace("/game/", ""));
  postponed = repeated = null;
  document.querySelector("header").replaceWith(piece("header"));
  draw(game ? gamePage() : otherPage(url));
}

export const isFirstScreen = () => document.body === body;

const remark = (text) => say(field().form, "remark", text);

function refuseCode(code, fault) {
  enter("give back", code);
  field().setAttribute("aria-invalid", true);
  refuse(field().form, sentence(...fault));
}

function play(code) {
  game = latest(game.id) ?? game; // Another tab may have played in it.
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

function wait(code) {
  keepWaiting({ code });
  say(field().form, "remark", "");
  announce(document.querySelector(".unscored .score").textContent);
}

function submitted(event) {
  if (!isFirstScreen() || !event.target.matches(".controls")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  hold()();
  const [action, code] = [event.submitter?.value ?? "guess", field().value];
  postponed = action === "guess" ? null : action;
  if (postponed) return remark(piece("#postponed").content.textContent);
  // A keypad means classic rules. Python also reads the digits of other scripts.
  const canCheck = document.querySelector(".keypad") && !/(?!\d)\p{Nd}/u.test(code);
  if (canCheck && faultOf(code.trim())) return refuseCode(code, faultOf(code.trim()));
  if (!code.trim()) return;
  enter("send");
  const canPlay = canCheck && game && !isHandedOver && game.guesses.length < BUILD.screen.mostGuesses;
  (canPlay ? play : wait)(code.trim());
}

// Gives Python the games of every first screen, also of one that was closed early. `adopt` tells
// whether they are stored, and until they are, they stay here too.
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

// Presses on the real page a button that had to wait, unless that would hide why a guess was refused.
export async function pressPostponed() {
  const realPage = document.body;
  await whenAnswered();
  const button = realPage.querySelector(`.controls [name=action][value="${postponed}"]`);
  if (button?.isConnected && !realPage.querySelector("#message.refusal")) button.form.requestSubmit(button);
}

addEventListener("submit", submitted, true);
