// Where each game's piles lie. Lengths are in card widths; a card is 1.4 high.

/**
 * @typedef {{x: number, y: number, across?: boolean}} Spot `across` fans a waste sideways, not down.
 * @typedef {{width: number, height: number, spots: Record<string, Spot>, favour?: number}} Plan
 *   `height` is what the piles that never grow need. `favour` counts in the plan's cards as that much larger.
 * @typedef {{plans: (gap: number) => Plan[], columnWord: string, asksWhere: boolean, roomFor: number, marks: string[]}} Layout
 *   `asksWhere`: a card with several moves waits for a second tap.
 *   `roomFor`: the cards shrink only when a column has more steps than this.
 */

export const CARD_HEIGHT = 1.4;
const SEQUENCE_HEIGHT = 0.8;

/** @param {string} letter @param {number} count @param {(index: number) => Spot} spot */
const row = (letter, count, spot) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [letter + (i + 1), spot(i)]));

/** @type {Record<string, Layout>} */
export const LAYOUTS = {
  klondike: {
    columnWord: "column",
    asksWhere: false,
    roomFor: 9,
    marks: ["C", "D", "H", "S"],
    plans(gap) {
      const step = 1 + gap;
      const below = CARD_HEIGHT + Math.max(gap, 0.25);
      const classic = {
        width: 7 * step - gap,
        height: CARD_HEIGHT,
        favour: 1.25,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: step, y: 0, across: true },
          ...row("f", 4, (i) => ({ x: (3 + i) * step, y: 0 })),
          ...row("t", 7, (i) => ({ x: i * step, y: below })),
        },
      };
      const sideways = {
        width: 10 * step - gap + 0.5,
        height: below + CARD_HEIGHT + 0.8,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: 0, y: below },
          ...row("t", 7, (i) => ({ x: (1 + i) * step + 0.25, y: 0 })),
          ...row("f", 4, (i) => ({ x: (8 + (i % 2)) * step + 0.5, y: i < 2 ? 0 : CARD_HEIGHT + gap })),
        },
      };
      return [classic, sideways];
    },
  },
  calculation: {
    columnWord: "pile",
    asksWhere: true,
    roomFor: 7,
    marks: [],
    plans(gap) {
      const step = 1.14 + gap;
      const below = CARD_HEIGHT + SEQUENCE_HEIGHT + 0.16;
      const upright = {
        width: 5 * step - gap + 0.1,
        height: below + CARD_HEIGHT,
        favour: 1.2,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: 0, y: CARD_HEIGHT + 0.14 },
          ...row("f", 4, (i) => ({ x: (1 + i) * step + 0.12, y: 0 })),
          ...row("t", 4, (i) => ({ x: (1 + i) * step + 0.12, y: below })),
        },
      };
      const sideways = {
        width: 9 * step - gap + 0.4,
        height: 2 * CARD_HEIGHT + 0.5,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: 0, y: CARD_HEIGHT + 0.14 },
          ...row("t", 4, (i) => ({ x: (1 + i) * step + 0.2, y: 0 })),
          ...row("f", 4, (i) => ({ x: (5 + i) * step + 0.45, y: 0 })),
        },
      };
      return [upright, sideways];
    },
  },
};
