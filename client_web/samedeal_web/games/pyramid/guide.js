// Pyramid's tips and its lesson.

import { t } from "../../ui/language.js";
import { lessonDeck, SAFE_UNDO } from "../guides.js";

const DECK = lessonDeck("4S JD 9C 5H 2C 8S JC 3H AS QD 7H 4D KH 6S TD 5C 9D AH 8C 3S JH KS 6D 7C QH TS 2D 8H AD 3C 9H");

/** @type {import("../guides.js").Guide} */
export const GUIDE = {
  undo: SAFE_UNDO,
  tips: [
    [t("Pair within the pyramid first."), t("That clears two places at once, and keeps the stock’s cards for later.")],
    [t("Look up before you pair."), t("A card cannot pair with one that it covers, so save it another partner.")],
    [t("Learn the pairs."), t("Ace and queen, 2 and jack, 3 and 10, 4 and 9, 5 and 8, 6 and 7.")],
  ],
  lesson: {
    deal: { layout: { places: DECK.slice(0, 28), stock: DECK.slice(28) } },
    steps: [
      ["p23+p24", t("Take pairs that add up to 13. Tap the 6, and the 7 goes with it.")],
      ["p22-f1", t("A king is 13 by itself. Tap it.")],
      ["s+p25", t("The stock’s top card is in play too. The ace is 1, and the queen is 12.")],
      ["s-w", t("Tap the arrow to draw the next card.")],
      ["w+p26", t("The 3 is still in play on the waste. It goes with the 10.")],
    ],
    summary: t("Clear the pyramid in pairs of 13. You can go through the stock three times."),
  },
};
