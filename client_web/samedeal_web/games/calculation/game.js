// Calculation: its names, its options and its rules.

import { t } from "../../ui/language.js";
import { LAYOUT } from "./layout.js";

/** @import { Solitaire } from "../description.js" */

/** @type {Solitaire} */
export const CALCULATION = {
  title: t("Calculation"),
  blurb: t("Nearly all skill"),
  challenges: { calculation: { short: t("Calculation"), cards: "3H 6S 9D" } },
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
  layout: LAYOUT,
  guide: () => import("./guide.js"),
};
