// Klondike on the table: its rules in words, and where its piles lie.

import { t } from "../../ui/language.js";
import { CARD_HEIGHT, spotsFor } from "../description.js";

/** @param {Record<string, unknown>} rules */
function scoring(rules) {
  if (rules.scoring === "vegas") return t("You start at −52, and each card on a foundation earns 5.");
  if (rules.scoring !== "standard") return undefined;
  const standard = t(
    "A card on a foundation scores 10. One played from the waste to a column, or turned up, scores 5. Bringing one back down costs 15, and turning the waste over can cost points too.",
  );
  return rules.timed ? `${standard} ${t("Every 10 seconds cost 2, and a quick win earns a bonus.")}` : standard;
}

/** @type {import("../description.js").Layout} */
export const LAYOUT = {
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
  roomFor: 9,
  marks: ["C", "D", "H", "S"],
  plans(gap) {
    const step = 1 + gap;
    const below = CARD_HEIGHT + Math.max(gap, 0.25);
    const classic = {
      width: 7 * step - gap,
      height: CARD_HEIGHT,
      favour: 1.25,
      spots: {
        s: { x: 0, y: 0 },
        w: { x: step, y: 0, across: true },
        ...spotsFor("f", 4, (i) => ({ x: (3 + i) * step, y: 0 })),
        ...spotsFor("t", 7, (i) => ({ x: i * step, y: below })),
      },
    };
    const sideways = {
      width: 10 * step - gap + 0.5,
      height: below + CARD_HEIGHT + 0.8,
      spots: {
        s: { x: 0, y: 0 },
        w: { x: 0, y: below },
        ...spotsFor("t", 7, (i) => ({ x: (1 + i) * step + 0.25, y: 0 })),
        ...spotsFor("f", 4, (i) => ({ x: (8 + (i % 2)) * step + 0.5, y: i < 2 ? 0 : CARD_HEIGHT + gap })),
      },
    };
    const forThumb = {
      ...classic,
      spots: {
        ...classic.spots,
        s: { x: 0, y: 0, atFoot: true },
        w: { x: step + 0.1, y: 0, across: true, atFoot: true },
      },
    };
    return [classic, sideways, forThumb];
  },
};
