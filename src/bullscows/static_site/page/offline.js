// Makes the site ready for use offline, and says so only while that is true.

import { keep } from "../workers/keep.js";
import { language } from "./language.js";
import { about, notice } from "./notices.js";
import { openCache } from "./packs.js";

const GLANCE_MS = 6000;

const claim = about.querySelector("small"); // The words "Ready to play offline" in the menu.
let isNew = !navigator.serviceWorker?.controller; // Only a first visit gets a notice that the site is ready.

// Fills the cache and starts the service worker. Another project on the same origin can clear the cache at
// any time, so this is done again whenever the tab is shown or the network comes back.
export async function keepForOffline() {
  document.addEventListener("visibilitychange", keepForOffline);
  addEventListener("online", keepForOffline);
  try {
    const cache = await openCache();
    const files = { ...BUILD.files, ...BUILD.extras[language()] };
    const kept = await Promise.all(Object.keys(files).map((url) => cache.match(url)));
    if (!kept.every(Boolean)) claim.hidden = true;
    await keep(cache, files);
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
  } catch {
    claim.hidden = true; // Without HTTPS or storage there is no service worker, and the game needs its network.
    return;
  }
  claim.hidden = false;
  if (isNew) notice("offline").hidden = isNew = false;
  setTimeout(() => (notice("offline").hidden = true), GLANCE_MS);
}

// The claim is checked again when the menu is opened, since it is shown there.
addEventListener("click", ({ target }) => target.closest(".opener") && !claim.hidden && keepForOffline());
