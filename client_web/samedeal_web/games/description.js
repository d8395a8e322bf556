// What a description of a solitaire holds. Lengths are in card widths; a card is 1.4 high.

/**
 * @import { AskPlay } from "../protocol"
 * @typedef {{x: number, y: number, across?: boolean, atFoot?: boolean}} Spot
 *   `across` fans a waste sideways, not down. `atFoot` puts a pile below the columns, by the thumb.
 * @typedef {{width: number, height: number, spots: Record<string, Spot>, favour?: number}} Plan
 *   `height` is what the piles that never grow need. `favour` counts in the plan's cards as that much larger.
 * @typedef {{plans: (gap: number) => Plan[], columnWord: string, asksWhere: boolean, roomFor: number, marks: string[]}} Layout
 *   `asksWhere`: a card with several moves waits for a second tap.
 *   `roomFor`: the cards shrink only when a column has more steps than this.
 * @typedef {{deal: AskPlay["deal"], steps: [string, string][], summary: string}} Lesson Each step is a move and its words.
 * @typedef {{title: string, options: string[], layout: Layout, rules: string[], tips: [string, string][], lesson: Lesson}} Solitaire
 */

export const CARD_HEIGHT = 1.4;

/** @param {string} letter @param {number} count @param {(index: number) => Spot} spot */
export const spotsFor = (letter, count, spot) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [letter + (i + 1), spot(i)]));

/** Spells out a deck in which each "." is the next card not named. @param {string} written */
export function lessonDeck(written) {
  const named = written.split(" ");
  const rest = [..."9Q3J5T864K72A"]
    .flatMap((rank) => [..."SDCH"].map((suit) => rank + suit))
    .filter((card) => !named.includes(card));
  return [...named.map((card) => (card === "." ? String(rest.shift()) : card)), ...rest];
}
