// Spider's tips and its lesson.

import { t } from "../../ui/language.js";
import { SAFE_UNDO } from "../guides.js";

/** @param {string} ranks */
const spades = (ranks) => [...ranks].map((rank) => `${rank}S`);

const COLUMNS = ["A5T3Q7", "2K6J48", "9A5T36", "Q2K6J9", "48A5K", "T3Q2J", "K6J42", "87A5K", "T3Q24", "K6J4A"];
const STOCK = "8T57377T53Q88T5742732J9A994Q8799K56A6Q2Q3TK9J84AJ6";

/** @type {import("../guides.js").Guide} */
export const GUIDE = {
  undo: SAFE_UNDO,
  tips: [
    [t("Turn cards up first."), t("Start with the highest cards, so that the lower ones can still follow.")],
    [t("Empty a column."), t("It lets you take a column apart and put it in order. Try to leave it empty again.")],
    [t("Tidy up before you deal."), t("A new row covers every column, so join all the runs that you can.")],
    [t("Keep to one suit."), t("With two or four suits, a card on another suit blocks the run above it.")],
  ],
  lesson: {
    deal: { layout: { tableau: COLUMNS.map(spades), stock: spades(STOCK) } },
    steps: [
      ["t1-t2", t("A card goes on one that is one rank higher. Tap the 7.")],
      ["t3-t2", t("That turned a card up. Now put the 6 on the 7.")],
      ["t2-t4x3", t("A run in one suit moves as one. Tap the 8 to take it to the 9.")],
      ["t6-t1", t("Build down from the high cards. The jack goes on the queen.")],
      ["s-t", t("When no move helps, tap the stock. It deals a card onto every column.")],
    ],
    summary: t("A run from king to ace leaves the table. Finish eight of them to win."),
  },
};
