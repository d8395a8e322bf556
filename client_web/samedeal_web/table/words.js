// Cards, piles and moves in words, for screen readers.

import { FACE_DOWN, rankLabel } from "../ui/faces.js";
import { listed, t } from "../ui/language.js";
import { isDraw, parse } from "./moves.js";

/**
 * @import { Layout } from "../games/description.js"
 * @import { Piles } from "./moves.js"
 */

/** @type {Record<string, string>} */
const WORDS = {
  A: t("ace"),
  T: "10",
  J: t("jack"),
  Q: t("queen"),
  K: t("king"),
  C: t("clubs"),
  D: t("diamonds"),
  H: t("hearts"),
  S: t("spades"),
};

/** @param {string} rank */
export const rankName = (rank) => WORDS[rank] ?? rank;

/** @param {string} card */
export const cardName = (card) =>
  card === FACE_DOWN ? t("face-down card") : t("{rank} of {suit}", { rank: rankName(card[0]), suit: WORDS[card[1]] });

/** As the server's advice writes it, since the two stand side by side. @param {string} card */
const shortName = (card) =>
  card === FACE_DOWN ? cardName(card) : rankLabel(card[0]) + "♣♦♥♠"["CDHS".indexOf(card[1])];

/** @param {string} pile @param {Layout} layout */
export function pileName(pile, layout) {
  const [kind, number] = [pile[0], pile.slice(1)];
  if (kind === "s") return t("stock");
  if (kind === "w") return t("waste");
  if (kind === "f") return layout.foundationName ?? t("foundation {number}", { number });
  if (kind === "c") return t("cell {number}", { number });
  if (kind === "p") return t("place {number}", { number });
  return layout.columnName?.(number) ?? t("column {number}", { number });
}

/** @param {string} pile @param {string[]} cards */
export function contents(pile, cards) {
  if (cards.length === 0) return t("empty");
  const top = cards[cards.length - 1];
  const left = t("{count, plural, other {# left}}", { count: cards.length });
  if (pile === "s") return top === FACE_DOWN ? left : `${cardName(top)}, ${left}`;
  if (pile[0] !== "t") return cardName(top);
  const up = cards.filter((card) => card !== FACE_DOWN);
  return [
    cards.length > up.length && t("{count, plural, other {# face down}}", { count: cards.length - up.length }),
    ...up.map(cardName),
  ]
    .filter(Boolean)
    .join(", ");
}

/** What moved and what turned up between two tables. @param {Piles} before @param {Piles} after @param {Layout} layout */
export function changes(before, after, layout) {
  const newIn = (/** @type {Piles} */ piles, /** @type {Piles} */ others, /** @type {string} */ pile) =>
    piles[pile].filter((card, index) => card !== FACE_DOWN && others[pile][index] !== card);
  // A card that left another pile has moved. Any other is new, even if its twin is in sight.
  const shown = new Set(Object.keys(before).flatMap((pile) => newIn(before, after, pile)));
  /** @type {string[]} */
  const moved = [];
  /** @type {string[]} */
  const turned = [];
  for (const pile of Object.keys(after)) {
    const arrived = newIn(after, before, pile);
    if (arrived.length === 0) continue;
    const [card, where, count] = [cardName(arrived[0]), pileName(pile, layout), arrived.length - 1];
    // A row is dealt from the stock, whatever twins of its cards have left other piles.
    if (shown.has(arrived[0]) && !(pile[0] === "t" && after.s?.length < before.s?.length))
      moved.push(
        count && !layout.playsFromStock
          ? t("{card} and {count} more to {where}.", { card, count, where })
          : t("{card} to {where}.", { card: listed(arrived.map(cardName)), where }),
      );
    else if (pile === "w") turned.push(t("Drew {cards}.", { cards: listed(arrived.map(cardName)) }));
    else turned.push(t("Turned up {card} in {where}.", { card, where }));
  }
  if (after.s?.length > before.s?.length)
    moved.push(t("{count, plural, one {# card} other {# cards}} in the stock.", { count: after.s.length }));
  return [...moved, ...turned].join(" ");
}

/** A move as an instruction. @param {Piles} piles @param {string} move @param {Layout} layout */
export function moveInWords(piles, move, layout) {
  const { source, target, count } = parse(move);
  if (move === "s-t") return t("deal a row");
  if (isDraw(move)) return source === "s" ? t("draw a card") : t("turn the waste over");
  const [card, other] = [piles[source].at(-count), piles[target].at(-1)].map((one) => shortName(one ?? FACE_DOWN));
  if (move.includes("+")) return t("{card} with {other}", { card, other });
  return t("{card} to {where}", { card, where: pileName(target, layout) });
}
