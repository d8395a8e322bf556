// Each game's rules and tips.

import { GAMES } from "../../games/index.js";
import { rankLabel } from "../../table/words.js";
import { button, h } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";
import { panel, showPage } from "../../ui/page.js";

/** @import { Scope } from "../../ui/scope.js" */

/** @param {string[]} sequences */
export const sequenceRows = (sequences) =>
  sequences.map((ranks, index) =>
    h(
      "p",
      "ranks",
      h("strong", {}, `+${index + 1}`),
      [...ranks].map((rank) => h("span", {}, rankLabel(rank))),
    ),
  );

/** @param {Scope} _scope @param {string} which */
export function rulesScreen(_scope, which) {
  const { title, rules, tips, sequences, undo, printable } = GAMES[which];
  const tabs = Object.entries(GAMES).map(([key, guide]) =>
    h("a", { href: `/rules/${key}`, "aria-current": key === which && "page" }, guide.title),
  );
  showPage(
    `How to play ${title}`,
    h("div", "hero", h("p", "eyebrow", "How to play"), h("h1", {}, title)),
    h("div", "board-controls", h("nav", { class: "segments", "aria-label": "Game" }, tabs)),
    h(
      "div",
      "columns",
      panel(
        "Rules",
        h(
          "ol",
          "prose",
          rules.map((rule) => h("li", {}, rule)),
        ),
        sequences && h("div", {}, sequenceRows(sequences)),
      ),
      panel(
        "Tips",
        tips.map(([lead, text]) => h("p", {}, h("strong", {}, lead), ` ${text}`)),
      ),
    ),
    panel(
      "Dailies and races",
      h(
        "p",
        {},
        "The most cards home ranks highest, and then the least time taken to get them there. The score is only for fun.",
      ),
      h("p", {}, undo),
      h(
        "div",
        "row",
        button("One-minute lesson", `/learn/${which}`, { kind: "primary", icon: "play" }),
        button("Practise", playLink({ game: which })),
        printable && button(printable[0], printable[1], { icon: "print" }),
      ),
    ),
  );
}
