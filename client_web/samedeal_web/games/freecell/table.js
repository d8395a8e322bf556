// FreeCell on the table: its rules in words, and where its piles lie.

import { t } from "../../ui/language.js";
import { CARD_HEIGHT, RANKS, spotsFor } from "../description.js";

/** @param {string} card */
const isRed = (card) => "DH".includes(card[1]);

/** @type {import("../description.js").Layout} */
export const LAYOUT = {
  rules: [
    t(
      "Build all 52 cards up on the four foundations, one suit each, from ace to king. A card that gets there stays there.",
    ),
    t(
      "In the columns, a card goes on one of the next higher rank and the other colour. An empty column takes any card.",
    ),
    t("Each of the four cells holds one card from a column, until you play it to a column or a foundation."),
    t(
      "A run moves as one if there is room to move it card by card: one more card than there are free cells, and twice as many for each other empty column.",
    ),
  ],
  roomFor: 10,
  marks: ["C", "D", "H", "S"],
  goesOn: (card, parent) => RANKS.indexOf(parent[0]) === RANKS.indexOf(card[0]) + 1 && isRed(card) !== isRed(parent),
  plans(gap) {
    const step = 1 + gap;
    const classic = {
      width: 8 * step - gap,
      height: CARD_HEIGHT,
      favour: 1.1,
      spots: {
        ...spotsFor("c", 4, (i) => ({ x: i * (step - gap / 2), y: 0 })),
        ...spotsFor("f", 4, (i) => ({ x: 7 * step - (3 - i) * (step - gap / 2), y: 0 })),
        ...spotsFor("t", 8, (i) => ({ x: i * step, y: CARD_HEIGHT + 0.25 })),
      },
    };
    const inTwos = (/** @type {number} */ left) => (/** @type {number} */ i) => ({
      x: left + (i % 2) * step,
      y: i < 2 ? 0 : CARD_HEIGHT + gap,
    });
    const sideways = {
      width: 12 * step - gap + 0.5,
      height: 2 * CARD_HEIGHT + gap,
      spots: {
        ...spotsFor("c", 4, inTwos(0)),
        ...spotsFor("t", 8, (i) => ({ x: (2 + i) * step + 0.25, y: 0 })),
        ...spotsFor("f", 4, inTwos(10 * step + 0.5)),
      },
    };
    return [classic, sideways];
  },
};
