// Fits a layout to the room that there is. Long piles tighten first, and then the cards shrink.

import { CARD_HEIGHT } from "../games/description.js";
import { FACE_DOWN } from "../ui/faces.js";

/**
 * @import { Layout, Plan } from "../games/description.js"
 * @import { Piles } from "./moves.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {{width: number, height: number, small: boolean, piles: Record<string, Box & {cards: Point[]}>}} Geometry
 */

const SMALL_BELOW_PX = 84;
const MARGIN = 0.1;
const WASTE_STEP = 0.4;
// From one card to the next, in card widths. The tightest face-up step still shows the whole index.
const DOWN = { tightest: 0.07, loosest: 0.17 };
const UP = { small: { tightest: 0.37, loosest: 0.58 }, large: { tightest: 0.29, loosest: 0.38 } };

/**
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {{width: number, height: number, mirrored: boolean, wasteShown: number}} room
 * @returns {Geometry}
 */
export function arrange(layout, piles, room) {
  const large = fit(layout, piles, room, UP.large);
  const small = large.roomy < SMALL_BELOW_PX;
  const up = small ? UP.small : UP.large;
  const { plan, width } = small ? fit(layout, piles, room, up) : large;
  const height = width * CARD_HEIGHT;
  const margin = width * MARGIN;
  // Spare width goes into the gaps, up to a point.
  const stretch = Math.min(1.22, (room.width - 2 * margin - width) / ((plan.width - 1) * width));
  const left = (room.width - ((plan.width - 1) * stretch + 1) * width) / 2;

  /** @type {Geometry["piles"]} */
  const placed = {};
  for (const [name, spot] of Object.entries(plan.spots)) {
    const fromLeft = left + spot.x * stretch * width;
    const x = Math.round(room.mirrored ? room.width - fromLeft - width : fromLeft);
    const y = Math.round(margin + spot.y * width);
    const cards = piles[name];
    let offsets = cards.map(() => 0);
    if (name[0] === "t") offsets = column(cards, (room.height - y - height - margin) / width, up);
    if (name === "w")
      offsets = cards.map((_, i) => WASTE_STEP * Math.max(0, i - Math.max(0, cards.length - room.wasteShown)));
    const reach = Math.round((offsets.at(-1) ?? 0) * width);
    // A mirrored waste grows away from the stock, with its indices still showing.
    const start = spot.across && room.mirrored ? x - reach : x;
    placed[name] = {
      x: start,
      y,
      width: width + (spot.across ? reach : 0),
      height: height + (spot.across ? 0 : reach),
      cards: offsets
        .map((offset) => Math.round(offset * width))
        .map((far) => (spot.across ? { x: start + far, y } : { x, y: y + far })),
    };
  }
  return { width, height, small, piles: placed };
}

/**
 * The plan with the largest cards. It is chosen without the piles, so that it never changes during a game.
 * @param {Layout} layout @param {Piles} piles @param {{width: number, height: number}} room @param {typeof DOWN} up
 */
function fit(layout, piles, room, up) {
  const widthFor = (/** @type {Plan} */ plan, /** @type {number} */ longest) => {
    const height = Math.max(plan.height, plan.spots.t1.y + longest + CARD_HEIGHT);
    return Math.min(room.width / (plan.width + 2 * MARGIN), room.height / (height + 2 * MARGIN));
  };
  const usual = layout.roomFor * up.tightest;
  const worth = (/** @type {Plan} */ plan) => widthFor(plan, usual) * (plan.favour ?? 1);
  const [plan] = layout.plans(room.width < 600 ? 0.06 : 0.12).sort((one, other) => worth(other) - worth(one));
  const lengths = Object.entries(piles).map(([name, cards]) =>
    name[0] === "t" ? span(cards, DOWN.tightest, up.tightest) : 0,
  );
  return { plan, roomy: widthFor(plan, usual), width: Math.floor(widthFor(plan, Math.max(usual, ...lengths))) };
}

/** @param {string[]} cards @param {number} down @param {number} up */
const span = (cards, down, up) => cards.slice(0, -1).reduce((sum, card) => sum + (card === FACE_DOWN ? down : up), 0);

/** @param {string[]} cards @param {number} room @param {typeof DOWN} up */
function column(cards, room, up) {
  const tightest = span(cards, DOWN.tightest, up.tightest);
  const slack = Math.max(0, Math.min(1, (room - tightest) / (span(cards, DOWN.loosest, up.loosest) - tightest || 1)));
  const [downStep, upStep] = [DOWN, up].map((step) => step.tightest + slack * (step.loosest - step.tightest));
  return cards.map((_, index) => span(cards.slice(0, index + 1), downStep, upStep));
}

/** @param {Box} one @param {Box} other */
export function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, across) * Math.max(0, down);
}
