// FreeCell's tips and its lesson.

import { t } from "../../ui/language.js";
import { lessonDeck } from "../guides.js";

const LESSON_DECK = lessonDeck(`${". ".repeat(41)}7D . AS 9H 4C KD TC 3D AH 8C QS`);

/** @type {import("../guides.js").Guide} */
export const GUIDE = {
  undo: t("No move shows a new card, so you can undo every move, even in a daily. The clock runs on."),
  tips: [
    [
      t("Look before you move."),
      t("Find the aces and twos first, and count what lies on them. Nearly every deal can be won."),
    ],
    [
      t("Keep cells free."),
      t("Each one that you fill shortens the runs that you can move. Know how a card will come out again."),
    ],
    [t("Empty a column."), t("It doubles the length of a run that you can move, so it is worth more than a cell.")],
    [t("Keep the foundations level."), t("A red 5 on a foundation can no longer carry a black 4.")],
  ],
  lesson: {
    deal: { layout: { tableau: [0, 1, 2, 3, 4, 5, 6, 7].map((n) => LESSON_DECK.filter((_, at) => at % 8 === n)) } },
    steps: [
      ["t2-f3", t("Build each suit up from ace to king, on the four piles called foundations. Tap the ace.")],
      ["t2-t3", t("Columns go down, red on black and black on red. Tap or drag the red 7 to the black 8.")],
      ["t4-c1", t("The ace of spades lies under a queen. Tap the queen: it waits in a free cell.")],
      ["t4-f4", t("Now tap the ace.")],
      ["t3-t5x2", t("With cells free, a run moves as one. Take the 8, with its 7, to the red 9.")],
      ["c1-t7", t("Empty a cell as soon as you can. The queen goes on the red king.")],
    ],
    summary: t("You can see every card, so plan ahead, and keep cells free: they decide how long a run can move."),
  },
};
