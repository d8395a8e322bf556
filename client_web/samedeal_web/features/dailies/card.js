// Today's dailies: the one to play now, and the others at a glance.

import { h, icon } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, clock, counted, difficultyName, goodPlace, isWin, outOfGoal } from "../../ui/format.js";
import { t } from "../../ui/language.js";

/** @import { Home, Today } from "../../protocol" */

/** Until the day has a win, the way back into a loss comes before another deal. @param {Home} home */
export function dailyToFeature({ dailies, featured }) {
  const next = dailies.find((daily) => daily.challenge === featured);
  const hasWon = dailies.some(({ game, came_back }) => came_back || game?.status === "won");
  return (!hasWon && !next?.game && dailies.find(({ game }) => game?.status === "lost")) || next;
}

/** @param {Today | undefined} today */
export function featuredCard(today) {
  if (!today) return h("p", "all-played", icon("check"), t("You have played all of today’s deals."));
  const { challenge, game, difficulty, total } = today;
  const facts = game
    ? [t("{count} of {goal} cards so far", { count: game.home, goal: game.goal })]
    : [difficulty && difficultyName(difficulty), total > 0 && counted.players(total)];
  const isLost = game?.status === "lost";
  return h(
    "a",
    { class: "daily featured", href: isLost ? `/game/${game.game}?back` : `/daily/${challenge}` },
    fan(CHALLENGES[challenge].cards),
    h(
      "span",
      "daily-text",
      h("span", {}, t("Today’s deal")),
      h("strong", {}, CHALLENGES[challenge].title),
      h("span", {}, facts.filter(Boolean).join(" · ")),
    ),
    h("span", "button gold large", isLost ? t("Go back and play on") : game ? t("Go on") : t("Play")),
  );
}

/** @param {Today} today */
function stateOf({ game, difficulty, came_back }) {
  if (!game) return [difficulty ? difficultyName(difficulty) : t("Not played")];
  if (!game.result) return [t("Go on")];
  if (isWin(game.result)) return [icon("check"), h("span", "unseen", t("Won"), " "), clock(game.result.elapsed_ms)];
  return came_back ? [icon("check"), t("Won on a retry")] : [`${outOfGoal(game.result)} · ${t("Play on")}`];
}

/** @param {Today} today */
function standingOf({ off_board, rank, total }) {
  if (off_board === "too_fast" || off_board === "copied") return t("Held for the operator to look at");
  return off_board ? t("Not on the board") : goodPlace(rank, total);
}

/** @param {Today} today */
export const dailyTile = (today) =>
  h(
    "li",
    {},
    h(
      "a",
      { class: `daily ${today.came_back ? "won" : (today.game?.status ?? "new")}`, href: `/daily/${today.challenge}` },
      h("strong", {}, CHALLENGES[today.challenge].title),
      h("span", {}, stateOf(today)),
      standingOf(today) && h("small", {}, standingOf(today)),
    ),
  );
