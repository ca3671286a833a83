// Keeps one whole build for use offline. A build's files are in a folder of their own, so two never mix.

const PREFIX = `bullscows ${new URL(".", location).pathname} `;
const CACHE = PREFIX + BUILD.name;

// If a file fails, the build before stays in use, and the next visit fetches only what is missing.
async function install() {
  const cache = await caches.open(CACHE);
  for (const [url, integrity] of Object.entries(BUILD.files)) {
    if (!(await cache.match(url))) await cache.add(new Request(url, { integrity, cache: "no-cache" }));
  }
  await skipWaiting();
}

// The build before is kept, since a tab may be starting from it just now.
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const isShell = ["./", "index.html"].some((name) => new URL(name, location).pathname === new URL(request.url).pathname);
  const kept = await caches.match(isShell ? `${BUILD.name}/shell.html` : request, { cacheName: CACHE, ignoreVary: true });
  // A host may have redirected to the page, and a browser refuses to open such a response.
  if (kept && isShell) return new Response(kept.body, { headers: { "Content-Type": "text/html" } });
  return kept ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
