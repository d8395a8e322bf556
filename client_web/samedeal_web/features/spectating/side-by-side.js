// Two ended games on one deal, shown at the same moment of one clock.

import { closedTable } from "../../table/frame.js";
import { Table } from "../../table/table.js";
import { fill, h, meter, name } from "../../ui/dom.js";
import { counted, outcome } from "../../ui/format.js";
import { loadFrames } from "./replay.js";

/**
 * @import { Frame, Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Frame | undefined} one @param {Frame | undefined} other */
const isSameTable = (one, other) => Boolean(one?.piles) && JSON.stringify(one?.piles) === JSON.stringify(other?.piles);

/** @param {Scope} scope @param {string} id */
async function load(scope, id) {
  const game = /** @type {Game} */ (await scope.ask("watch", { game: id }));
  scope.ask("unwatch", { game: id });
  return { game, frames: await loadFrames(scope, id) };
}

/** @param {Scope} scope @param {{game: Game, frames: Frame[]}} played */
function side(scope, { game, frames }) {
  const table = game.piles && new Table(scope, game);
  const [caption, viewport] = [h("figcaption"), h("div", "watched", table?.element)];
  /** @type {Frame | undefined} */
  let shown;

  /** @param {number} ms */
  function show(ms) {
    const frame = frames.filter((one) => one.at_ms <= ms).at(-1) ?? frames[0];
    if (frame === shown) return;
    shown = frame;
    if (table) table.show({ ...frame, status: "playing", legal: [] });
    else fill(viewport, closedTable(game, frame));
    const state = frame === frames.at(-1) ? outcome(game.result ?? game) : counted.moves(frame.moves);
    fill(caption, h("strong", {}, name(game.name ?? "")), h("span", {}, state), meter(frame.progress));
  }

  return { show, element: h("figure", {}, caption, viewport) };
}

/** @param {Scope} scope @param {string[]} ids */
export async function sideBySide(scope, ids) {
  const [one, other] = await Promise.all(ids.map((id) => load(scope, id)));
  const parted = one.frames.findIndex((frame, index) => !isSameTable(frame, other.frames[index]));
  const lastShared = Math.max(0, (parted < 0 ? one.frames.length : parted) - 1);
  const areSeedsAlike = !one.game.seed || !other.game.seed || one.game.seed === other.game.seed;
  const sides = [one, other].map((played) => side(scope, played));
  return {
    game: one.game,
    element: h("div", "two-tables", sides[0].element, sides[1].element),
    isOneDeal: areSeedsAlike && (parted !== 0 || !one.game.piles || !other.game.piles),
    /** Null while the cards are secret. */
    sharedMoves: parted === 0 ? null : one.frames[lastShared].moves,
    partedMs: Math.min(one.frames[lastShared].at_ms, other.frames[lastShared].at_ms),
    lengthMs: Math.max(...[one, other].map(({ frames }) => frames[frames.length - 1].at_ms)),
    /** @param {number} ms */
    show(ms) {
      for (const each of sides) each.show(ms);
    },
  };
}
