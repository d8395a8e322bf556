// What a description of a solitaire holds. Lengths are in card widths; a card is 1.4 high.

/**
 * @typedef {{x: number, y: number, across?: boolean, inPackets?: number, size?: number, atFoot?: boolean}} Spot
 *   `across` fans a pile sideways, not down, and `inPackets` fans it by so many cards at a time. `size` enlarges its
 *   cards. `atFoot` puts it below the columns, by the thumb. A later place lies on an earlier one that it overlaps.
 * @typedef {{width: number, height: number, spots: Record<string, Spot>, favour?: number}} Plan
 *   `height` is what the piles that never grow need. `favour` counts in the plan's cards as that much larger.
 * @typedef {object} Layout What a table needs. It is loaded when the server first speaks of the game.
 * @property {string[]} rules
 * @property {(gap: number) => Plan[]} plans The one that gives the largest cards is used.
 * @property {number} roomFor The cards shrink only when a column has more steps than this.
 * @property {boolean} [hasLargeIndex] On small cards.
 * @property {(number: string) => string} [columnName]
 * @property {string} [foundationName] Where there is only one.
 * @property {boolean} [asksWhere] A card with several moves waits for a second tap.
 * @property {boolean} [playsFromStock] A tap on its top card may play that, so a button draws.
 * @property {number} [passes] Through the stock, where that is no option.
 * @property {string[]} [marks] The suit of each foundation.
 * @property {(card: string, parent: string) => boolean} [goesOn]
 *   Finds the column that a refused tap was meant for, so that the server can say why not.
 * @property {(card: string, parent: string) => boolean} [joins] Cards above a column's last run are shaded.
 * @property {(card: string) => string} [whyNot] What to say of a card in play that has no move.
 * @property {(rules: Record<string, unknown>) => string | undefined} [scoring] Where a card home is not worth 5.
 * @property {string} [won] What a screen reader says of a win, where that is not a full set of foundations.
 * @property {(scope: import("../ui/scope.js").Scope, controller: import("../table/controller.js").TableController) => void} [onPlay]
 *   Adds something of its own to the player's table.
 */

/**
 * @typedef {{short: string, cards: string, options?: Record<string, number>}} Challenge
 * @typedef {[legend: string, option: string, choices: string[][]]} Choice
 * @typedef {object} Solitaire What every page knows of a game.
 * @property {string} title
 * @property {string} blurb
 * @property {() => Promise<{LAYOUT: Layout}>} table
 * @property {() => Promise<{GUIDE: import("./guides.js").Guide}>} guide
 * @property {(rules: Record<string, unknown>) => string} [titleWith] Where an option makes it another game.
 * @property {Record<string, Challenge>} [challenges]
 * @property {Choice[][]} [choices] The rows of its options in a sheet.
 * @property {string[][]} [numberings] Whose numbered deals it has: each a label and its parameter.
 * @property {(board: string) => boolean} [readsBoard]
 * @property {boolean} [readsDeck] Its pasted text is its cards in order, which does not say what game they are for.
 * @property {(options: FormData) => boolean} [lacksGrades] With those options, deals of a difficulty are too rare.
 * @property {boolean} [sendsSafeCardsHome] By default.
 */

export const RANKS = "A23456789TJQK";
export const CARD_HEIGHT = 1.4;

/** @param {string} letter @param {number} count @param {(index: number) => Spot} spot */
export const spotsFor = (letter, count, spot) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [letter + (i + 1), spot(i)]));

/** Board text with a talon, or a string of digits, which always has one. @param {string} board */
export const hasStock = (board) => /(talon|stock)\s*:|(\d\s*){100}/i.test(board.normalize("NFKC"));

/** Whether its lines are as long as columns are, which those of a deck in order are not. @param {string} board */
export const isInColumns = (board) =>
  board.includes("{") ||
  board
    .normalize("NFKC")
    .split("\n")
    .map((line) => line.match(/(\b[2-9ATJQK]|10)[CDHS♣♦♥♠]/gi)?.length ?? 4)
    .every((cards) => cards >= 3 && cards <= 9);
