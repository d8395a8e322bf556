// Klondike: its names and its options.

import { t, tAs } from "../../ui/language.js";
import { hasStock } from "../description.js";

/** @import { Solitaire } from "../description.js" */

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
  lacksGrades: (options) => Boolean(options.get("passes")),
  table: () => import("./table.js"),
  guide: () => import("./guide.js"),
};
