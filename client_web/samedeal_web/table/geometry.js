// Fits a layout to the room that there is. Long piles tighten first, and then the cards shrink.

import { CARD_HEIGHT } from "../games/description.js";
import { FACE_DOWN, INDEX } from "../ui/faces.js";

/**
 * @import { Layout, Plan } from "../games/description.js"
 * @import { Piles } from "./moves.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {{width: number, height: number, index: number, floor: number, piles: Record<string, Box & {size: number, cards: Point[]}>}} Geometry
 *   `index` is the size of rank and suit. `floor` is as far down as columns go.
 * @typedef {{width: number, height: number, usualHeight: number, mirrored: boolean, wasteShown: number, stock: string, largeFaces: boolean, textScale: number}} Room
 *   `usualHeight` leaves out whatever comes and goes beside a table, so that the stock stays put.
 * @typedef {{tightest: number, loosest: number}} Step From one card to the next, in card widths.
 */

const SMALL_BELOW_PX = 84;
const MARGIN = 0.1;
const TALL_FROM = 1.15; // height to width
const STOCK_AT_FOOT_FROM = 1.7;
const FOOT = CARD_HEIGHT + 0.3;
const TIGHTEST_FACE_DOWN = 0.07;
const LOOSEST = 1;
const PACKET_STEP = 0.2;

/** @param {Plan} plan */
const hasFoot = (plan) => Object.values(plan.spots).some((spot) => spot.atFoot);

/** The tightest face-up step still shows the whole index. @param {number} index @param {Room} room */
function stepsFor(index, room) {
  const isTall = room.height > TALL_FROM * room.width;
  const loosest = index > INDEX.usual ? 0.58 : 0.38;
  // The taller the room, the further a column spreads, until its cards barely overlap.
  const spread = Math.min(LOOSEST, 0.55 * (room.height / room.width));
  return {
    down: { tightest: TIGHTEST_FACE_DOWN, loosest: isTall ? spread : 0.17 },
    up: {
      tightest: (index + (index > INDEX.usual ? 4 : 5)) / 100,
      loosest: isTall ? Math.max(spread, loosest * 1.4) : loosest,
    },
  };
}

/** @param {Layout} layout @param {Piles} piles @param {Room} room */
function indexSize(layout, piles, room) {
  const isSmall = fit(layout, piles, room, stepsFor(INDEX.usual, room).up).roomy < SMALL_BELOW_PX;
  const chosen =
    room.largeFaces || (isSmall && layout.hasLargeIndex) ? INDEX.large : isSmall ? INDEX.onSmallCards : INDEX.usual;
  return Math.min(INDEX.largest, Math.round(chosen * room.textScale));
}

/** Numbered piles change sides as a block, so that column 1 stays the leftmost. @param {Plan} plan @param {string} name */
function reversedInBlock(plan, name) {
  const block = Object.entries(plan.spots).flatMap(([other, { x }]) => (other[0] === name[0] ? [x] : []));
  return Math.min(...block) + Math.max(...block) - plan.spots[name].x;
}

