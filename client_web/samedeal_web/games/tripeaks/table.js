// TriPeaks on the table: its rules in words, and where its piles lie.

import { t } from "../../ui/language.js";
import { CARD_HEIGHT, spotsFor } from "../description.js";
import { showStreaks } from "./streak.js";

/** Each place's row, and how many half steps it is from the left. */
const PLACES = [
  [3, 9, 15],
  [2, 4, 8, 10, 14, 16],
  [1, 3, 5, 7, 9, 11, 13, 15, 17],
  [0, 2, 4, 6, 8, 10, 12, 14, 16, 18],
].flatMap((halves, row) => halves.map((half) => ({ half, row })));

/** The peaks, with the stock and the waste under them. @param {number} across @param {number} down @param {number} size */
function plan(across, down, size) {
  const [width, y] = [9 * across + 1, 3 * down + CARD_HEIGHT + 0.25 * size ** 2];
  return {
    width,
    height: y + size * CARD_HEIGHT,
    spots: {
      s: { x: width / 2 - 1.12 * size, y, size },
      w: { x: width / 2 + 0.12 * size, y, size },
      ...spotsFor("p", PLACES.length, (i) => ({ x: (PLACES[i].half * across) / 2, y: PLACES[i].row * down })),
    },
  };
}

/** @type {import("../description.js").Layout} */
export const LAYOUT = {
  rules: [
    t("Clear the three peaks. Tap a card that is one rank higher or lower than the one on the waste."),
    t("Suits don’t matter, and king and ace are neighbours."),
    t("A card turns up once both that cover it have gone."),
    t("When nothing fits, tap the stock. There is one pass."),
  ],
  won: t("All three peaks are clear."),
  whyNot: () => t("The waste takes a card that is one rank higher or lower."),
  roomFor: 0,
  hasLargeIndex: true,
  plans: (gap) => [plan(1 + gap, 0.55, 1), { ...plan(1 + gap / 2, 1.1, 2.3), favour: 0.99 }],
  onPlay: showStreaks,
};
