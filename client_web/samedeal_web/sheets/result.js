// After a game: how it went, how that compares, and what to do next.

import { server } from "../connection.js";
import { button, fill, h, icon } from "../lib/dom.js";
import { clock, count, exactClock, fullOutcome, OFF_BOARD, ordinal, outcome, playLink } from "../lib/format.js";
import { closeSheets, sheet } from "../lib/notices.js";
import { publicLink, share } from "../lib/share.js";
import { go } from "../navigation.js";
import { verdict } from "../screens/duel.js";
import { stat, titleOf } from "../screens/felt.js";
import { listRow } from "../screens/page.js";

/**
 * @import { Game, Leaderboard } from "../protocol"
 */

/** @param {Leaderboard} board */
export function standing({ me, total, off_board }) {
  if (off_board) return h("p", "note", OFF_BOARD[off_board]);
  if (!me) return null;
  const percent = Math.ceil((100 * me.rank) / total);
  const detail = me.rank === 1 ? "nobody has done better" : percent < 100 && `top ${percent}%`;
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

/** Says how far and how fast, and nothing about the cards. @param {Game} game @param {Leaderboard | null} board */
function chatLine(game, board) {
  const result = game.result ?? game;
  const filled = Math.floor((result.home / 52) * 8);
  const rank = board?.me ? ` · ${ordinal(board.me.rank)} of ${board.total}` : "";
  const deal = game.seed && playLink(game.rules, { seed: game.seed });
  const link = deal || (game.challenge ? `/daily/${game.challenge}` : `/game/${game.game}`);
  const heading = `samedeal · ${titleOf(game)}${game.ranked ? ` · ${game.date}` : ""}`;
  return `${heading}\n${"🟩".repeat(filled)}${"⬜".repeat(8 - filled)} ${outcome(result)}${rank}\n${publicLink(link)}`;
}

/** @param {Game} game */
export async function resultSheet(game) {
  const result = game.result ?? game;
  const [duels, comparison] = [h("ul", { class: "list", hidden: true }), h("div", "stack")];
  /** @type {Leaderboard | null} */
  let board = null;
  const time = game.ranked ? exactClock(result.elapsed_ms) : clock(game.elapsed_ms);
  /** @type {Record<string, string>} */
  const alike = game.difficulty ? { difficulty: String(game.difficulty) } : game.winnable ? { winnable: "true" } : {};
  const next = game.ranked
    ? button("Leaderboard", `/board/${game.challenge}/${game.date}`, { icon: "trophy" })
    : button("New deal", playLink(game.rules, alike), { kind: "primary", icon: "plus" });
  closeSheets();
  sheet(
    game.status === "won" ? "You won!" : `${count(result.home, "card")} home`,
    h(
      "dl",
      "stats summary",
      stat("Time", time),
      stat("Moves", game.moves),
      game.score != null && stat("Score", game.score),
    ),
    duels,
    game.ranked && comparison,
    game.status === "lost" &&
      !game.archived &&
      button("Could I have won?", () => go(`/game/${game.game}?review`, { replace: true }), {
        kind: "gold",
        icon: "bulb",
      }),
    h(
      "div",
      "row",
      button("Share", () => share(chatLine(game, board)), { kind: game.ranked ? "primary" : "", icon: "share" }),
      next,
    ),
    !game.archived &&
      h(
        "div",
        "row tight",
        button("Retry", playLink(game.rules, { again: game.game }), { icon: "again" }),
        button("Replay", () => go(`/game/${game.game}?replay`, { replace: true }), { icon: "play" }),
        button("Challenge", `/ghost/${game.game}`, { icon: "ghost" }),
      ),
  );
  if ((game.ghost || game.ranked) && !game.archived) showDuels(game, duels);
  if (!game.ranked || !game.challenge) return;
  board = await server.ask("leaderboard", { challenge: game.challenge, date: game.date, limit: 1 });
  fill(comparison, standing(board), histogram(board));
}

/** @param {Game} game @param {HTMLElement} list */
async function showDuels(game, list) {
  const { ghosts } = await server.ask("ghosts", { game: game.game });
  const rows = ghosts
    .filter((ghost) => ghost.role === "duel")
    .map((ghost) =>
      listRow(
        `/ghost/${ghost.game}`,
        icon("ghost"),
        h("span", {}, verdict(game.result ?? game, ghost)),
        `The ghost: ${fullOutcome(ghost.result)}`,
      ),
    );
  fill(list, rows);
  list.hidden = rows.length === 0;
}
