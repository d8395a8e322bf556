import { h, icon } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, count, DIFFICULTIES, ordinal, outcome } from "../../ui/format.js";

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
      : `${count(game.home, "card")} home so far`;
  const standing = off_board
    ? off_board === "too_fast"
      ? "Held for the operator to look at"
      : "Not on the board"
    : rank
      ? `${ordinal(rank)} of ${total.toLocaleString("en")}`
      : total
        ? count(total, "player")
        : "Leaderboard";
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
      h("span", `button ${game?.result ? "" : "gold"}`, { new: "Play", playing: "Go on" }[String(state)] ?? "Result"),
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
