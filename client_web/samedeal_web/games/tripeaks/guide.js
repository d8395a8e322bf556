// The tips and the lesson of TriPeaks.

import { t } from "../../ui/language.js";
import { lessonDeck, SAFE_UNDO } from "../guides.js";

const DECK = lessonDeck(`${". ".repeat(9)}8C ${". ".repeat(8)}6S 7D JH 4C 3S JC AS 2H 4D TH 5H KD`);

/** @type {import("../guides.js").Guide} */
export const GUIDE = {
  undo: SAFE_UNDO,
  tips: [
    [t("Look for long runs."), t("If two cards fit, take the one that others can follow. A run may go up and down.")],
    [t("Turn cards up."), t("A card that uncovers two others is worth more than one at the edge.")],
    [t("Look again before you draw."), t("Each card that you draw is a chance gone.")],
  ],
  lesson: {
    deal: { layout: { places: DECK.slice(0, 28), stock: DECK.slice(28) } },
    steps: [
      ["p19-w", t("The card below is a 5, so a 4 or a 6 fits. Tap the 6.")],
      ["p20-w", t("Now the 7 fits. Suits don’t matter.")],
      ["p10-w", t("That turned a card up, and it fits too.")],
      ["s-w", t("When nothing fits, tap the stock.")],
      ["p25-w", t("King and ace are neighbours. Tap the ace.")],
      ["p26-w", t("Keep the run going with the 2.")],
    ],
    summary: t("Go up or down by one, and clear all three peaks before the stock runs out."),
  },
};
