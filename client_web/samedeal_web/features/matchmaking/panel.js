// The way into a rated game.

import { h } from "../../ui/dom.js";
import { CHALLENGE_NAMES, CHALLENGES, rating } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { panel } from "../../ui/page.js";

/**
 * @import { Home } from "../../protocol"
 */

/** @param {Home} home */
export function matchPanel({ ratings, provisional }) {
  const choices = CHALLENGE_NAMES.map((key) =>
    h(
      "a",
      {
        class: "button two-lines",
        href: `/match/${key}`,
        "aria-label": t("Quick match: {game}", { game: CHALLENGES[key].short }),
      },
      CHALLENGES[key].short,
      key in ratings && h("small", {}, rating(ratings[key], provisional.includes(key))),
    ),
  );
  return panel(
    t("Quick match"),
    h("p", "quiet", t("A rated game against someone near your level, who plays with you now or later.")),
    h("div", "challenge-buttons", choices),
  );
}
