// Inlined in the page. It opens the socket while the scripts are on their way, and recovers if they never come.

Reflect.set(window, "earlySocket", new WebSocket(`${location.origin.replace("http", "ws")}/ws`));

addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof Element && target.matches("script, link[rel=stylesheet]"))) return;
    // The signal dropped, or a release came out between the page and its files.
    setInterval(async () => (await fetch("/healthz").catch(() => null))?.ok && location.reload(), 2000);
  },
  true,
);
