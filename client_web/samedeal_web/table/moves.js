// The notation of moves. Which moves are allowed is the server's business alone.

import { FACE_DOWN } from "../ui/faces.js";

/**
 * @typedef {Record<string, string[]>} Piles
 * @typedef {{pile: string, index: number, card?: string}} Grip A card with those on it, or an empty pile.
 */

/** A pair has no direction, so it is read from the pile `from`. @param {string} move @param {string} [from] */
export function parse(move, from) {
  const [source, target, count = 1] = move.split(/[-+x]/);
  const isTurned = move.includes("+") && target === from;
  return { source: isTurned ? target : source, target: isTurned ? source : target, count: Number(count) };
}

/** Whether it is a move, and not an action such as "undo". @param {string} event */
export const isMove = (event) => /[-+]/.test(event);

/** Whether a tap on the stock makes it. @param {string} move */
export const isDraw = (move) => /^(s-[wt]|w-s)/.test(move);

/** @param {Piles} piles @param {Grip} grip @param {string} target */
export function notation(piles, { pile, index }, target) {
  const count = piles[pile].length - index;
  return `${pile}-${target}${count > 1 ? `x${count}` : ""}`;
}

/** The listed moves of a gripped card, best first. @param {string[]} legal @param {Piles} piles @param {Grip} grip */
export function movesOf(legal, piles, grip) {
  return legal.filter((move) => {
    const { source, count } = parse(move, grip.pile);
    return move !== "w-s" && source === grip.pile && count === piles[source].length - grip.index;
  });
}

/** Where a gripped card lies now, if it can still be seen. @param {Piles} piles @param {Grip} grip @returns {Grip | null} */
export function relocate(piles, grip) {
  if (!grip.card || grip.card === FACE_DOWN) {
    const index =
      grip.pile[0] === "t" ? Math.min(grip.index, piles[grip.pile].length - 1) : piles[grip.pile].length - 1;
    return { pile: grip.pile, index, card: piles[grip.pile][index] };
  }
  if (piles[grip.pile][grip.index] === grip.card) return grip;
  // One that has left a place is out of play, and one with a twin in sight could be taken for it.
  const [pile, twin] = Object.keys(piles).flatMap((name) =>
    piles[name].flatMap((card) => (card === grip.card ? name : [])),
  );
  return pile && !twin && grip.pile[0] !== "p"
    ? { pile, index: piles[pile].indexOf(grip.card), card: grip.card }
    : null;
}

/**
 * How a move will look, until the server says what it turned up.
 * @param {Piles} piles Here the stock has the cards that have been seen. @param {string} move @param {number} draw
 * @returns {Piles}
 */
export function preview(piles, move, draw) {
  const { source, target, count } = parse(move);
  const from = piles[source];
  const left = target === "s" ? 0 : Math.max(0, from.length - (source === "s" ? draw : count));
  const taken = source === "s" || target === "s" ? from.slice(left).reverse() : from.slice(left);
  return { ...piles, [source]: from.slice(0, left), [target]: [...piles[target], ...taken] };
}
