// Today's dailies: the one to play now, and the others at a glance.

import { h, icon } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, clock, counted, difficultyName, goodPlace, isWin, outOfGoal } from "../../ui/format.js";
import { t } from "../../ui/language.js";

/** @import { Today } from "../../protocol" */

/** @param {Today | undefined} today */
export function featuredCard(today) {
  if (!today) return h("p", "all-played", icon("check"), t("You have played all of today’s deals."));
  const { challenge, game, difficulty, total } = today;
  const facts = game
    ? [t("{count} of {goal} cards so far", { count: game.home, goal: game.goal })]
    : [difficulty && difficultyName(difficulty), total > 0 && counted.players(total)];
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
function stateOf({ game, difficulty, won_on_retry }) {
  if (!game) return [difficulty ? difficultyName(difficulty) : t("Not played")];
  if (!game.result) return [t("Go on")];
  if (isWin(game.result)) return [icon("check"), h("span", "unseen", t("Won"), " "), clock(game.result.elapsed_ms)];
  return won_on_retry ? [icon("check"), t("Won on a retry")] : [`${outOfGoal(game.result)} · ${t("Play on")}`];
}

/** @param {Today} today */
function standingOf({ off_board, rank, total }) {
  if (off_board === "too_fast" || off_board === "copied") return t("Held for the operator to look at");
  return off_board ? t("Not on the board") : goodPlace(rank, total);
}

/** @param {Today[]} dailies */
export function dailyTiles(dailies) {
  const tiles = dailies.map((today) =>
    h(
      "a",
      {
        class: `daily ${today.won_on_retry ? "won" : (today.game?.status ?? "new")}`,
        href: `/daily/${today.challenge}`,
      },
      h("strong", {}, CHALLENGES[today.challenge].title),
      h("span", {}, stateOf(today)),
      standingOf(today) && h("small", {}, standingOf(today)),
    ),
  );
  const items = tiles.map((tile) => h("li", {}, tile));
  return items.length > 0 && h("ul", { class: "dailies", "aria-label": t("Today’s deals") }, items);
}
