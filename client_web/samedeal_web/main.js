// Starts the page: the socket, the states that belong to no screen, and the screen for each link.

import { Refusal, server } from "./connection.js";
import { button, h } from "./lib/dom.js";
import { banner, closeSheets, toast } from "./lib/notices.js";
import { applyPreferences } from "./lib/storage.js";
import { go } from "./navigation.js";
import { Scope } from "./scope.js";
import { accountScreen } from "./screens/account.js";
import { boardScreen } from "./screens/boards/day.js";
import { ladderScreen } from "./screens/boards/ladder.js";
import { weekScreen } from "./screens/boards/week.js";
import { clubScreen } from "./screens/club.js";
import { dailyScreen } from "./screens/daily.js";
import { duelScreen } from "./screens/duel.js";
import { gameScreen, practiceScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { lessonScreen } from "./screens/lesson.js";
import { matScreen } from "./screens/mat.js";
import { matchScreen } from "./screens/match.js";
import { emptyState, showPage, showProblem, showWaiting } from "./screens/page.js";
import { profileScreen } from "./screens/profile.js";
import { raceScreen } from "./screens/race.js";
import { rulesScreen } from "./screens/rules.js";
import { linkScreen, recoverScreen } from "./screens/sign-in.js";
import { tvScreen } from "./screens/tv.js";

/** @type {[RegExp, (scope: Scope, ...parts: any[]) => unknown][]} */
const SCREENS = [
  [/^$/, homeScreen],
  [/^\/play\/(klondike|calculation)$/, practiceScreen],
  [/^\/daily\/(klondike-[13]|calculation)$/, dailyScreen],
  [/^\/board\/(klondike-[13]|calculation)(?:\/([\d-]{10}))?$/, boardScreen],
  [/^\/race\/(\w{1,64})(\/watch)?$/, raceScreen],
  [/^\/game\/(\w{1,64})$/, gameScreen],
  [/^\/week\/(klondike-[13]|calculation)(?:\/([\d-]{10}))?$/, weekScreen],
  [/^\/ladder\/(klondike-[13]|calculation)$/, ladderScreen],
  [/^\/match\/(klondike-[13]|calculation)$/, matchScreen],
  [/^\/ghost\/(\w{1,64})$/, duelScreen],
  [/^\/club\/(\w{1,64})$/, clubScreen],
  [/^\/(?:me|player\/(\w{1,64}))$/, profileScreen],
  [/^\/account$/, accountScreen],
  [/^\/link\/(\w{1,64})$/, linkScreen],
  [/^\/recover$/, recoverScreen],
  [/^\/tv$/, tvScreen],
  [/^\/learn\/(klondike|calculation)$/, lessonScreen],
  [/^\/rules\/(klondike|calculation)$/, rulesScreen],
  [/^\/mat$/, matScreen],
];
const OFFLINE_GRACE_MS = 1000;

let scope = new Scope();
const isOutdated = () => server.online && server.release !== document.documentElement.dataset.release;

async function route() {
  if (isOutdated() || server.stopped) return location.reload(); // between screens a reload costs nothing
  scope.end();
  scope = new Scope();
  closeSheets();
  showWaiting();
  const path = location.pathname.replaceAll("%20", "").replace(/\/$/, "").toLowerCase();
  try {
    const [pattern, screen] = SCREENS.find(([pattern]) => pattern.test(path)) ?? [];
    if (!pattern || !screen) throw new Refusal("not_found", "There is no page at this link.");
    await screen(scope, ...(pattern.exec(path) ?? []).slice(1));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    scope.end();
    if (error.code === "not_found")
      showProblem("Nothing on this table", `${error.message} Check the link, or start afresh.`);
    else if (error.code === "bad_message") showProblem("This link has a mistake in it", error.message);
    else if (error.code === "not_allowed") showProblem("This isn’t open to you", error.message);
    else showProblem("That didn’t work", error.message, button("Try again", route));
  }
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || link.origin !== location.origin || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  go(link.pathname + link.search);
});

// A refusal that no screen expects is still a sentence for the player.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

server.addEventListener("offline", () => {
  setTimeout(() => server.online || banner(h("span", "spinner"), "You’re offline. Reconnecting…"), OFFLINE_GRACE_MS);
});

server.addEventListener("online", () => {
  if (isOutdated())
    banner(
      "A new version is ready.",
      button("Reload", () => location.reload(), { kind: "small" }),
    );
  else banner();
});

server.addEventListener("refused", (event) => {
  const { code, message } = /** @type {CustomEvent} */ (event).detail;
  scope.end();
  closeSheets();
  banner();
  if (code !== "bad_token")
    return showProblem(
      "That didn’t work",
      message,
      button("Try again", () => location.reload()),
    );
  const afresh = (/** @type {string} */ path) => server.become(null).then(() => location.assign(path));
  showPage(
    "Start afresh?",
    emptyState(
      "4S ?? 4H",
      h("h1", {}, "Start afresh?"),
      "This server no longer knows your player here. This device was signed out, or the player was deleted, or was a guest who never played.",
      button("Start as a new player", () => afresh(location.pathname + location.search), { kind: "primary" }),
      button("I have a code", () => afresh("/recover")),
    ),
  );
});

addEventListener("popstate", route);
applyPreferences();
server.start();
route();
