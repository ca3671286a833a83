// Sends a form in the background, and swaps in the page that the server answers with.

import { allowRetry, hold } from "./repeats.js";

export const TIMEOUT_MS = 10_000;
const SLOW_TIMEOUT_MS = 60_000; // For an upload, or a question to the solver.
const OFFLINE = "The server did not answer. Nothing is lost: try again.";

let queue = Promise.resolve(); // One form at a time, each after the answer to the one before.
let unanswered = 0;
let refresh = () => {};

export const entry = () => document.getElementById("entry");

export function onNewContent(callback) {
  refresh = callback;
  callback();
}

export function announce(text) {
  // A new node is read out even if its words are the same as before.
  document.getElementById("announcer").replaceChildren(new Text(text));
}

const reveal = (element) => element?.scrollIntoView({ block: "nearest" });

function refuse(form, text) {
  const message = document.getElementById("message") ?? document.createElement("p");
  Object.assign(message, { id: "message", className: "refusal", textContent: text });
  if (!form.contains(message)) form.append(message);
  reveal(message);
  announce(text);
}

function setUnanswered(count) {
  unanswered = count;
  document.body.classList.toggle("waiting", count > 0);
}

// The time limit covers the whole answer, since a connection can also stall halfway.
export async function fetchPage(url, options, ms) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), ms);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
  } finally {
    clearTimeout(timer);
  }
}

function send(form, data) {
  // A button named "action" hides the form's property of that name.
  const url = new URL(form.getAttribute("action") ?? location.href, location.href);
  const ms = form.matches(".controls") ? TIMEOUT_MS : SLOW_TIMEOUT_MS;
  if (form.method === "post") {
    const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
    return fetchPage(url, { method: "POST", body, headers: { "X-Live": "1" } }, ms);
  }
  url.search = new URLSearchParams(data);
  return fetchPage(url, {}, ms);
}

// What was typed while the answer was on its way takes the place of the entry that comes with it.
function show(page, typedMeanwhile) {
  const focused = document.activeElement.id;
  const main = page.querySelector("main");
  main.classList.add("moved");
  document.querySelector("main").replaceWith(main);
  if (entry() && typedMeanwhile !== null) entry().value = typedMeanwhile;
  refresh();
  (main.querySelector("[data-focus]") ?? document.getElementById(focused) ?? entry())?.focus();
  reveal(document.querySelector("#message:not(:empty)"));
  announce(document.getElementById("announcement").textContent.trim().replace(/\s+/g, " "));
}

async function answer(pressed, data) {
  // If the page changed while this waited its turn, the move is made on the new one.
  const form = pressed.isConnected ? pressed : (document.querySelector("form.controls") ?? pressed);
  for (const field of form.querySelectorAll("[type=hidden]:not([name=repeated])")) data.set(field.name, field.value);
  const isGuess = data.get("action") === "guess";
  const untouched = isGuess ? "" : data.get("entry");
  let problem = OFFLINE;
  try {
    const [response, page] = await send(form, data);
    const error = page.querySelector("#error");
    if (error || !page.querySelector("#announcement")) throw new Error((problem = error?.textContent ?? OFFLINE));
    if (!response.ok) allowRetry();
    const address = response.headers.get("Content-Location");
    if (address) history.replaceState(null, "", address);
    const typed = entry()?.value ?? untouched;
    show(page, typed === untouched ? null : typed);
  } catch {
    allowRetry();
    if (isGuess && entry() && !entry().value) entry().value = data.get("entry");
    refuse(form, problem);
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-live]")) return;
  event.preventDefault();
  // The server would hang up on a large file before it could say why.
  const { files, dataset } = form.querySelector("[data-max-bytes]") ?? {};
  if (files?.[0]?.size > dataset?.maxBytes) return refuse(form, dataset.tooLarge);
  const data = new FormData(form);
  if (submitter?.name) data.set(submitter.name, submitter.value); // Safari 15 cannot add it itself.
  if (entry() && data.get("action") === "guess") entry().value = "";
  const release = hold();
  setUnanswered(unanswered + 1);
  queue = queue.then(async () => {
    await answer(form, data);
    setUnanswered(unanswered - 1);
    release();
  });
});

document.addEventListener("click", (event) => {
  const inThisTab = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (inThisTab && event.target.closest("a[data-slow]")) document.body.classList.add("waiting");
});
addEventListener("pageshow", () => setUnanswered(unanswered));
