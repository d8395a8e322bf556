// From a link's parameters to the rules and the deal that it asks for.

import { DECLARED } from "../../games/declared.js";

/**
 * @import { AskPlay } from "../../protocol"
 */

/** @type {Record<string, boolean | null>} */
const WORDS = { true: true, false: false, yes: true, no: false, null: null, unlimited: null };

const NAMED_OUTRIGHT = ["microsoft", "pysol", "layout"];
const ABOUT_THE_DEAL = [...NAMED_OUTRIGHT, "seed", "again", "moves", "seq", "line", "difficulty", "winnable"];
const LIKE_A_DEAL = /^(game|deal|num|board|seed|microsoft|pysol)|^(no|nr|n|id|ms)$/i;
const TRACKING = /^(utm_|_|ref|v$|t$)|id$/i;

/** Ordinary letters, digits and single spaces, whatever a keyboard or a chat has made of them. @param {string} typed */
export const plainText = (typed) => typed.normalize("NFKC").replace(/\s+/g, " ").trim();

/** Such as 617, #11,982, 11.982 or ms100000. The server reads it. @param {string} typed */
export const isDealNumber = (typed) =>
  /^[# ]*(ms[# ]*)?(\d+|\d{1,3}([.,'’_ ]\d{3})+|\d([_ -]?\d){15,})$/i.test(plainText(typed));

/** A parameter that may name a deal in another site's words. @param {string} game @param {URLSearchParams} query */
export const strayDeal = (game, query) =>
  [...query].find(
    ([name, value]) =>
      ![...ABOUT_THE_DEAL, ...DECLARED[game].options].includes(name) &&
      (LIKE_A_DEAL.test(name) ? value.trim() : isDealNumber(value || name) && !TRACKING.test(name)),
  );

/** A link's text as the value that it stands for. The server judges it. @param {string} typed @param {boolean} isSwitch */
function optionValue(typed, isSwitch) {
  const text = plainText(typed).toLowerCase();
  if (isSwitch) return { ...WORDS, 1: true, 0: false, on: true, off: false }[text] ?? text;
  return Object.hasOwn(WORDS, text) ? WORDS[text] : /^\d+$/.test(text) ? Number(text) : text;
}

/** @param {URLSearchParams} query @returns {AskPlay["deal"]} */
function dealIn(query) {
  const [seed, game, difficulty] = ["seed", "again", "difficulty"].map((name) => query.get(name)?.trim());
  // If there are several, the server says so.
  const named = NAMED_OUTRIGHT.filter((name) => query.get(name)?.trim()).map((name) => [name, query.get(name)]);
  if (seed || named.length) return { ...(seed && { seed }), ...Object.fromEntries(named) };
  const seq = query.has("seq") ? Number(query.get("seq")) : null;
  if (game) return { game, seq, moves: Number(query.get("moves")), line: query.get("line") ?? "" };
  if (difficulty) return { winnable: true, difficulty: Number(plainText(difficulty)) };
  return optionValue(query.get("winnable") ?? "", true) === true ? { winnable: true } : null;
}

/** @param {string} game @param {URLSearchParams} query @returns {Omit<AskPlay, "type">} */
export function rulesAndDeal(game, query) {
  const given = DECLARED[game].options.filter((option) => query.get(option));
  const options = given.map((option) => [
    option,
    optionValue(String(query.get(option)), DECLARED[game].switches.includes(option)),
  ]);
  const deal = dealIn(query);
  return { rules: { game, ...Object.fromEntries(options) }, deal };
}
