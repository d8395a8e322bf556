// Today's dailies: the one to play now, and all of them at a glance.

import { h, icon } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, clock, counted, DIFFICULTIES, isWin, outOfGoal, placeAmong } from "../../ui/format.js";
import { t } from "../../ui/language.js";

/** @import { Home, Today } from "../../protocol" */

/** @param {Home} home */
export function featuredCard({ dailies, featured }) {
  const today = dailies.find((daily) => daily.challenge === featured);
  if (!today) return h("p", "all-played", icon("check"), t("You have played all of today’s deals."));
  const { challenge, game, difficulty, total } = today;
  const facts = game
    ? [t("{count} of {goal} cards so far", { count: game.home, goal: game.goal })]
    : [difficulty && DIFFICULTIES[difficulty - 1], total > 0 && counted.players(total)];
  return h(
    "a",
    { class: "daily featured", href: `/daily/${challenge}` },
    fan(CHALLENGES[challenge].cards),
    h(
      "span",
      "daily-text",
      h("span", {}, t("Today’s deal")),
      h("strong", {}, CHALLENGES[challenge].title),
      h("span", {}, facts.filter(Boolean).join(" · ")),
    ),
    h("span", "button gold large", game ? t("Go on") : t("Play")),
  );
}

/** @param {Today} today */
function stateOf({ game, difficulty }) {
  if (!game) return [difficulty ? DIFFICULTIES[difficulty - 1] : t("Not played")];
  if (!game.result) return [t("Go on")];
  if (!isWin(game.result)) return [outOfGoal(game.result)];
  return [icon("check"), h("span", "unseen", t("Won"), " "), clock(game.result.elapsed_ms)];
}

/** @param {Today} today */
function standingOf({ off_board, rank, total }) {
  if (off_board === "too_fast" || off_board === "copied") return t("Held for the operator to look at");
  return off_board ? t("Not on the board") : rank && placeAmong(rank, total);
}

/** @param {Home} home @param {string | null} [leftOut] */
export const todayAtAGlance = ({ dailies }, leftOut) =>
  h(
    "ul",
    { class: "dailies", "aria-label": t("Today’s deals") },
    dailies
      .filter((today) => today.challenge !== leftOut)
      .map((today) =>
        h(
          "li",
          {},
          h(
            "a",
            { class: `daily ${today.game?.status ?? "new"}`, href: `/daily/${today.challenge}` },
            h("strong", {}, CHALLENGES[today.challenge].short),
            h("span", {}, stateOf(today)),
            standingOf(today) && h("small", {}, standingOf(today)),
          ),
        ),
      ),
  );
