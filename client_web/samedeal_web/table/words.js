// Cards, piles and moves in words, for screen readers.

import { FACE_DOWN } from "../ui/faces.js";
import { parse } from "./moves.js";

/** @import { Piles } from "./moves.js" */

/** @type {Record<string, string>} */
const WORDS = {
  A: "ace",
  T: "10",
  J: "jack",
  Q: "queen",
  K: "king",
  C: "clubs",
  D: "diamonds",
  H: "hearts",
  S: "spades",
};

/** @param {string} rank */
export const rankName = (rank) => WORDS[rank] ?? rank;

/** As it is printed on the card. @param {string} rank */
export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} card */
export const cardName = (card) => (card === FACE_DOWN ? "face-down card" : `${rankName(card[0])} of ${WORDS[card[1]]}`);

/** @param {string} pile @param {string} columnWord */
export function pileName(pile, columnWord) {
  return { s: "stock", w: "waste" }[pile] ?? `${{ f: "foundation", c: "cell" }[pile[0]] ?? columnWord} ${pile[1]}`;
}

/** @param {string} pile @param {string[]} cards */
export function contents(pile, cards) {
  if (cards.length === 0) return "empty";
  if (pile === "s") return `${cards.length} left`;
  if (pile[0] !== "t") return cardName(cards[cards.length - 1]);
  const up = cards.filter((card) => card !== FACE_DOWN);
  return [cards.length > up.length && `${cards.length - up.length} face down`, ...up.map(cardName)]
    .filter(Boolean)
    .join(", ");
}

/** What moved and what turned up between two tables. @param {Piles} before @param {Piles} after @param {string} columnWord */
export function changes(before, after, columnWord) {
  const shown = new Set(Object.values(before).flat());
  /** @type {string[]} */
  const moved = [];
  /** @type {string[]} */
  const turned = [];
  for (const [pile, cards] of Object.entries(after)) {
    const arrived = cards.filter((card) => card !== FACE_DOWN && !before[pile].includes(card));
    if (arrived.length === 0) continue;
    const where = pileName(pile, columnWord);
    const more = arrived.length > 1 ? ` and ${arrived.length - 1} more` : "";
    if (shown.has(arrived[0])) moved.push(`${cardName(arrived[0])}${more} to ${where}.`);
    else if (pile === "w") turned.push(`Drew ${arrived.map(cardName).join(", ")}.`);
    else turned.push(`Turned up ${cardName(arrived[0])} in ${where}.`);
  }
  if (after.s?.length > before.s?.length) moved.push(`${after.s.length} cards in the stock.`);
  return [...moved, ...turned].join(" ");
}

/** A move as an instruction. @param {Piles} piles @param {string} move @param {string} columnWord */
export function moveInWords(piles, move, columnWord) {
  const { source, target, count } = parse(move);
  if (source === "s") return "draw";
  if (target === "s") return "turn the waste over";
  return `${cardName(piles[source].at(-count) ?? FACE_DOWN)} to ${pileName(target, columnWord)}`;
}
