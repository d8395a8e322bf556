// TriPeaks: its names and its options.

import { t } from "../../ui/language.js";

/** @type {import("../description.js").Solitaire} */
export const TRIPEAKS = {
  title: t("TriPeaks"),
  blurb: t("A whole game in two minutes"),
  challenges: { tripeaks: { short: t("TriPeaks"), cards: "5D 6C 7H" } },
  readsDeck: true,
  table: () => import("./table.js"),
  guide: () => import("./guide.js"),
};
