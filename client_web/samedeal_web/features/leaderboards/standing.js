// Where my result stands among everyone's.

import { h } from "../../ui/dom.js";
import { OFF_BOARD, ordinal } from "../../ui/format.js";

/**
 * @import { Leaderboard } from "../../protocol"
 */

/** @param {Leaderboard} board */
export function standing({ me, total, off_board }) {
  if (off_board) return h("p", "note", OFF_BOARD[off_board]);
  if (!me) return null;
  const percent = Math.ceil((100 * me.rank) / total);
  const praise = me.rank === 1 ? "nobody has done better" : percent < 100 && `top ${percent}%`;
  const detail = me.elapsed_ms > 0 ? praise : "you brought no card home";
  return h(
    "p",
    "standing",
    h("strong", {}, `${ordinal(me.rank)} of ${total.toLocaleString("en")}`),
    detail && ` · ${detail}`,
  );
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
        h("span", {}, bar.won ? `Won, ${bar.label}` : bar.label),
        h("span", { class: "bar-length", "--share": bar.count / (most || 1) }),
        h("span", {}, bar.count.toLocaleString("en"), bar.mine && h("span", "you", "you")),
      ),
    );
  return h(
    "ol",
    { class: "histogram", "aria-label": "Everyone’s results: wins by time, then the rest by cards home" },
    bars,
  );
}
