// Each game's rules and tips.

import { GAMES } from "../../games/index.js";
import { button, h } from "../../ui/dom.js";
import { rankLabel } from "../../ui/faces.js";
import { playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { panel, segments, showPage } from "../../ui/page.js";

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

/** @param {Scope} scope @param {string} which */
export async function rulesScreen(scope, which) {
  const { title, table, guide } = GAMES[which];
  const [{ LAYOUT }, { GUIDE }] = await Promise.all([table(), guide()]);
  const { tips, sequences, undo, printable } = GUIDE;
  if (scope.ended) return;
  const tabs = segments(
    t("Game"),
    Object.entries(GAMES).map(([key, game]) => [game.title, `/rules/${key}`, key === which]),
  );
  showPage(
    t("How to play {game}", { game: title }),
    h("div", "hero", h("p", "eyebrow", t("How to play")), h("h1", {}, title)),
    h("div", "board-controls", tabs),
    h(
      "div",
      "columns",
      panel(
        t("Rules"),
        h(
          "ol",
          "prose",
          LAYOUT.rules.map((rule) => h("li", {}, rule)),
        ),
        sequences && h("div", {}, sequenceRows(sequences)),
      ),
      panel(
        t("Tips"),
        tips.map(([lead, text]) => h("p", {}, h("strong", {}, lead), ` ${text}`)),
      ),
    ),
    panel(
      t("Dailies and races"),
      h(
        "p",
        {},
        t(
          "The most cards cleared ranks highest, and then the least time taken to clear them. A score is only for fun.",
        ),
      ),
      h("p", {}, undo),
      h(
        "div",
        "row",
        button(t("One-minute lesson"), `/learn/${which}`, { kind: "primary", icon: "play" }),
        button(t("Play a game"), playLink({ game: which })),
        printable && button(printable[0], printable[1], { icon: "print" }),
      ),
    ),
  );
}
