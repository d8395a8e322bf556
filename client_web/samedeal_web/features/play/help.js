// The rules in brief, this game's options and scoring, and the keys, without leaving the table.

import { GAMES } from "../../games/index.js";
import { LAYOUTS } from "../../games/layouts.js";
import { keysFor } from "../../table/keyboard.js";
import { h } from "../../ui/dom.js";
import { dealName, isReadable, optionNames, showsScore } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { sheet } from "../../ui/notices.js";
import { tags } from "../../ui/page.js";

/** @import { Game } from "../../protocol" */

/** @param {Game} game @param {string[]} [inPuzzle] the rules that stand in for the game's own */
export function helpSheet(game, inPuzzle) {
  const [{ title }, { rules, scoring }] = [GAMES[String(game.rules.game)], LAYOUTS[String(game.rules.game)]];
  const keys = keysFor(game).flatMap(([key, meaning]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, meaning)]);
  sheet(
    t("How to play {game}", { game: title }),
    h("p", {}, t("Tap a card to play it, or drag it where you want it.")),
    h(
      "ol",
      "prose",
      (inPuzzle ?? rules).map((rule) => h("li", {}, rule)),
    ),
    !inPuzzle && [
      h("h3", {}, t("This game")),
      tags([
        ...optionNames(game.rules),
        isReadable(game.seed) ? t("Seed: {seed}", { seed: String(game.seed) }) : dealName(game),
      ]),
    ],
    showsScore(game) &&
      h(
        "p",
        {},
        scoring?.(game.rules) ?? t("Each card on a foundation scores 5."),
        " ",
        t("Places go by cards cleared and by time, never by score."),
      ),
    h("h3", {}, t("Keyboard")),
    h("dl", "keys", keys),
    h("p", {}, h("a", { href: `/rules/${game.rules.game}` }, t("Tips, and a one-minute lesson"))),
  );
}
