// Starts the page: the socket, the states that belong to no screen, and the screen for each link.

import { followName } from "./features/accounts/names.js";
import { followSeats } from "./features/seats/seats.js";
import { loadLayout } from "./games/layouts.js";
import { Refusal, server } from "./net/connection.js";
import { LINKS, TRAILING_PUNCTUATION } from "./net/links.js";
import { isOutdated, loadPatiently } from "./net/modules.js";
import { findObstacle } from "./net/obstacles.js";
import { SCREENS } from "./screens.js";
import { button, h } from "./ui/dom.js";
import { unlockAudio } from "./ui/feel.js";
import { LANGUAGE, t } from "./ui/language.js";
import { renewLanguageChoice } from "./ui/language-picker.js";
import { go } from "./ui/navigation.js";
import { banner, closeSheets, toast } from "./ui/notices.js";
import { emptyState, showPage, showProblem, showWaiting } from "./ui/page.js";
import { Scope } from "./ui/scope.js";
import { address, decodedPath, here, isOnSite, pathOf } from "./ui/site.js";
import { applyPreferences } from "./ui/storage.js";

const OFFLINE_GRACE_MS = 1000;

let scope = new Scope();
/** @type {string | null} */
let obstacle = null;

/** Where a refusal points. @param {Refusal} refusal */
function wayOn({ reason, params }) {
  if (reason === "in_rated_race") return button(t("Go to it"), `/race/${params.race}`, { kind: "primary" });
  if (here().startsWith("/admin")) return button(t("Sign in"), "/recover?then=/admin", { kind: "primary" });
}

function showPrivateSite() {
  const signIn = button(t("Sign in"), "/recover", { kind: "primary" });
  showPage(t("By invitation"), emptyState("?? ?? ??", h("h1", {}, t("By invitation")), server.strangerBecause, signIn));
}

async function route() {
  if (isOutdated() || server.stopped) return location.reload(); // between screens a reload costs nothing
  scope.end();
  scope = new Scope();
  closeSheets();
  showWaiting();
  const link = decodedPath().normalize("NFKC").replace(TRAILING_PUNCTUATION, "").replaceAll(" ", "").toLowerCase();
  if (server.strangerBecause && !/^\/(recover|link\/)/.test(link)) return showPrivateSite();
  const mine = scope;
  try {
    const [name, pattern] = LINKS.find(([, pattern]) => pattern.test(link)) ?? [];
    if (!name || !pattern)
      throw new Refusal({ code: "not_found", reason: "no_such_page", message: t("There is no page at this link.") });
    const parts = (pattern.exec(link) ?? []).slice(1);
    if (name === "practice") loadLayout(parts[0]); // It then comes with the deal, and not after it.
    const screen = await loadPatiently(SCREENS[name], () => !mine.ended);
    if (!mine.ended) await screen(mine, ...parts);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    scope.end();
    if (error.code === "not_found")
      showProblem(t("Nothing on this table"), `${error.message} ${t("Check the link, or start afresh.")}`);
    else if (error.code === "bad_message") showProblem(t("This link has a mistake in it"), error.message);
    else if (error.code === "not_allowed") showProblem(t("This isn’t open to you"), error.message, wayOn(error));
    else showProblem(t("That didn’t work"), error.message, button(t("Try again"), route));
  }
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || link.origin !== location.origin || !isOnSite(link.pathname)) return;
  if (event.metaKey || event.ctrlKey || event.shiftKey || link.target || link.hasAttribute("download")) return;
  event.preventDefault();
  go(pathOf(link.pathname) + link.search);
});

for (const type of ["click", "keydown"]) addEventListener(type, unlockAudio, { capture: true });

// A refusal that no screen expects is still a sentence for the player.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});

server.addEventListener("offline", () => {
  setTimeout(showOffline, OFFLINE_GRACE_MS);
});

async function showOffline() {
  if (server.online || server.strangerBecause) return;
  if (!obstacle) banner(h("span", "spinner"), t("Reconnecting…"));
  obstacle = await findObstacle();
  if (server.online || server.stopped || !obstacle) return;
  banner(
    obstacle,
    button(t("Reload"), () => location.reload(), { kind: "small" }),
  );
}

server.addEventListener("online", () => {
  obstacle = null;
  if (isOutdated())
    banner(
      t("A new version is ready."),
      button(t("Reload"), () => location.reload(), { kind: "small" }),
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
      t("That didn’t work"),
      message,
      button(t("Try again"), () => location.reload()),
    );
  const afresh = (/** @type {string} */ path) => server.become(null).then(() => location.assign(address(path)));
  if (/^\/(link\/|recover)/i.test(here())) return afresh(here() + location.search); // That is their way back in.
  showPage(
    t("Start afresh?"),
    emptyState(
      "4S ?? 4H",
      h("h1", {}, t("Start afresh?")),
      t(
        "This server no longer knows your player here. This device was signed out, or the player was deleted, or was a guest who never played.",
      ),
      button(t("Start as a new player"), () => afresh(here() + location.search), { kind: "primary" }),
      button(t("Sign in"), () => afresh("/recover")),
    ),
  );
});

server.addEventListener("stranger", route);
addEventListener("popstate", route);
applyPreferences();
renewLanguageChoice();
followSeats();
followName();
server.start((message) => loadLayout((message.rules ?? message.game?.rules)?.game));
route();
// Only secure origins have service workers.
navigator.serviceWorker?.register(address(`/service-worker.js?lang=${LANGUAGE}`)).catch(console.warn);
