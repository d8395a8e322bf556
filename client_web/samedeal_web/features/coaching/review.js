// Above a replay: whether the game could have been won, where that was lost, and the way that wins.

import { moveInWords } from "../../table/words.js";
import { button, fill, h } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";

/**
 * @import { Frame, Game, Review } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { Table } from "../../table/table.js"
 */

/** The table must be showing the position that the review is about. @param {Review} review @param {Table} table */
function verdict({ winnable, lost_at, lost_by, certain, blind_agrees, blind_move }, table) {
  const words = (/** @type {string} */ move) => moveInWords(table.piles, move, table.layout.columnWord);
  if (winnable === null) return ["Too close to call.", "The solver found no win, and could not rule one out."];
  if (!winnable) return ["Not your fault.", "Nobody could have won this deal, even knowing every card."];
  if (!lost_at || !lost_by) return ["It was still there.", "The game could be won from where you stopped."];
  const lead = `Move ${lost_at} ${certain ? "lost it" : "probably lost it"}: ${words(lost_by)}.`;
  if (blind_agrees) return [lead, "Bad luck: our best player, without peeking, would have done the same."];
  return [lead, blind_move ? `Without peeking, our best player chooses: ${words(blind_move)}.` : ""];
}

/** @param {Scope} scope @param {Game} game @param {Table} table @param {(seq: number, line?: Frame[]) => void} branch */
export function reviewStrip(scope, game, table, branch) {
  const text = h("p", { role: "status" }, "Working out where it went…");
  const choices = h("div", "row");

  /** @param {Review} review */
  function show(review) {
    branch(review.seq);
    const [lead, detail] = verdict(review, table);
    const isSecret = review.winnable && review.frames.length === 0 && game.status === "lost";
    fill(text, h("strong", {}, lead), detail, isSecret && " The winning line shows when the daily closes.");
    const playOn = playLink(game.rules, { again: game.game, moves: String(review.moves) });
    fill(
      choices,
      review.lost_at !== null && button("My move", () => branch(review.seq), { kind: "small" }),
      review.frames.length > 0 && button("Winning line", () => branch(review.seq, review.frames), { kind: "small" }),
      Boolean(review.winnable) &&
        game.status === "lost" &&
        button("Play on from here", playOn, { kind: "small primary" }),
    );
  }

  scope.ask("review", { game: game.game }).then(show, (refusal) => fill(text, refusal.message));
  return h("div", "coach review", text, choices);
}
