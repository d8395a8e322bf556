// Calculation: its layout and its words.

import { t } from "../ui/language.js";
import { CARD_HEIGHT, lessonDeck, SAFE_UNDO, spotsFor } from "./description.js";

/** @import { Solitaire } from "./description.js" */

export const SEQUENCES = ["A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"];

const SEQUENCE_HEIGHT = 0.8;
const LESSON_DECK = lessonDeck("AC 2D 3H 4S 2C 4D KS 9D 6H");

/** @type {Solitaire} */
export const CALCULATION = {
  title: t("Calculation"),
  blurb: t("Nearly all skill"),
  challenges: { calculation: { variant: t("In steps"), short: t("Calculation"), cards: "3H 6S 9D" } },
  choices: [
    [
      [
        t("A card that fits a foundation"),
        "must_play",
        [
          [t("Must go there"), "true"],
          [t("May be held back"), "false"],
        ],
      ],
    ],
  ],
  sequences: SEQUENCES,
  undo: SAFE_UNDO,
  printable: [t("Print a mat"), "/mat"],
  rules: [
    t(
      "An ace, a 2, a 3 and a 4 start the foundations. They count on in ones, twos, threes and fours, wrapping round after the king. Suits don’t matter.",
    ),
    t(
      "Turn one card at a time. If a foundation needs it, it must go there (unless your game lets you hold cards back).",
    ),
    t("Otherwise, put it on any of the four waste piles."),
    t("The top card of a waste pile can go to a foundation at any time, and nowhere else."),
    t("There is one pass through the stock. You win when every foundation reaches its king."),
  ],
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
  options: ["must_play", "undo"],
  layout: {
    columnName: (number) => t("pile {number}", { number }),
    asksWhere: true,
    roomFor: 7,
    marks: [],
    plans(gap) {
      const step = 1.14 + gap;
      const below = CARD_HEIGHT + SEQUENCE_HEIGHT + 0.16;
      const upright = {
        width: 5 * step - gap + 0.1,
        height: below + CARD_HEIGHT,
        favour: 1.2,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: 0, y: CARD_HEIGHT + 0.14 },
          ...spotsFor("f", 4, (i) => ({ x: (1 + i) * step + 0.12, y: 0 })),
          ...spotsFor("t", 4, (i) => ({ x: (1 + i) * step + 0.12, y: below })),
        },
      };
      const sideways = {
        width: 9 * step - gap + 0.4,
        height: 2 * CARD_HEIGHT + 0.5,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: 0, y: CARD_HEIGHT + 0.14 },
          ...spotsFor("t", 4, (i) => ({ x: (1 + i) * step + 0.2, y: 0 })),
          ...spotsFor("f", 4, (i) => ({ x: (5 + i) * step + 0.45, y: 0 })),
        },
      };
      const forThumb = {
        width: 4 * step - gap + 0.1,
        height: below + CARD_HEIGHT,
        spots: {
          s: { x: 0.12, y: 0, atFoot: true },
          w: { x: step + 0.12, y: 0, atFoot: true },
          ...spotsFor("f", 4, (i) => ({ x: i * step + 0.12, y: 0 })),
          ...spotsFor("t", 4, (i) => ({ x: i * step + 0.12, y: below })),
        },
      };
      return [upright, sideways, forThumb];
    },
  },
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
