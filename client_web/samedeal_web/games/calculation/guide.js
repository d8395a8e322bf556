// Calculation's tips and its lesson.

import { t } from "../../ui/language.js";
import { lessonDeck, SAFE_UNDO } from "../guides.js";

export const SEQUENCES = ["A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"];
const LESSON_DECK = lessonDeck("AC 2D 3H 4S 2C 4D KS 9D 6H");

/** @type {import("../guides.js").Guide} */
export const GUIDE = {
  sequences: SEQUENCES,
  printable: [t("Print a mat"), "/mat"],
  undo: SAFE_UNDO,
  tips: [
    [
      t("Keep a pile for kings."),
      t("Every sequence ends with one, so whatever lies under a king waits until a foundation is complete."),
    ],
    [
      t("Build descending runs."),
      t(
        "Lay a card on one that follows it in some sequence, such as a 9 on a queen for the threes. They will then come off in order.",
      ),
    ],
    [
      t("Late cards go low."),
      t("Tens and jacks are needed late, so put them at the bottom of a pile, and don’t let them cover early cards."),
    ],
    [
      t("Choose with care."),
      t("When two foundations want a card, pick the one whose next cards already lie on top of your piles."),
    ],
  ],
  lesson: {
    deal: { layout: { foundations: LESSON_DECK.slice(0, 4), stock: LESSON_DECK.slice(4) } },
    steps: [
      [
        "s-w",
        t(
          "Build all four foundations up to a king, in ones, twos, threes and fours, in any suits. Tap the stock (the face-down pack).",
        ),
      ],
      ["w-f1", t("Each foundation marks the rank that it needs next. The first needs a 2, so tap the 2.")],
      ["s-w", t("You go through the stock only once, so each card needs a place. Turn the next.")],
      ["w-f2", t("The second counts 2, 4, 6. Tap the 4.")],
      ["s-w", t("Turn another.")],
      ["w-t4", t("Kings come last, so give them a pile. A choice takes two taps: the king, then the fourth pile.")],
      ["s-w", t("Turn another.")],
      ["w-t1", t("The 9 fits nowhere yet. Let it wait on the first pile.")],
      ["s-w", t("One more.")],
      ["w-f3", t("Two foundations need a 6. Choose the third, because your 9 comes next there.")],
      ["t1-f3", t("The top card of a pile can go to a foundation at any time. Tap the 9.")],
    ],
    summary: t(
      "Past the king, counting wraps round: 3, 6, 9, Q, then 2. The skill is to stack the piles in the order that you will need the cards.",
    ),
  },
};
