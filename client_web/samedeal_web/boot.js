// Inlined in the page. It opens the socket while the scripts are on their way, and recovers if they never come.

const siteUrl = location.origin + document.documentElement.dataset.root;
Reflect.set(window, "earlySocket", new WebSocket(`${siteUrl.replace("http", "ws")}/ws`));

addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof Element && target.matches("script, link[rel=stylesheet]"))) return;
    // The signal dropped, or a release came out between the page and its files.
    setInterval(async () => (await fetch(`${siteUrl}/healthz`).catch(() => null))?.ok && location.reload(), 2000);
  },
  true,
);
