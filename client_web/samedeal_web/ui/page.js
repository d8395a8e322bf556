// The frame around every screen that is not a table, and the states that any screen can be in.

import { server } from "../net/connection.js";
import { avatar, button, fill, h, icon, name } from "./dom.js";
import { fan } from "./faces.js";
import { t, tAs } from "./language.js";
import { languageSheet } from "./language-picker.js";
import { show } from "./navigation.js";
import { nameSheet, settingsSheet } from "./settings.js";
import { here, SITE_NAME } from "./site.js";

/** @import { Child } from "./dom.js" */

/** Each with the links that lie under it. @type {[string, string, string, RegExp][]} */
const SECTIONS = [
  [t("Today"), "/", "flame", /^\/(daily\/|$)/],
  [tAs("a section with the ways to play", "Play"), "/play", "cards", /^\/(play|learn|rules|mat|match|puzzle)\b/],
  [t("Friends"), "/friends", "people", /^\/(friends|club|race|event|ghost)\b/],
  [t("Rankings"), "/board/klondike-1", "trophy", /^\/(board|moves|week|month|ladder)\b/],
  [t("Watch"), "/live", "tv", /^\/(live|tv)\b/],
];

const me = h("button", { class: "me", type: "button", title: t("Change your name"), hidden: true, onclick: nameSheet });
server.addEventListener("identity", () => {
  me.hidden = false;
  fill(me, avatar(server.player), name(server.player.name));
});

/** @param {string} title @param {...(Child | Child[])} content */
export function showPage(title, ...content) {
  if (server.stopped) me.hidden = true;
  const logo = h("span", "logo");
  const sections = SECTIONS.map(([label, href, picture, under]) =>
    h("a", { href, "aria-current": under.test(here()) && "true" }, icon(picture), h("span", {}, label)),
  );
  const header = h(
    "header",
    "masthead",
    h(
      here() === "/" ? "span" : "a",
      { class: SITE_NAME.length > 14 ? "wordmark long" : "wordmark", href: here() !== "/" && "/", translate: "no" },
      logo,
      h("span", {}, SITE_NAME),
    ),
    !server.strangerBecause && h("nav", { class: "sections", "aria-label": t("Sections") }, sections),
    me,
    button(t("Language"), languageSheet, { kind: "bare", icon: "globe" }),
    button(t("Settings"), settingsSheet, { kind: "bare", icon: "settings" }),
  );
  show(title, h("div", "page", header, h("main", {}, ...content)));
}

export function showWaiting() {
  show(
    "",
    h(
      "main",
      "waiting",
      h("h1", "unseen", t("Loading")),
      h("span", "spinner"),
      h("p", "slow", t("This is taking longer than usual…")),
    ),
  );
}

/** @param {string} cards @param {Child} heading @param {string} text @param {...Child} actions */
export const emptyState = (cards, heading, text, ...actions) =>
  h("div", "empty", fan(cards), heading, h("p", "quiet", text), h("div", "row", actions));

/** @param {string} title @param {string} text @param {...Child} actions */
export function showProblem(title, text, ...actions) {
  const home = button(t("Today’s deals"), "/", { kind: actions.some(Boolean) ? "" : "primary" });
  showPage(title, emptyState("4S ?? 4H", h("h1", {}, title), text, ...actions, home));
}

/** @param {string} title @param {...(Child | Child[])} content */
export const panel = (title, ...content) => h("section", "panel", h("h2", {}, title), ...content);

/** @param {(string | false)[]} labels */
export const tags = (labels) =>
  h(
    "ul",
    "tags",
    labels.map((label) => label && h("li", {}, label)),
  );

/** @param {string} href @param {Child} picture @param {Child | Child[]} title @param {Child | Child[]} detail @param {Child} [end] */
export const listRow = (href, picture, title, detail, end = icon("next")) =>
  h("li", {}, h("a", { href }, picture, h("span", "grow", h("strong", {}, title), h("span", "quiet", detail)), end));

/** @param {Child[]} rows @param {string} otherwise */
export const listOr = (rows, otherwise) => (rows.length ? h("ul", "list", rows) : h("p", "quiet", otherwise));

/** @param {string} label @param {Child} value @param {string} [kind] */
export const stat = (label, value, kind = "") => h("div", `stat ${kind}`, h("dt", {}, label), h("dd", {}, value));

/** A panel of rows, or nothing if there are none. @param {string} title @param {Child[]} rows */
export const listPanel = (title, rows) => rows.length > 0 && panel(title, h("ul", "list", rows));

/** @param {string} label @param {[text: string, href: string, isChosen: boolean][]} links */
export const segments = (label, links) =>
  h(
    "nav",
    { class: "segments", "aria-label": label },
    links.map(([text, href, isChosen]) => h("a", { href, "aria-current": isChosen && "page" }, text)),
  );
