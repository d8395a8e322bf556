// Calculation: its names and its options.

import { t } from "../../ui/language.js";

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
  table: () => import("./table.js"),
  guide: () => import("./guide.js"),
};
