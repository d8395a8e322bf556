// Shows the page's own screen when it is opened with no signal. It caches nothing, so it cannot hold a release back.
// A new language or release brings a new worker, which waits until the site's tabs have closed. With skipWaiting(),
// Chromium can stall a page that is opened during the handover.

/* The server puts offline.html before this file, as OFFLINE_PAGE. */

const worker = /** @type {any} */ (self);

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  if (event.request.mode !== "navigate") return;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  // @ts-expect-error: see above
  event.respondWith(fetch(event.request).catch(() => new Response(OFFLINE_PAGE, { status: 503, headers })));
});
