// Keeps one whole build for use offline. A build's files are in a folder of their own, so two never mix.

import { keep } from "./keep.js";

const PREFIX = `bullscows ${new URL(".", location).pathname} `;
const CACHE = PREFIX + BUILD.name;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

// Caches this build, with the languages and the checker if the player has used those before. If a file
// fails, the previous build stays in use, and the next visit fetches only what is missing.
async function install() {
  const kept = await Promise.all((await ownCaches()).map(async (name) => (await caches.open(name)).keys()));
  const wasUsed = (name) => kept.flat().some(({ url }) => url.endsWith(`/${name}.bin`));
  const extras = Object.keys(BUILD.extras).filter(wasUsed).map((name) => BUILD.extras[name]);
  await keep(await caches.open(CACHE), Object.assign({}, BUILD.files, ...extras));
  await skipWaiting();
}

// Deletes old builds. The previous one is kept, since a tab may be starting from it just now.
async function activate() {
  const others = (await ownCaches()).filter((name) => name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

// Whether another program now has this port. That happens after someone has tried the site on their own computer.
async function isReplaced() {
  if (!["localhost", "127.0.0.1", "0.0.0.0", "[::1]"].includes(location.hostname)) return false;
  return (await fetch(location, { cache: "no-store" }).catch(() => null))?.status === 404;
}

async function respond(request) {
  const isShell = ["./", "index.html"].some((name) => new URL(name, location).pathname === new URL(request.url).pathname);
  if (isShell && (await isReplaced())) return registration.unregister(), fetch(request);
  const kept = await caches.match(isShell ? `${BUILD.name}/shell.html` : request, { cacheName: CACHE, ignoreVary: true });
  // A host may have redirected to the page, and a browser refuses to open such a response.
  if (kept && isShell) return new Response(kept.body, { headers: { "Content-Type": "text/html" } });
  return kept ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
