// The shell is the static site's one real page. It is never left, so that Python stays alive in its
// worker. It does for the application what a browser does for a server: it sends a request for each
// link and form, and shows the answer as its own body. BUILD holds the values that building/site.py gives.

import { drawFirstScreen, handOver, isFirstScreen, pressPostponed } from "./first-screen.js";
import "../../web/static/main.js";
import "./check.js";
import { host } from "../../web/static/host.js";
import { OVERTAKEN, dataOf, inTurn, refresh, requestOf, unanswered } from "../../web/static/live.js";
import { hold } from "../../web/static/repeats.js";
import { addressInBar, pathOf, urlOf } from "./address.js";
import { answerTo, perform } from "./application.js";
import { speak, takeLanguageFromBar } from "./language.js";
import { about, notices } from "./notices.js";
import { attempt, STORE } from "./packs.js";
import { attendToWaitingGuesses, forgetWaiting, keepSentGuess } from "./waiting.js";

const LAST_RULES = `${STORE} last rules`; // A server keeps the form's last choice in a cookie.
const scrolled = new Map(); // How far down each address was left.
let shown = addressInBar(); // The address of the page that is shown.
let hasPython = false;
let pagesAsked = 0; // How many links and forms still wait for their page.
let reconsider = () => {}; // Tells a request that waits for a download that the player has acted.

// A promise that is rejected once a request that waits for a download is no longer wanted. That is
// as soon as the player does anything else, so that a download blocks nothing. A guess is wanted until
// the player leaves its page, and is sent again when they return.
function whileWanted(isGuess) {
  return new Promise((_, reject) => {
    reconsider = () => {
      if (isGuess ? pagesAsked : unanswered > 1) reject(OVERTAKEN);
    };
    reconsider();
  });
}

// Sends a request to the application. Returns its response, and the address to which any redirects led.
async function ask(url, { method = "GET", headers, body } = {}) {
  const encoded = new Request(location.href, { method, headers, body });
  const request = { method, address: pathOf(url), headers: Object.fromEntries(encoded.headers), body: await encoded.arrayBuffer() };
  request.headers["last-rules"] = attempt(() => localStorage[LAST_RULES]) ?? "";
  const isGuess = body?.get("action") === "guess" && body.has("revision"); // A puzzle's answer is no move.
  const wait = () => (isGuess && keepSentGuess(body), whileWanted(isGuess));
  const answer = await answerTo({ ...request, isGuess }, wait).finally(() => (reconsider = () => {}));
  if (isGuess) forgetWaiting(body.get("entry"));
  if (answer.lastRules) attempt(() => (localStorage[LAST_RULES] = answer.lastRules));
  return [new Response(answer.body, answer), answer.address];
}

function setAddress(address, step = "replaceState") {
  shown = address;
  if (address !== addressInBar()) history[step](null, "", address === "/" ? location.pathname : `#${address}`);
}

function download(file, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

// Makes one of the application's pages, as a parsed document, the one that is shown.
function show(page) {
  for (const each of page.querySelectorAll("noscript")) each.remove();
  for (const each of document.querySelectorAll("head style:not(#shell)")) each.remove();
  document.head.append(...page.querySelectorAll("head style"));
  document.title = page.title;
  page.querySelector("#menu")?.append(about);
  page.body.append(notices);
  document.body.replaceWith(page.body);
  // A script that DOMParser made never runs, so it is copied. The copy is a module, so that its names
  // do not clash with themselves when the page is visited again.
  for (const { text } of document.body.querySelectorAll("script")) {
    document.body.append(Object.assign(document.createElement("script"), { type: "module", text }));
  }
  refresh();
}

// Fetches a page and shows it, or saves it if it is a download. `step` is pushState or replaceState.
async function open(url, options, step, showPage = show) {
  try {
    const [response, address] = await ask(url, options);
    const file = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/);
    if (file) return download(await response.blob(), file[1]);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    scrolled.set(shown, scrollY);
    setAddress(response.headers.get("Content-Location") ?? address, step);
    showPage(page);
    scrollTo(0, step === "pushState" ? 0 : (scrolled.get(shown) ?? 0));
  } catch (error) {
    if (error !== OVERTAKEN) reportError(error);
  }
}

// Follows a link or a form. Before Python has arrived, the first screen stands in for the page.
function go(url, options = {}, step = "pushState") {
  const release = hold();
  if (!hasPython) {
    setAddress(pathOf(url), step);
    drawFirstScreen();
    return release();
  }
  pagesAsked += 1;
  inTurn(async () => {
    await open(url, options, step);
    pagesAsked -= 1;
    document.querySelector("main")?.focus({ preventScroll: true }); // For a screen reader.
    release();
  });
  reconsider();
}

async function showAddressInBar(language) {
  if (language) document.body.classList.add("waiting"), await speak(language, hasPython);
  go(urlOf(addressInBar()), {}, "replaceState");
}

// Puts the real page in the first screen's place. The focus, any open menu and any pressed switch are kept.
function takeOver(page) {
  const focused = document.activeElement.id;
  for (const { className } of document.querySelectorAll("details[open]")) {
    page.getElementsByClassName(className)[0]?.setAttribute("open", "");
  }
  for (const { id } of document.querySelectorAll("[aria-pressed=true]")) page.getElementById(id)?.setAttribute("aria-pressed", true);
  const dialog = document.querySelector("dialog[open]");
  show(page);
  pressPostponed();
  document.getElementById(focused)?.focus();
  if (dialog) document.getElementById(dialog.id)?.showModal();
}

// The pages' own scripts reach the application through `host`.
Object.assign(host, {
  fetch: async (url, options) => (await ask(new URL(url), options))[0],
  address: () => urlOf(shown).href,
  setAddress,
  noAnswer: "", // The notices say what has failed, and offer to try again.
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const target = link?.getAttribute("href").slice(1);
  if (!target || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hreflang) return showAddressInBar(bestMatch([link.hreflang]));
  if (target.startsWith("/")) return go(urlOf(target));
  document.getElementById(target)?.scrollIntoView();
  document.getElementById(target)?.focus();
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return reconsider();
  event.preventDefault();
  go(...requestOf(event.target, dataOf(event.target, event.submitter)));
});

addEventListener("popstate", () => showAddressInBar(takeLanguageFromBar()));

// shell.html sets `obstacle` if this browser cannot run the site.
if (!window.obstacle) {
  history.scrollRestoration = "manual";
  drawFirstScreen();
  attendToWaitingGuesses(() => !isFirstScreen());
  inTurn(async () => {
    await perform();
    hasPython = true;
    await handOver((games) => perform("adopt", games));
    await open(urlOf(shown), {}, "replaceState", takeOver);
  });
}
