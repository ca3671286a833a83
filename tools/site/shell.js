// The static site's one page. It keeps Python alive in a worker, and shows each of the application's
// pages in its own body. The application's address stands behind the #. The build gives BUILD.

import "../../src/bullscows/web/static/main.js";
import { host } from "../../src/bullscows/web/static/host.js";
import { dataOf, entry, inTurn, refresh, requestOf } from "../../src/bullscows/web/static/live.js";
import { hold } from "../../src/bullscows/web/static/repeats.js";

const GLANCE_MS = 6000;

const notices = document.getElementById("notices");
const about = document.getElementById("about").content.firstElementChild;
const notice = (id) => notices.querySelector(`#${id}`);
const pathOf = (url) => url.pathname + url.search;
const addressInBar = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

const scrolled = new Map(); // How far down each address was left.
let shown = addressInBar();
let worker;
let asked; // The request that the worker has yet to answer. They go one at a time.

function startWorker() {
  const fail = () => {
    worker.terminate();
    notice("loading").hidden = true;
    notice("broken").hidden = false;
  };
  const heard = {
    progress(share) {
      notice("loading").hidden = share === null;
      if (share < 1) notices.querySelector("progress").value = share;
      else notices.querySelector("progress").removeAttribute("value"); // Now Python is starting.
    },
    stored(isStored) {
      notice("not-stored").hidden = isStored;
      if (isStored) navigator.storage?.persist?.().catch(() => {});
    },
    answer: (answer) => asked.resolve(answer),
    noAnswer: () => asked.reject(new Error(host.noAnswer)),
    downloaded: keepForOffline,
    failed: fail,
  };
  heard.progress(0);
  worker = new Worker(`${BUILD.name}/worker.js`, { type: "module" });
  worker.onerror = fail;
  worker.onmessage = ({ data: [kind, detail] }) => heard[kind](detail);
  if (asked) worker.postMessage(asked.request);
}

// Without HTTPS or storage there is no service worker, and the game needs its network.
async function keepForOffline() {
  const isNew = !navigator.serviceWorker?.controller;
  if (!isNew) about.querySelector("small").hidden = false;
  if (!(await navigator.serviceWorker?.register("service-worker.js").catch(() => null)) || !isNew) return;
  await navigator.serviceWorker.ready;
  about.querySelector("small").hidden = notice("offline").hidden = false;
  setTimeout(() => (notice("offline").hidden = true), GLANCE_MS);
}

// The application's response, and the address to which any redirects led.
async function ask(url, { method = "GET", headers, body } = {}) {
  const encoded = new Request(location.href, { method, headers, body });
  const request = { method, address: pathOf(url), headers: Object.fromEntries(encoded.headers), body: await encoded.arrayBuffer() };
  const answer = await new Promise((resolve, reject) => {
    asked = { request, resolve, reject };
    worker.postMessage(request);
  }).finally(() => (asked = null));
  return [new Response(answer.body, answer), answer.address];
}

function setAddress(address, step = "replaceState") {
  shown = address;
  if (address !== addressInBar()) history[step](null, "", address === "/" ? location.pathname : `#${address}`);
}

function download(file, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

function show(page) {
  for (const each of page.querySelectorAll("noscript")) each.remove();
  for (const each of document.querySelectorAll("head style:not(#shell)")) each.remove();
  document.head.append(...page.querySelectorAll("head style"));
  document.title = page.title;
  page.querySelector("#menu")?.append(about);
  page.body.append(notices);
  document.body.replaceWith(page.body);
  // A parsed script never runs. As a module, a copy can run again on a later visit.
  for (const { text } of document.body.querySelectorAll("script")) {
    document.body.append(Object.assign(document.createElement("script"), { type: "module", text }));
  }
  refresh();
}

// Do what a browser does with a link or a form. `step` is the history's method for the new address.
async function open(url, options, step, showPage = show) {
  try {
    const [response, address] = await ask(url, options);
    const file = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/);
    if (file) return download(await response.blob(), file[1]);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    scrolled.set(shown, scrollY);
    setAddress(options.method ? (response.headers.get("Content-Location") ?? address) : address, step);
    showPage(page);
    scrollTo(0, step === "pushState" ? 0 : (scrolled.get(shown) ?? 0));
  } catch (error) {
    console.error(error);
    notice("no-answer").hidden = false;
  }
}

function go(url, options = {}, step = "pushState") {
  const release = hold();
  inTurn(async () => {
    await open(url, options, step);
    document.querySelector("main")?.focus({ preventScroll: true }); // For a screen reader.
    release();
  });
}

// The real page takes the first screen's place, with what was typed or opened there.
function takeOver(page) {
  const [typed, focused] = [entry().value, document.activeElement.id];
  for (const { className } of document.querySelectorAll("details[open]")) {
    page.getElementsByClassName(className)[0]?.setAttribute("open", "");
  }
  page.getElementById("entry")?.setAttribute("value", typed);
  show(page);
  document.getElementById(focused)?.focus();
}

const urlOf = (address) => new URL(location.origin + address);

Object.assign(host, {
  fetch: async (url, options) => (await ask(new URL(url), options))[0],
  address: () => urlOf(shown).href,
  setAddress,
  noAnswer: notice("no-answer").firstElementChild.textContent,
});

addEventListener("click", (event) => {
  const target = event.target.closest("a[href^='#']")?.getAttribute("href").slice(1);
  if (!target || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (target.startsWith("/")) return go(urlOf(target));
  document.getElementById(target)?.scrollIntoView();
  document.getElementById(target)?.focus();
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  go(...requestOf(event.target, dataOf(event.target, event.submitter)));
});

addEventListener("popstate", () => go(urlOf(addressInBar()), {}, "replaceState"));

notices.addEventListener("click", ({ target }) => {
  if (target.matches("button")) target.parentElement.hidden = true;
  if (target.id === "retry") startWorker();
});

if (!window.obstacle) {
  // The first screen is a new game's. At another address only its keypad may be of use.
  document.body.classList.toggle("elsewhere", shown !== "/");
  document.body.classList.toggle("no-keypad", !BUILD.played.includes(shown.split(/[/?]/)[1]));
  history.scrollRestoration = "manual";
  startWorker();
  inTurn(() => open(urlOf(shown), {}, "replaceState", takeOver));
}
