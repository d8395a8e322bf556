// Spider on the table: its rules in words, and where its piles lie.

import { t } from "../../ui/language.js";
import { CARD_HEIGHT, RANKS, spotsFor } from "../description.js";

/** @param {string} card @param {string} parent */
const goesOn = (card, parent) => RANKS.indexOf(parent[0]) === RANKS.indexOf(card[0]) + 1;

/** @type {import("../description.js").Layout} */
export const LAYOUT = {
  rules: [
    t("Build eight runs from king down to ace, each in one suit. A finished run leaves the table."),
    t("A card goes on any card that is one rank higher, and anything goes into an empty column."),
    t("Cards move together only if they go down in one suit."),
    t("Tap the stock to deal a card onto every column. No column may be empty then."),
    t("A card counts as cleared when it is in a finished run, or lies on the next higher card of its suit."),
  ],
  won: t("All eight runs are finished."),
  foundationName: t("finished runs"),
  goesOn,
  joins: (card, parent) => goesOn(card, parent) && card[1] === parent[1],
  roomFor: 11,
  hasLargeIndex: true,
  plans(gap) {
    const step = 1 + gap * 0.7;
    const width = 9 * step + 1;
    const [stock, finished] = [10, 13].map((inPackets) => ({ across: true, inPackets }));
    /** @param {number} left @param {number} y */
    const columns = (left, y) => spotsFor("t", 10, (i) => ({ x: left + i * step, y }));
    const upright = {
      width,
      height: CARD_HEIGHT,
      spots: { s: { x: 0, y: 0, ...stock }, f1: { x: 5 * step, y: 0, ...finished }, ...columns(0, CARD_HEIGHT + 0.25) },
    };
    const forThumb = {
      ...upright,
      spots: {
        s: { x: 0, y: 0, atFoot: true, ...stock },
        f1: { x: 5 * step, y: 0, atFoot: true, ...finished },
        ...columns(0, 0),
      },
    };
    const sideways = {
      width: width + 1.4,
      height: 2 * CARD_HEIGHT + 2,
      spots: {
        s: { x: 0, y: 0, inPackets: 10 },
        f1: { x: 0, y: CARD_HEIGHT + 1.1, inPackets: 13 },
        ...columns(1.4, 0),
      },
    };
    return [upright, sideways, forThumb];
  },
};
