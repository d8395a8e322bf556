// The shortest win that was found for a deal, beside my moves.

import { Refusal, server } from "../../net/connection.js";
import { h } from "../../ui/dom.js";
import { stat } from "../../ui/page.js";

/** @import { Game } from "../../protocol" */

/** It fills itself in. A game without one, such as a deal that cannot be won, shows a dash. @param {Game} game */
export function parStat(game) {
  const figure = h("span", {}, "…");
  server.ask("par", { game: game.game }).then(
    ({ par }) => figure.replaceChildren(String(par ?? "–")),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      figure.replaceChildren("–");
    },
  );
  const element = stat("Par", figure);
  element.title = "The fewest moves in which a win was found";
  return element;
}
