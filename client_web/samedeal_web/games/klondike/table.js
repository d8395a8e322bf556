// Where Klondike's piles lie.

import { CARD_HEIGHT, spotsFor } from "../description.js";

/** @type {import("../description.js").Layout} */
export const LAYOUT = {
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
        ...spotsFor("f", 4, (i) => ({ x: (3 + i) * step, y: 0 })),
        ...spotsFor("t", 7, (i) => ({ x: i * step, y: below })),
      },
    };
    const sideways = {
      width: 10 * step - gap + 0.5,
      height: below + CARD_HEIGHT + 0.8,
      spots: {
        s: { x: 0, y: 0 },
        w: { x: 0, y: below },
        ...spotsFor("t", 7, (i) => ({ x: (1 + i) * step + 0.25, y: 0 })),
        ...spotsFor("f", 4, (i) => ({ x: (8 + (i % 2)) * step + 0.5, y: i < 2 ? 0 : CARD_HEIGHT + gap })),
      },
    };
    const forThumb = {
      ...classic,
      spots: {
        ...classic.spots,
        s: { x: 0, y: 0, atFoot: true },
        w: { x: step + 0.1, y: 0, across: true, atFoot: true },
      },
    };
    return [classic, sideways, forThumb];
  },
};
