// A service worker, which keeps the site so that it opens with no network.
// `gridproof site` puts self.SITE before this: { version, shell, parts }.

const { version, shell, parts } = self.SITE;
const { scope } = self.registration;
const [SHELL, PARTS] = [`${scope} shell ${version}`, `${scope} parts`];
const absolute = (name) => new URL(name, scope).href;

self.addEventListener("install", (event) => {
  const requests = shell.map((name) => new Request(name, { cache: "no-cache" }));
  event.waitUntil(caches.open(SHELL).then((cache) => cache.addAll(requests)));
});

/** A new version takes over once the old one's pages are closed, so the two never mix. */
async function tidy() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${scope} shell`) && name !== SHELL) await caches.delete(name);
  }
  const cache = await caches.open(PARTS);
  for (const request of await cache.keys()) {
    if (!parts.map(absolute).includes(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

self.addEventListener("activate", (event) => event.waitUntil(tidy()));

self.addEventListener("fetch", (event) => {
  const kept = async () => {
    for (const cacheName of [SHELL, PARTS]) {
      const found = await caches.match(event.request, {
        cacheName,
        ignoreSearch: true,
        ignoreVary: true,
      });
      if (found) return found;
    }
    return fetch(event.request);
  };
  if (event.request.method === "GET") event.respondWith(kept());
});
