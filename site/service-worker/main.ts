// Keeps one whole release for offline use. Pages come from the network while there is one, and
// name their own build's assets, so a page never meets another release's planner.
//
// It does not skip waiting: a tab that was opened before a release may yet need the old assets,
// which the host no longer has.

declare const self: ServiceWorkerGlobalScope;

/** Written in front of this script by crates/pages. Paths start from the top of the site. */
declare const RELEASE: { version: string; build: string; pages: string[]; assets: string[] };

/** How long a page waits on a poor connection before the kept copy is shown. */
const PATIENCE_MILLISECONDS = 3000;

// Other sites may share the origin.
const PREFIX = `planlab ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

async function keepRelease(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.assets);
  for (const path of RELEASE.pages) {
    const response = await fetch(path, { cache: "no-cache" });
    const html = await response.text();
    if (!html.includes(RELEASE.build)) throw new Error(`${path} is of another release`);
    await cache.put(path, new Response(html, { headers: { "Content-Type": "text/html" } }));
  }
}

async function dropOlderReleases(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await self.clients.claim();
}

async function keptPage(url: string): Promise<Response | undefined> {
  const path = new URL(url).pathname.replace(/index\.html$/, "");
  const page = await caches.match(path.replace(/\/?$/, "/"), { cacheName: CACHE });
  // A page's links are relative, and hold only from its folder.
  return page && !path.endsWith("/") ? Response.redirect(`${path}/`) : page;
}

async function answerWithPage(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const kept = await keptPage(request.url);
  if (!kept) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

async function answerWithAsset(request: Request): Promise<Response> {
  // Any release's cache will do: an asset's path holds the hash of its build.
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(answerWithPage(request));
  else if (request.url.includes("/build-")) event.respondWith(answerWithAsset(request));
});

export {};
