import { h, icon } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, counted, DIFFICULTIES, outcome, placeAmong } from "../../ui/format.js";
import { t } from "../../ui/language.js";

/**
 * @import { Today } from "../../protocol"
 */

/** @param {Today} today */
export function dailyCard({ challenge, game, rank, off_board, total, difficulty }) {
  const { game: title, variant } = CHALLENGES[challenge];
  const state = !game ? "new" : game.status;
  const text = !game
    ? [variant, difficulty && DIFFICULTIES[difficulty - 1]].filter(Boolean).join(" · ")
    : game.result
      ? outcome(game.result)
      : t("{count} of 52 cards so far", { count: game.home });
  const standing = off_board
    ? off_board === "too_fast" || off_board === "copied"
      ? t("Held for the operator to look at")
      : t("Not on the board")
    : rank
      ? placeAmong(rank, total)
      : total
        ? counted.players(total)
        : t("Leaderboard");
  return h(
    "li",
    `daily ${state}`,
    h(
      "a",
      { class: "daily-main", href: `/daily/${challenge}` },
      fan(CHALLENGES[challenge].cards),
      h(
        "span",
        "daily-text",
        h("strong", {}, game ? CHALLENGES[challenge].title : title),
        h("span", {}, state === "won" && icon("check"), text),
      ),
      h(
        "span",
        `button ${game?.result ? "" : "gold"}`,
        { new: t("Play"), playing: t("Go on") }[String(state)] ?? t("Result"),
      ),
    ),
    h(
      "a",
      { class: "daily-board", href: `/board/${challenge}` },
      icon("trophy"),
      standing,
      h("span", "unseen", `: ${CHALLENGES[challenge].title}`),
      icon("next"),
    ),
  );
}
