// Quick match on the home screen.

import { button, h } from "../../ui/dom.js";
import { CHALLENGE_NAMES, CHALLENGES, rating } from "../../ui/format.js";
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
        class: "button primary two-lines",
        href: `/match/${key}`,
        "aria-label": `Quick match: ${CHALLENGES[key].short}`,
      },
      CHALLENGES[key].short,
      key in ratings && h("small", {}, rating(ratings[key], provisional.includes(key))),
    ),
  );
  return panel(
    "Quick match",
    h("p", "quiet", "A rated race against whoever is near your level, or else a bot or a ghost."),
    h("div", "challenge-buttons", choices),
    h(
      "div",
      "row",
      button("Ladder", `/ladder/${CHALLENGE_NAMES[0]}`, { icon: "trophy" }),
      button("The week", `/week/${CHALLENGE_NAMES[0]}`, { icon: "clock" }),
    ),
  );
}
