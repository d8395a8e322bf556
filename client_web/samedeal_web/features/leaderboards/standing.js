// Where my result stands among everyone's.

import { h } from "../../ui/dom.js";
import { OFF_BOARD, placeAmong } from "../../ui/format.js";
import { numeral, t } from "../../ui/language.js";

/**
 * @import { Bar, Leaderboard } from "../../protocol"
 */

/** @param {Leaderboard} board */
export function standing({ me, total, off_board }) {
  if (off_board) return h("p", "note", OFF_BOARD[off_board]);
  if (!me) return null;
  const percent = Math.ceil((100 * me.rank) / total);
  const praise = me.rank === 1 ? t("nobody has done better") : percent < 100 && t("top {percent}%", { percent });
  const detail = me.elapsed_ms > 0 ? praise : t("no card cleared");
  const place = h("strong", {}, placeAmong(me.rank, total));
  return h("p", "standing", place, detail && ` · ${detail}`);
}

/** @param {Bar} bar */
function bandName({ won, low, high }) {
  if (high === null) return t("Won, {low}+ min", { low });
  if (!won) return t("{low}–{high} cards", { low, high });
  return low ? t("Won, {low}–{high} min", { low, high }) : t("Won, < {high} min", { high });
}

/** @param {Leaderboard} board */
export function histogram(board) {
  const most = Math.max(...board.histogram.map((bar) => bar.count));
  const bars = board.histogram
    .filter((bar) => bar.count > 0 || board.total >= board.histogram.length)
    .map((bar) =>
      h(
        "li",
        `${bar.won ? "won" : ""} ${bar.mine ? "mine" : ""}`,
        h("span", {}, bandName(bar)),
        h("span", { class: "bar-length", "--share": bar.count / (most || 1) }),
        h("span", {}, numeral(bar.count), bar.mine && h("span", "you", t("you"))),
      ),
    );
  return h(
    "ol",
    {
      class: "histogram",
      "aria-label": t("Everyone’s results: wins by time, then the rest by cards cleared"),
    },
    bars,
  );
}
