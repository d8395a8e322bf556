// Draws a card's face, 100 by 140, from the shapes in the sprite.

import { h, svg } from "./dom.js";
import { tAs } from "./language.js";

export const FACE_DOWN = "??";

/** Each needs its shape in the sprite. @type {Record<string, string>} */
const LETTERS = {
  A: tAs("letter on a card", "A"),
  J: tAs("letter on a card", "J"),
  Q: tAs("letter on a card", "Q"),
  K: tAs("letter on a card", "K"),
};

/** As it is printed on the card. @param {string} rank */
export const rankLabel = (rank) => LETTERS[rank] ?? rank.replace("T", "10");

// Each number card's pips, as rows: how far down, and how many across.
/** @type {Record<string, string>} */
const PIPS = {
  2: "0:1 6:1",
  3: "0:1 3:1 6:1",
  4: "0:2 6:2",
  5: "0:2 3:1 6:2",
  6: "0:2 3:2 6:2",
  7: "0:2 1.5:1 3:2 6:2",
  8: "0:2 1.5:1 3:2 4.5:1 6:2",
  9: "0:2 2:2 3:1 4:2 6:2",
  T: "0:2 1:1 2:2 4:2 5:1 6:2",
};

/** @param {string} shape @param {number} x @param {number} y @param {number} size */
const use = (shape, x, y, size) => svg("use", { href: `#${shape}`, x, y, width: size, height: size });

/** The size of rank and suit, in hundredths of a card's width. */
export const INDEX = { usual: 24, onSmallCards: 33, large: 42, largest: 46 };

/**
 * Rank and suit share the top edge, so a column shows both. A waste that fans sideways shows the "edge" instead.
 * @param {string} card
 * @param {number} index Larger indices leave room for only one large pip.
 */
export function face([rank, suitLetter], index) {
  const suit = `suit-${suitLetter}`;
  const letter = `rank-${LETTERS[rank] ?? rank}`;
  const isBold = index > INDEX.usual;
  const top = Math.max(40, index + 7);
  const indices = isBold
    ? [use(letter, 5, 4, index), use(suit, 98 - index, 5, index - 3)]
    : [use(letter, 7, 5, 24), use(suit, 73, 6, 20)];
  /** @type {SVGElement[]} */
  let picture;
  if ("JQK".includes(rank)) {
    picture = [
      svg("rect", { class: "court", x: 5, y: top, width: 90, height: 135 - top, rx: 5 }),
      use(`court-${rank}`, (top - 30) / 2, top + 5, 130 - top),
    ];
  } else if (isBold || rank === "A") {
    picture = [use(suit, 18, isBold ? top / 2 + 38 : 48, 64)];
  } else {
    picture = PIPS[rank].split(" ").flatMap((row) => {
      const [down, across] = row.split(":").map(Number);
      return (across === 1 ? [50] : [27, 73]).map((x) => use(suit, x - 10.5, 37 + down * 12.2, 21));
    });
  }
  return svg(
    "svg",
    { class: `face suit-${suitLetter}`, viewBox: "0 0 100 140", "aria-hidden": "true" },
    ...indices,
    svg("g", { class: "picture" }, ...picture),
    svg("g", { class: "edge" }, use(suit, 5, index + 9, Math.min(33, index))),
  );
}

/** A few cards fanned out as an ornament. @param {string} cards */
export function fan(cards) {
  const all = cards.split(" ");
  const drawn = all.map((card, index) =>
    h(
      "span",
      { class: `paper ${card === FACE_DOWN ? "down" : ""}`, "--turn": index - (all.length - 1) / 2 },
      card !== FACE_DOWN && face(card, INDEX.onSmallCards),
    ),
  );
  return h("span", { class: "fan", "aria-hidden": "true" }, drawn);
}