/** @param {Layout} layout @param {Piles} piles @param {Room} room @returns {Geometry} */
export function arrange(layout, piles, room) {
  const index = indexSize(layout, piles, room);
  const steps = stepsFor(index, room);
  const { plan, width } = fit(layout, piles, room, steps.up);
  const wasteStep = Math.max(0.4, steps.up.tightest + 0.03);
  const floor = room.height - (hasFoot(plan) ? FOOT * width : 0);
  const height = width * CARD_HEIGHT;
  const margin = width * MARGIN;
  // Without columns nothing grows, so the cards lie in the middle.
  const top = plan.spots.t1 ? margin : (room.height - plan.height * width) / 2;
  // Spare width goes into the gaps, up to a point.
  const stretch = Math.min(1.22, (room.width - 2 * margin - width) / ((plan.width - 1) * width));
  const left = (room.width - ((plan.width - 1) * stretch + 1) * width) / 2;

  /** @type {Geometry["piles"]} */
  const placed = {};
  for (const [name, spot] of Object.entries(plan.spots)) {
    // At the foot, the stock goes to the side of the thumb, which is the far side at the top.
    const mirrored = room.mirrored !== Boolean(spot.atFoot);
    const size = Math.round(width * (spot.size ?? 1));
    const fromLeft = left + (mirrored ? reversedInBlock(plan, name) : spot.x) * stretch * width;
    const x = Math.round(mirrored ? room.width - fromLeft - size : fromLeft);
    const y = Math.round(spot.atFoot ? floor + margin : top + spot.y * width);
    const cards = piles[name];
    let offsets = cards.map(() => 0);
    if (name[0] === "t") offsets = column(cards, (floor - y - height - margin) / width, steps);
    if (name === "w")
      offsets = cards.map((_, i) => wasteStep * Math.max(0, i - Math.max(0, cards.length - room.wasteShown)));
    const packetStep = spot.across && name !== "s" ? wasteStep : PACKET_STEP;
    if (spot.inPackets) offsets = cards.map((_, i) => packetStep * Math.floor(i / Number(spot.inPackets)));
    const reach = Math.round((offsets.at(-1) ?? 0) * width);
    // A mirrored waste grows away from the stock, with its indices still showing.
    const start = spot.across && mirrored ? x - reach : x;
    placed[name] = {
      x: start,
      y,
      size,
      width: size + (spot.across ? reach : 0),
      height: size * CARD_HEIGHT + (spot.across ? 0 : reach),
      cards: offsets
        .map((offset) => Math.round(offset * width))
        .map((far) => (spot.across ? { x: start + far, y } : { x, y: y + far })),
    };
  }
  return { width, height, index, floor, piles: placed };
}

/**
 * The plan with the largest cards. It is chosen without the piles, so that it never changes during a game.
 * @param {Layout} layout @param {Piles} piles @param {Room} room @param {Step} up
 */
function fit(layout, piles, room, up) {
  const widthFor = (/** @type {Plan} */ plan, /** @type {number} */ longest) => {
    const height =
      Math.max(plan.height, plan.spots.t1 ? plan.spots.t1.y + longest + CARD_HEIGHT : 0) + (hasFoot(plan) ? FOOT : 0);
    return Math.min(room.width / (plan.width + 2 * MARGIN), room.height / (height + 2 * MARGIN));
  };
  const usual = layout.roomFor * up.tightest;
  const worth = (/** @type {Plan} */ plan) => widthFor(plan, usual) * (plan.favour ?? 1);
  const isTall = room.usualHeight > (room.stock === "bottom" ? 1 : STOCK_AT_FOOT_FROM) * room.width;
  const plans = layout.plans(room.width < 600 ? 0.06 : 0.12);
  const wantsFoot = isTall && room.stock !== "top" && plans.some(hasFoot);
  const [plan] = plans.filter((plan) => hasFoot(plan) === wantsFoot).sort((one, other) => worth(other) - worth(one));
  const lengths = Object.entries(piles).map(([name, cards]) =>
    name[0] === "t" ? span(cards, TIGHTEST_FACE_DOWN, up.tightest) : 0,
  );
  return { plan, roomy: widthFor(plan, usual), width: Math.floor(widthFor(plan, Math.max(usual, ...lengths))) };
}

/** @param {string[]} cards @param {number} down @param {number} up */
const span = (cards, down, up) => cards.slice(0, -1).reduce((sum, card) => sum + (card === FACE_DOWN ? down : up), 0);

/** @param {string[]} cards @param {number} room @param {{down: Step, up: Step}} steps */
function column(cards, room, { down, up }) {
  const tightest = span(cards, down.tightest, up.tightest);
  const slack = Math.max(0, Math.min(1, (room - tightest) / (span(cards, down.loosest, up.loosest) - tightest || 1)));
  const [downStep, upStep] = [down, up].map((step) => step.tightest + slack * (step.loosest - step.tightest));
  return cards.map((_, index) => span(cards.slice(0, index + 1), downStep, upStep));
}

/** @param {Box} one @param {Box} other */
export function overlap(one, other) {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, across) * Math.max(0, down);
}
