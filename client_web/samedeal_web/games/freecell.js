// FreeCell: its layout and its words.

import { t } from "../ui/language.js";
import { CARD_HEIGHT, isKlondikeBoard, lessonDeck, spotsFor } from "./description.js";

/** @import { Solitaire } from "./description.js" */

const RANKS = "A23456789TJQK";
const LESSON_DECK = lessonDeck(`${". ".repeat(41)}7D . AS 9H 4C KD TC 3D AH 8C QS`);

/** @param {string} card */
const isRed = (card) => "DH".includes(card[1]);

/** @type {Solitaire} */
export const FREECELL = {
  title: t("FreeCell"),
  blurb: t("Every card in sight"),
  challenges: { freecell: { variant: t("All face up"), short: t("FreeCell"), cards: "8C 7D 6S" } },
  choices: [],
  numberings: [
    ["Microsoft", "microsoft"],
    ["PySolFC", "pysol"],
  ],
  readsBoard: (board) => !isKlondikeBoard(board),
  sendsSafeCardsHome: true,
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
  options: ["undo"],
  layout: {
    columnName: (number) => t("column {number}", { number }),
    asksWhere: false,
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
  },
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
