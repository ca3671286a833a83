// Sends a form in the background, and swaps in the page that the server answers with.

import { host } from "./host.js";
import { announce, refuse, reveal } from "./messages.js";
import { allowRetry, hold } from "./repeats.js";
import { enter, field, forgetSent } from "./slots.js";

export const TIMEOUT_MS = 10_000;
const SLOW_TIMEOUT_MS = 60_000; // For an upload, or a question to the solver.

// The static site fails a request with this if it waits for a download, and the player has moved on.
export const OVERTAKEN = new Error("Overtaken");

let queue = Promise.resolve(); // One request at a time, each after the answer to the one before.
export let unanswered = 0;
const refreshers = [];
export const refresh = () => refreshers.forEach((each) => each());

export function onNewContent(callback) {
  refreshers.push(callback);
  callback();
}

function setUnanswered(count) {
  unanswered = count;
  document.body.classList.toggle("waiting", count > 0);
}

export function inTurn(request) {
  setUnanswered(unanswered + 1);
  queue = queue.then(request).finally(() => setUnanswered(unanswered - 1));
  return queue;
}

// The time limit covers the whole answer, since a connection can also stall halfway.
export async function fetchPage(url, options, ms) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), ms);
  try {
    const response = await host.fetch(url, { ...options, signal: abort.signal });
    return [response, new DOMParser().parseFromString(await response.text(), "text/html")];
  } finally {
    clearTimeout(timer);
  }
}

export function dataOf(form, submitter) {
  const data = new FormData(form);
  if (submitter?.name) data.set(submitter.name, submitter.value); // Safari 15 cannot add it itself.
  return data;
}

// The address and options with which to fetch a form's answer.
export function requestOf(form, data, headers) {
  // A button named "action" hides the form's property of that name.
  const url = new URL(form.getAttribute("action") ?? host.address(), host.address());
  if (form.method === "post") {
    const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
    return [url, { method: "POST", body, headers }];
  }
  url.search = new URLSearchParams(data);
  return [url, {}];
}

// A move can give a page a new address, and another language must show that same page.
function aimLanguageLinks(page) {
  const here = new URL(host.address());
  for (const link of page.querySelectorAll("[hreflang]")) {
    here.searchParams.set("lang", link.hreflang);
    link.setAttribute("href", link.getAttribute("href").split("/")[0] + here.pathname + here.search); // The static site's start with #.
  }
}

// The only way in which one page takes another's place, so that none of the old one stays behind.
export function swapIn(page, address) {
  if (address) host.setAddress(address);
  aimLanguageLinks(page);
  document.title = page.title;
  if (page.documentElement.lang !== document.documentElement.lang) {
    document.documentElement.lang = page.documentElement.lang; // It was changed in another tab.
    document.querySelector("header").replaceWith(page.querySelector("header"));
  }
  const menu = document.querySelectorAll("#menu ul"); // The static site's has one more list at its end.
  page.querySelectorAll("#menu ul").forEach((list, place) => list.isEqualNode(menu[place]) || menu[place].replaceWith(list));
  document.querySelector("main").replaceWith(page.querySelector("main"));
  refresh();
}

function show(page, address, data) {
  const focused = document.activeElement.id;
  const main = page.querySelector("main");
  main.classList.add("moved");
  // The server puts a guess that it did not play back in the field, and marks a code that it refused.
  const echo = main.querySelector("#entry");
  const isInvalid = echo?.hasAttribute("aria-invalid");
  const isUnplayed = isInvalid || (data.get("action") === "guess" && Boolean(echo?.value));
  if (isUnplayed) enter("give back", data.get("entry"));
  else forgetSent(data.get("entry"));
  swapIn(page, address);
  (main.querySelector("[data-focus]") ?? document.getElementById(focused) ?? field())?.focus();
  reveal(document.querySelector("#message:not(:empty)"));
  announce(document.getElementById("announcement").textContent.trim().replace(/\s+/g, " "));
}

async function answer(pressed, data, body) {
  if (body !== document.body) return; // The player has gone to another page.
  // If an earlier move changed the page while this waited its turn, it is made on the new one.
  const form = pressed.isConnected ? pressed : (document.querySelector("form.controls") ?? pressed);
  for (const { name, value } of form.querySelectorAll("[type=hidden]:not([name=repeated])")) data.set(name, value);
  const ms = form.matches(".controls") ? TIMEOUT_MS : SLOW_TIMEOUT_MS;
  let problem = host.noAnswer;
  try {
    const [url, options] = requestOf(form, data, { "X-Live": "1" });
    const [response, page] = await fetchPage(url, options, ms);
    const error = page.querySelector("#error");
    if (error || !page.querySelector("#announcement")) throw new Error((problem = error?.textContent ?? problem));
    if (!response.ok) allowRetry();
    const address = new URL(response.redirected ? response.url : url);
    // Another page has styles and scripts of its own, so the browser loads it.
    if (response.redirected && address.pathname !== location.pathname) return location.replace(address);
    show(page, response.headers.get("Content-Location") ?? address.pathname + address.search, data);
  } catch (error) {
    if (error === OVERTAKEN) return;
    if (data.get("action") === "guess") enter("give back", data.get("entry"));
    refuse(form, problem);
  }
}

// Sends a form's data once every earlier request has been answered.
export function send(form, data) {
  const [release, { body }] = [hold(), document];
  return inTurn(() => answer(form, data, body)).then(() => release());
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-live]")) return;
  event.preventDefault();
  // The server would hang up on a large file before it could say why.
  const { files, dataset } = form.querySelector("[data-max-bytes]") ?? {};
  if (files?.[0]?.size > dataset?.maxBytes) return refuse(form, dataset.tooLarge);
  const data = dataOf(form, submitter);
  if (data.get("action") === "guess") enter("send");
  send(form, data);
});

document.addEventListener("click", (event) => {
  const inThisTab = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (inThisTab && event.target.closest("a[data-slow]")) document.body.classList.add("waiting");
});
addEventListener("pageshow", () => setUnanswered(unanswered));
