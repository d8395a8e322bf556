// What a description of a solitaire holds. Lengths are in card widths; a card is 1.4 high.

/**
 * @typedef {{x: number, y: number, across?: boolean, atFoot?: boolean}} Spot
 *   `across` fans a waste sideways, not down. `atFoot` puts a pile below the columns, by the thumb.
 *   Places may overlap, and a later one then lies on an earlier one.
 * @typedef {{width: number, height: number, spots: Record<string, Spot>, favour?: number}} Plan
 *   `height` is what the piles that never grow need. `favour` counts in the plan's cards as that much larger.
 * @typedef {object} Layout
 * @property {(gap: number) => Plan[]} plans The one that gives the largest cards is used.
 * @property {number} roomFor The cards shrink only when a column has more steps than this.
 * @property {(number: string) => string} [columnName]
 * @property {boolean} [asksWhere] A card with several moves waits for a second tap.
 * @property {string[]} [marks] The suit of each foundation.
 * @property {(card: string, parent: string) => boolean} [goesOn]
 *   Finds the column that a refused tap was meant for, so that the server can say why not.
 */

/**
 * @typedef {{short: string, cards: string, options?: Record<string, number>}} Challenge
 * @typedef {[legend: string, option: string, choices: string[][]]} Choice
 * @typedef {object} Solitaire
 * @property {string} title
 * @property {string} blurb
 * @property {string[]} rules
 * @property {Layout} layout
 * @property {() => Promise<{GUIDE: import("./guides.js").Guide}>} guide
 * @property {(rules: Record<string, unknown>) => string} [titleWith] Where an option makes it another game.
 * @property {Record<string, Challenge>} [challenges]
 * @property {Choice[][]} [choices] The rows of its options in a sheet.
 * @property {(rules: Record<string, unknown>) => string | undefined} [scoring] Where a card home is not worth 5.
 * @property {string} [won] What a screen reader says of a win, where that is not a full set of foundations.
 * @property {string[][]} [numberings] Whose numbered deals it has: each a label and its parameter.
 * @property {(board: string) => boolean} [readsBoard]
 * @property {boolean} [sendsSafeCardsHome] By default.
 */

export const CARD_HEIGHT = 1.4;

/** @param {string} letter @param {number} count @param {(index: number) => Spot} spot */
export const spotsFor = (letter, count, spot) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [letter + (i + 1), spot(i)]));

/** Board text with a talon, or a string of digits, which always has one. @param {string} board */
export const hasStock = (board) => /(talon|stock)\s*:|(\d\s*){100}/i.test(board.normalize("NFKC"));
