// FreeCell: its names and its options.

import { t } from "../../ui/language.js";
import { hasStock, isInColumns } from "../description.js";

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
  readsBoard: (board) => !hasStock(board) && isInColumns(board),
  sendsSafeCardsHome: true,
  table: () => import("./table.js"),
  guide: () => import("./guide.js"),
};
