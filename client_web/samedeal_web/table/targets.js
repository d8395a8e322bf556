// From a point on the table to the card or pile that was meant.

import { overlap } from "./geometry.js";

/**
 * @import { Layout } from "../games/description.js"
 * @import { Box, Geometry, Point } from "./geometry.js"
 * @import { Grip, Piles } from "./moves.js"
 */

/** A pile with some room around it; a column reaches to the foot of the table. @param {Geometry} geometry @param {string} name */
function zone(geometry, name, margin = 0) {
  const { x, y, width, height } = geometry.piles[name];
  return {
    x: x - margin,
    y: y - margin,
    width: width + 2 * margin,
    height: name[0] === "t" ? geometry.floor - y + margin : height + 2 * margin,
  };
}

/** @param {Geometry} geometry @param {Piles} piles @param {Point} point @returns {Grip | null} */
export function gripAt(geometry, piles, point) {
  const finger = { ...point, width: 1, height: 1 };
  // Of places that overlap, the last one that has a card lies on top.
  const places = Object.keys(piles).filter((name) => name[0] === "p" && piles[name].length);
  const names = [...places.reverse(), ...Object.keys(piles).filter((name) => name[0] !== "p")];
  const within = (/** @type {number} */ margin) => names.find((name) => overlap(zone(geometry, name, margin), finger));
  const pile = within(0) ?? within(geometry.width / 5);
  if (!pile) return null;
  const top = piles[pile].length - 1;
  if (pile[0] !== "t" || top < 0) return { pile, index: top, card: piles[pile][top] };
  const index = Math.max(
    0,
    geometry.piles[pile].cards.findLastIndex((card) => card.y <= point.y),
  );
  return { pile, index, card: piles[pile][index] };
}

/** @param {Geometry} geometry @param {string} pile @param {Point} point */
export const isBelow = (geometry, pile, point) =>
  point.y > geometry.piles[pile].y + geometry.piles[pile].height + geometry.width / 3;

/**
 * The pile that a dropped card was meant for. Touching an allowed pile is enough, and so is any foundation
 * when one foundation is allowed, or any cell. Otherwise it is the pile that the card covers most, if there is one.
 * @param {Geometry} geometry @param {Box} card @param {string} source @param {string[]} allowed
 */
export function dropTarget(geometry, card, source, allowed) {
  const cover = (/** @type {string} */ name) => overlap(zone(geometry, name), card);
  const touched = Object.keys(geometry.piles)
    .filter(cover)
    .sort((one, other) => cover(other) - cover(one));
  if (touched[0] === source)
    return cover(source) < 0.6 * card.width * card.height ? touched.find((name) => allowed.includes(name)) : undefined;
  const alike = allowed.filter((name) => name[0] === touched[0]?.[0]);
  const anyWillDo = alike[0]?.[0] === "c" || (alike[0]?.[0] === "f" && alike.length === 1);
  return (
    touched.find((name) => allowed.includes(name)) ??
    (anyWillDo ? alike[0] : touched[0]) ??
    allowed.find((name) => overlap(zone(geometry, name, geometry.width / 2), card))
  );
}

/**
 * The pile that a card was dropped on, if that is so plain that the list of legal moves would not change it.
 * @param {Geometry} geometry @param {Layout} layout @param {Piles} piles @param {Grip} grip @param {Box} card
 */
export function plainTarget(geometry, layout, piles, grip, card) {
  const isMostlyOn = (/** @type {string} */ name) =>
    overlap(zone(geometry, name), card) > 0.6 * card.width * card.height;
  const target = Object.keys(piles).find((name) => name !== grip.pile && isMostlyOn(name)) ?? "";
  const mark = layout.marks?.[Number(target[1]) - 1];
  const isPlain = { t: true, c: piles[target]?.length === 0, f: !mark || mark === grip.card?.[1] }[target[0]];
  return isPlain ? target : undefined;
}
