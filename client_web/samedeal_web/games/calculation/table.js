// Calculation on the table: its rules in words, and where its piles lie.

import { t } from "../../ui/language.js";
import { CARD_HEIGHT, spotsFor } from "../description.js";

const SEQUENCE_HEIGHT = 0.8;

/** @type {import("../description.js").Layout} */
export const LAYOUT = {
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
  columnName: (number) => t("pile {number}", { number }),
  asksWhere: true,
  roomFor: 7,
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
};
