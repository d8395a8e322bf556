// What a game's guide holds. It is loaded when someone wants the rules or the lesson.

import { t } from "../ui/language.js";

/**
 * @typedef {{deal: import("../protocol").AskPlay["deal"], steps: [string, string][], summary: string}} Lesson
 *   Each step is a move and its words.
 * @typedef {object} Guide
 * @property {string} undo What its undo means in a daily or a race.
 * @property {[lead: string, text: string][]} tips
 * @property {Lesson} lesson
 * @property {string[]} [sequences] Each foundation's ranks, where they have to be learnt.
 * @property {[label: string, path: string]} [printable]
 */

export const SAFE_UNDO = t("You can undo a slip, but never a move that showed you a new card.");

/** Spells out a deck in which each "." is the next card not named. @param {string} written */
export function lessonDeck(written) {
  const named = written.split(" ");
  const rest = [..."9Q3J5T864K72A"]
    .flatMap((rank) => [..."SDCH"].map((suit) => rank + suit))
    .filter((card) => !named.includes(card));
  return [...named.map((card) => (card === "." ? String(rest.shift()) : card)), ...rest];
}
