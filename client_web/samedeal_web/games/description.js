// What a description of a solitaire holds. Lengths are in card widths; a card is 1.4 high.

import { t } from "../ui/language.js";

/**
 * @import { AskPlay } from "../protocol"
 * @typedef {{x: number, y: number, across?: boolean, atFoot?: boolean}} Spot
 *   `across` fans a waste sideways, not down. `atFoot` puts a pile below the columns, by the thumb.
 * @typedef {{width: number, height: number, spots: Record<string, Spot>, favour?: number}} Plan
 *   `height` is what the piles that never grow need. `favour` counts in the plan's cards as that much larger.
 * @typedef {{plans: (gap: number) => Plan[], columnName: (number: string) => string, asksWhere: boolean, roomFor: number, marks: string[], goesOn?: (card: string, parent: string) => boolean}} Layout
 *   `asksWhere`: a card with several moves waits for a second tap.
 *   `goesOn` finds the column that a refused tap was meant for, so that the server can say why not.
 *   `roomFor`: the cards shrink only when a column has more steps than this.
 * @typedef {{deal: AskPlay["deal"], steps: [string, string][], summary: string}} Lesson Each step is a move and its words.
 * @typedef {{variant: string, short: string, cards: string, options?: Record<string, number>}} Challenge
 * @typedef {[legend: string, option: string, choices: string[][]]} Choice
 * @typedef {object} Solitaire
 * @property {string} title
 * @property {string} blurb
 * @property {(rules: Record<string, unknown>) => string} [titleWith] Where an option makes it another game.
 * @property {Record<string, Challenge>} challenges
 * @property {string[]} options
 * @property {Choice[][]} choices The rows of its options in a sheet.
 * @property {string[][]} [numberings] Whose numbered deals it has: each a label and its parameter.
 * @property {(board: string) => boolean} [readsBoard]
 * @property {boolean} [sendsSafeCardsHome] By default.
 * @property {Layout} layout
 * @property {string[]} rules
 * @property {string[]} [sequences] Each foundation's ranks, where they have to be learnt.
 * @property {string} undo What its undo means in a daily or a race.
 * @property {[string, string][]} tips
 * @property {[label: string, path: string]} [printable]
 * @property {Lesson} lesson
 */

export const CARD_HEIGHT = 1.4;
export const SAFE_UNDO = t("You can undo a slip, but never a move that showed you a new card.");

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

/** It has a stock, or is a string of digits. @param {string} board */
export const isKlondikeBoard = (board) => /(talon|stock)\s*:|(\d\s*){100}/i.test(board.normalize("NFKC"));
