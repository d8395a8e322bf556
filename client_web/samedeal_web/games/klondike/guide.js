// Klondike's tips and its lesson.

import { t } from "../../ui/language.js";
import { lessonDeck, SAFE_UNDO } from "../guides.js";

const LESSON_DECK = lessonDeck("AH . 7D . . 8C . . . 9H . . . . KS . . . . . 4C . . . . . . 4D 2H");

/** @type {import("../guides.js").Guide} */
export const GUIDE = {
  undo: SAFE_UNDO,
  tips: [
    [
      t("Turn cards first."),
      t("A move that uncovers a face-down card beats almost any other. Given a choice, dig into the longest column."),
    ],
    [
      t("Value an empty column."),
      t(
        "It is worth most when a king is waiting. Choose the king whose colour suits the queen and jack that you need to move.",
      ),
    ],
    [
      t("Don’t rush low cards to the foundations."),
      t("Aces and twos are always safe, but a 4 on a foundation can no longer carry a 3."),
    ],
    [t("In draw 3, count."), t("Each card that you play from the waste changes which ones come up on the next pass.")],
  ],
  lesson: {
    deal: {
      layout: {
        tableau: [0, 1, 2, 3, 4, 5, 6].map((n) => LESSON_DECK.slice((n * (n + 1)) / 2).slice(0, n + 1)),
        stock: LESSON_DECK.slice(28),
      },
    },
    steps: [
      ["t1-f3", t("Build each suit up from ace to king, on the four piles called foundations. Tap the ace.")],
      ["t2-t3", t("Columns go down, red on black and black on red. Tap or drag the red 7 to the black 8.")],
      ["t3-t4x2", t("That turned a card up. Runs move together: take the 8, with its 7, to the red 9.")],
      ["t5-t1", t("Only a king may fill an empty column. Move the king there.")],
      ["s-w", t("When the columns offer nothing, tap the stock (the face-down pack) for a new card.")],
      ["w-f3", t("The 2 of hearts follows its ace. Tap it.")],
    ],
    summary: t(
      "Turn up every card, and get them all to the foundations. When the stock runs out, tap it to go through it again.",
    ),
  },
};
