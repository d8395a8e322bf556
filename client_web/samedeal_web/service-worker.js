// Shows reminders, and the page's own screen when there is no signal. It caches nothing, so it cannot hold a release back.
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

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, path } = event.data.json();
  const [url, icon] = [path, "/static/art/icon-192.png"].map((one) => worker.registration.scope + one.slice(1));
  event.waitUntil(worker.registration.showNotification(title, { body, icon, data: url }));
});

// A tab that shows another screen may be in the middle of a game, so it is left alone.
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const url = event.notification.data;
  event.notification.close();
  const showing = worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  event.waitUntil(
    showing.then(
      (/** @type {any[]} */ tabs) => tabs.find((tab) => tab.url === url)?.focus() ?? worker.clients.openWindow(url),
    ),
  );
});
