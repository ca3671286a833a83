// Sends a form in the background, and swaps in the page that the server answers with.

const DOUBLE_TAP_MS = 500;
const OFFLINE = "The server did not answer. Nothing is lost: try again.";

let sending = false;
let last = { action: null, time: 0 };
let refresh = () => {};

export function onNewContent(callback) {
  refresh = callback;
  callback();
}

export function announce(text) {
  // A new node is read out even if its words are the same as before.
  document.getElementById("announcer").replaceChildren(new Text(text));
}

export function say(text, kind = "remark") {
  const message = document.getElementById("message") ?? document.createElement("p");
  Object.assign(message, { id: "message", className: kind, textContent: text });
  announce(text);
  return message;
}

function setWaiting(waiting) {
  sending = waiting;
  document.body.classList.toggle("waiting", waiting);
}

function isDoubleTap(data) {
  const now = { action: data.get("action"), time: performance.now() };
  const hasNewMove = now.action === "guess" ? data.get("entry") : data.has("cows");
  const repeated = now.action && now.action === last.action && now.time - last.time < DOUBLE_TAP_MS;
  if (repeated && !hasNewMove) return true;
  last = now;
  return false;
}

function send(form, data) {
  // A button named "action" hides the form's property of that name.
  const url = new URL(form.getAttribute("action") ?? location.href, location.href);
  if (form.method === "post") {
    const isUpload = form.enctype === "multipart/form-data";
    const body = isUpload ? data : new URLSearchParams(data);
    return fetch(url, { method: "POST", body, headers: { "X-Live": "1" } });
  }
  url.search = new URLSearchParams(data);
  return fetch(url);
}

function show(page) {
  const focused = document.activeElement.id;
  const typedMeanwhile = document.getElementById("entry")?.value;
  const main = page.querySelector("main");
  main.classList.add("moved");
  document.querySelector("main").replaceWith(main);
  const entry = document.getElementById("entry");
  if (entry && !entry.value) entry.value = typedMeanwhile ?? "";
  refresh();
  (main.querySelector("[data-focus]") ?? document.getElementById(focused) ?? entry)?.focus();
  announce(document.getElementById("announcement").textContent.trim().replace(/\s+/g, " "));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-live]")) return;
  event.preventDefault();
  const data = new FormData(form, event.submitter);
  if (sending || isDoubleTap(data)) return;
  const entry = form.querySelector("#entry");
  if (entry && data.get("action") === "guess") entry.value = "";
  setWaiting(true);
  let problem = OFFLINE;
  try {
    const response = await send(form, data);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.querySelector("#error") || !page.querySelector("main")) {
      problem = page.querySelector("#error")?.textContent ?? `Refused: ${response.statusText}.`;
      throw new Error(problem);
    }
    const address = response.headers.get("Content-Location");
    if (address) history.replaceState(null, "", address);
    show(page);
  } catch {
    if (entry) entry.value = data.get("entry");
    const message = say(problem, "refusal");
    if (!form.contains(message)) form.append(message);
  } finally {
    setWaiting(false);
  }
});

document.addEventListener("click", (event) => {
  const inThisTab = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (inThisTab && event.target.closest("a[data-slow]")) document.body.classList.add("waiting");
});
addEventListener("pageshow", () => setWaiting(false));
