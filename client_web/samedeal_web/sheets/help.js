// The rules in brief, and the keys, without leaving the table.

import { h } from "../lib/dom.js";
import { sheet } from "../lib/notices.js";
import { GUIDES } from "../screens/rules.js";
import { KEYS } from "../table/keyboard.js";

/** @param {string} game */
export function helpSheet(game) {
  const { title, rules } = GUIDES[game];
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
