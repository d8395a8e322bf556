// Moves between screens without loading the page again.

import { fill } from "./dom.js";
import { isolated, t } from "./language.js";
import { address, SITE_NAME } from "./site.js";

/** @import { Child } from "./dom.js" */

/** @param {string} path @param {{replace?: boolean}} [options] */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address(path));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Gives the screen in view the link that a reload should open. @param {string} path */
export const relink = (path) => history.replaceState(null, "", address(path));

const tab = { title: "", news: "" };

/** `news` goes before the title of every screen, until it is cleared. @param {Partial<typeof tab>} changes */
export function nameTab(changes) {
  const { title, news } = Object.assign(tab, changes);
  const own = title ? `${isolated(title)} · ${SITE_NAME}` : t("{site}: daily solitaire and races", { site: SITE_NAME });
  document.title = news ? `${news} · ${own}` : own;
}

/** @param {string} title @param {...Child} content */
export function show(title, ...content) {
  nameTab({ title });
  const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
  screen.replaceChildren();
  fill(screen, content);
  scrollTo(0, 0);
  const heading = screen.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  if (!document.querySelector("dialog[open]")) heading?.focus({ preventScroll: true });
}
