// A service worker, which keeps the site so that it opens with no network. parts.js keeps the parts.
// `gridproof site` puts self.SITE before this: { build, shell, parts }. The shell is the page and
// the engine, as the hash of each file by its address.

const { build, shell, parts } = self.SITE;
const { scope } = self.registration;
const [SHELL, PARTS] = [`${scope} shell ${build}`, `${scope} parts`];
const absolute = (name) => new URL(name, scope).href;

/** One wrong or missing file keeps the whole build out, until the browser tries again. */
async function install() {
  const requests = Object.entries(shell).map(
    ([name, integrity]) => new Request(name, { cache: "no-cache", integrity }),
  );
  await (await caches.open(SHELL)).addAll(requests);
  await self.skipWaiting();
}

/** Removes what only earlier builds used. Their open pages then move to this one. */
async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${scope} shell`) && name !== SHELL) await caches.delete(name);
  }
  const cache = await caches.open(PARTS);
  for (const request of await cache.keys()) {
    if (!parts.map(absolute).includes(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

// Other requests are left to the browser, so that a stalled one can be stopped.
self.addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  const address = url.split(mode === "navigate" ? /[?#]/ : "#")[0];
  if (!Object.keys(shell).map(absolute).includes(address)) return;
  const kept = caches.match(address, { cacheName: SHELL, ignoreVary: true });
  event.respondWith(kept.then((found) => found ?? fetch(event.request)));
});
