// The rules in brief, and the keys, without leaving the table.

import { GAMES } from "../../games/index.js";
import { KEYS } from "../../table/keyboard.js";
import { h } from "../../ui/dom.js";
import { sheet } from "../../ui/notices.js";

/** @param {string} game */
export function helpSheet(game) {
  const { title, rules } = GAMES[game];
  const keys = KEYS.flatMap(([key, meaning]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, meaning)]);
  sheet(
    `How to play ${title}`,
    h("p", {}, "Tap a card to play it, or drag it where you want it."),
    h(
      "ol",
      "prose",
      rules.map((rule) => h("li", {}, rule)),
    ),
    h("h3", {}, "Keyboard"),
    h("dl", "keys", keys),
    h("p", {}, h("a", { href: `/rules/${game}` }, "Tips, and a one-minute lesson")),
  );
}
