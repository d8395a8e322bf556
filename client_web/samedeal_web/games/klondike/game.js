// Klondike: its names, its options and its rules.

import { t, tAs } from "../../ui/language.js";
import { hasStock } from "../description.js";
import { LAYOUT } from "./layout.js";

/** @import { Solitaire } from "../description.js" */

/** @param {Record<string, unknown>} rules */
function scoring(rules) {
  if (rules.scoring === "vegas") return t("You start at −52, and each card on a foundation earns 5.");
  if (rules.scoring !== "standard") return undefined;
  const standard = t(
    "A card on a foundation scores 10. One played from the waste to a column, or turned up, scores 5. Bringing one back down costs 15, and turning the waste over can cost points too.",
  );
  return rules.timed ? `${standard} ${t("Every 10 seconds cost 2, and a quick win earns a bonus.")}` : standard;
}

/** @type {Solitaire} */
export const KLONDIKE = {
  title: t("Klondike"),
  blurb: t("The solitaire that everyone knows"),
  titleWith: ({ draw }) => t("Klondike, draw {count}", { count: Number(draw) }),
  challenges: {
    "klondike-1": { short: t("Draw 1"), cards: "?? KS QH", options: { draw: 1 } },
    "klondike-3": { short: t("Draw 3"), cards: "JD 3C AH", options: { draw: 3 } },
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
          [tAs("no scoring", "None"), ""],
          [t("Standard"), "standard"],
          [t("Timed"), "timed"],
          [t("Vegas"), "vegas"],
          [t("Per card"), "cards"],
        ],
      ],
    ],
  ],
  numberings: [["PySolFC", "pysol"]],
  readsBoard: hasStock,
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
  scoring,
  layout: LAYOUT,
  guide: () => import("./guide.js"),
};
