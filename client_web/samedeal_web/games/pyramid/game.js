// Pyramid: its names and its options.

import { t } from "../../ui/language.js";

/** @type {import("../description.js").Solitaire} */
export const PYRAMID = {
  title: t("Pyramid"),
  blurb: t("Pairs that make 13"),
  challenges: { pyramid: { short: t("Pyramid"), cards: "4H KC 9S" } },
  readsDeck: true,
  table: () => import("./table.js"),
  guide: () => import("./guide.js"),
};
