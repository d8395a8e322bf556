// Klondike: its layout and its words.

import { t } from "../ui/language.js";
import { CARD_HEIGHT, isKlondikeBoard, lessonDeck, SAFE_UNDO, spotsFor } from "./description.js";

/** @import { Solitaire } from "./description.js" */

const LESSON_DECK = lessonDeck("AH . 7D . . 8C . . . 9H . . . . KS . . . . . 4C . . . . . . 4D 2H");

/** @type {Solitaire} */
export const KLONDIKE = {
  title: t("Klondike"),
  blurb: t("The solitaire that everyone knows"),
  titleWith: ({ draw }) => t("Klondike, draw {count}", { count: Number(draw) }),
  challenges: {
    "klondike-1": { variant: t("Draw 1"), short: t("Draw 1"), cards: "?? KS QH", options: { draw: 1 } },
    "klondike-3": { variant: t("Draw 3"), short: t("Draw 3"), cards: "JD 3C AH", options: { draw: 3 } },
  },
  choices: [
    [
      [
        t("Cards per draw"),
        "draw",
        [
          [t("One"), "1"],
          [t("Three"), "3"],
        ],
      ],
      [
        t("Passes through the stock"),
        "passes",
        [
          [t("Any"), ""],
          [t("One"), "1"],
          [t("Three"), "3"],
        ],
      ],
    ],
    [
      [
        t("Scoring"),
        "scoring",
        [
          [t("Standard"), "standard"],
          [t("Timed"), "timed"],
          [t("Vegas"), "vegas"],
          [t("Per card"), "cards"],
        ],
      ],
    ],
  ],
  numberings: [["PySolFC", "pysol"]],
  readsBoard: isKlondikeBoard,
  undo: SAFE_UNDO,
  rules: [
    t("Build all 52 cards up on the four foundations, one suit each, from ace to king."),
    t(
      "In the columns, a card goes on one of the next higher rank and the other colour. It takes along whatever lies on it.",
    ),
    t("A face-down card turns up as soon as it is uncovered. Only a king may start an empty column."),
    t(
      "Tap the stock to turn one card, or three. The top one can be played. When the stock is empty, tap it to turn the drawn cards (the waste) over.",
    ),
    t("A card may come back down from a foundation."),
  ],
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
  options: ["draw", "passes", "scoring", "timed", "undo"],
  layout: {
    columnName: (number) => t("column {number}", { number }),
    asksWhere: false,
    roomFor: 9,
    marks: ["C", "D", "H", "S"],
    plans(gap) {
      const step = 1 + gap;
      const below = CARD_HEIGHT + Math.max(gap, 0.25);
      const classic = {
        width: 7 * step - gap,
        height: CARD_HEIGHT,
        favour: 1.25,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: step, y: 0, across: true },
          ...spotsFor("f", 4, (i) => ({ x: (3 + i) * step, y: 0 })),
          ...spotsFor("t", 7, (i) => ({ x: i * step, y: below })),
        },
      };
      const sideways = {
        width: 10 * step - gap + 0.5,
        height: below + CARD_HEIGHT + 0.8,
        spots: {
          s: { x: 0, y: 0 },
          w: { x: 0, y: below },
          ...spotsFor("t", 7, (i) => ({ x: (1 + i) * step + 0.25, y: 0 })),
          ...spotsFor("f", 4, (i) => ({ x: (8 + (i % 2)) * step + 0.5, y: i < 2 ? 0 : CARD_HEIGHT + gap })),
        },
      };
      const forThumb = {
        ...classic,
        spots: {
          ...classic.spots,
          s: { x: 0, y: 0, atFoot: true },
          w: { x: step + 0.1, y: 0, across: true, atFoot: true },
        },
      };
      return [classic, sideways, forThumb];
    },
  },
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
