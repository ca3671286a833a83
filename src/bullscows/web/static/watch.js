// A part of the page that others change, such as a group's table, keeps itself up to date.

import { TIMEOUT_MS, fetchPage } from "./live.js";

const WATCH_MS = 2000;

async function watch() {
  const part = document.querySelector("[data-watch]");
  if (!part) return;
  const [, page] = document.hidden ? [] : await fetchPage(location.href, {}, TIMEOUT_MS).catch(() => []);
  const fresh = page?.querySelector("[data-watch]");
  document.body.classList.toggle("cut-off", !fresh && !document.hidden);
  if (fresh?.dataset.watch === part.dataset.watch) {
    if (fresh.innerHTML !== part.innerHTML) part.replaceWith(fresh);
  } else if (page?.querySelector("#announcement")) {
    location.replace(location.href); // The game has ended, or the group has gone.
  }
  setTimeout(watch, WATCH_MS);
}
setTimeout(watch, WATCH_MS);
