// Pyramid on the table: its rules in words, and where its piles lie.

import { cardName, rankName } from "../../table/words.js";
import { t } from "../../ui/language.js";
import { CARD_HEIGHT, RANKS, spotsFor } from "../description.js";

const PLACES = [0, 1, 2, 3, 4, 5, 6].flatMap((row) =>
  Array.from({ length: row + 1 }, (_, place) => ({ row, steps: 3 - row / 2 + place })),
);

/** @param {number} left @param {number} across @param {number} down */
const pyramid = (left, across, down) =>
  spotsFor("p", PLACES.length, (i) => ({ x: left + PLACES[i].steps * across, y: PLACES[i].row * down }));

/** @type {import("../description.js").Layout} */
export const LAYOUT = {
  rules: [
    t("Clear the pyramid by taking pairs that add up to 13. An ace is 1, a jack 11 and a queen 12. A king goes alone."),
    t("A card is in play once nothing covers it. So are the top cards of the stock and the waste."),
    t("Tap a card to take it with its partner. If it has several, tap the one that you want."),
    t("The arrow draws the next card. There are three passes through the stock."),
  ],
  won: t("The pyramid is clear."),
  foundationName: t("cleared cards"),
  whyNot: (card) =>
    t("The {card} needs a partner that makes 13: {rank}.", {
      card: cardName(card),
      rank: rankName(RANKS[11 - RANKS.indexOf(card[0])]),
    }),
  asksWhere: true,
  playsFromStock: true,
  passes: 3,
  roomFor: 0,
  plans(gap) {
    const [step, size] = [1 + gap, 1.3];
    const width = 7 * step - gap;
    const y = 6 * 0.8 + CARD_HEIGHT + 0.45;
    const upright = {
      width,
      favour: 1.2,
      height: y + size * CARD_HEIGHT + 0.4,
      spots: {
        s: { x: width / 2 - 0.65 - size, y, size },
        w: { x: width / 2 + 0.65, y, size },
        f1: { x: 0, y: 0, size: 0.55 },
        ...pyramid(0, step, 0.8),
      },
    };
    const sideways = {
      width: width + 2.6,
      height: 6 * 0.5 + CARD_HEIGHT,
      spots: {
        s: { x: 0, y: 0.3 },
        w: { x: 2.2, y: 0.3 },
        f1: { x: width + 2, y: 0.3, size: 0.55 },
        ...pyramid(2, step, 0.5),
      },
    };
    return [upright, sideways];
  },
};
