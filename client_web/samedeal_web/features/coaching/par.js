// The shortest win that was found for a deal, beside my moves.

import { Refusal, server } from "../../net/connection.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { stat } from "../../ui/page.js";

/** It fills itself in. A game without one, such as a deal that cannot be won, shows a dash. @param {string} game */
export function parStat(game) {
  const figure = h("span", {}, "…");
  server.ask("par", { game }).then(
    ({ par }) => figure.replaceChildren(String(par ?? "–")),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      figure.replaceChildren("–");
    },
  );
  const element = stat(t("Shortest win"), figure, "par");
  element.title = t("The fewest moves in which a win was found");
  return element;
}

/** The same as a sentence, for a screen that does not know the game's moves. @param {string} game */
export function parLine(game) {
  const line = h("p", { class: "quiet small centred", "data-key": game });
  server.ask("par", { game }).then(
    ({ par, moves }) =>
      par &&
      line.append(
        t("You made {moves, plural, one {# move} other {# moves}}. The shortest win found has {par}.", { moves, par }),
      ),
    () => line.remove(),
  );
  return line;
}
