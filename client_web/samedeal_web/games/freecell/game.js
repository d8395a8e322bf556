// FreeCell: its names, its options and its rules.

import { t } from "../../ui/language.js";
import { hasStock } from "../description.js";
import { LAYOUT } from "./layout.js";

/** @import { Solitaire } from "../description.js" */

/** @type {Solitaire} */
export const FREECELL = {
  title: t("FreeCell"),
  blurb: t("Every card in sight"),
  challenges: { freecell: { short: t("FreeCell"), cards: "8C 7D 6S" } },
  numberings: [
    ["Microsoft", "microsoft"],
    ["PySolFC", "pysol"],
  ],
  readsBoard: (board) => !hasStock(board),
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
  layout: LAYOUT,
  guide: () => import("./guide.js"),
};
