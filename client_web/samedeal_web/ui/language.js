// Messages, numbers, lists and dates in the page's language. docs/contributing.md has the rules for a message.
// The server puts each message's translation in its place before it sends a script, so nothing is looked up here.

/** @import { Child } from "./dom.js" */

export const LANGUAGE = document.documentElement.lang;

/** A browser passes on its system's locale as it is, such as en-US@posix, and Intl throws at that. @param {string} tag */
function wellFormed(tag) {
  try {
    return Intl.getCanonicalLocales(tag.split(/[@.]/)[0].replaceAll("_", "-"));
  } catch {
    return [];
  }
}

/** For numbers and dates: the browser's own region of that language, such as es-MX. */
const LOCALE =
  navigator.languages.flatMap(wellFormed).find((tag) => tag.split("-")[0] === LANGUAGE.split("-")[0]) ?? LANGUAGE;
const NUMBERS = new Intl.NumberFormat(LOCALE);
const PLURALS = new Intl.PluralRules(LANGUAGE);
const ORDINALS = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @param {string} message @param {Record<string, string | number>} [params] */
export const t = (message, params) => (params ? expand(message, params).join("") : message);

/** For a word with several meanings. @param {string} _context @param {string} message */
export const tAs = (_context, message) => message;

/** `t`, for parameters that are elements. @param {string} message @param {Record<string, Child>} params */
export const rich = (message, params) => expand(message, params);

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const numeral = (value, options) => (options ? value.toLocaleString(LOCALE, options) : NUMBERS.format(value));

/** @param {string | number} when @param {Intl.DateTimeFormatOptions} options */
export const dateText = (when, options) => new Date(when).toLocaleString(LOCALE, options);

/** @param {string[]} items @param {Intl.ListFormatOptions} [options] */
export const listed = (items, options) => new Intl.ListFormat(LOCALE, options).format(items.map(isolated));

/** Keeps a right-to-left name from turning the text around it. @param {string} text */
export const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** Text, what the outermost braces hold, text, and so on. @param {string} message */
function split(message) {
  const pieces = [""];
  let depth = 0;
  for (const sign of message) {
    if (sign === "{" ? depth++ === 0 : sign === "}" && --depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += sign;
  }
  return pieces;
}

/** @param {Child} value */
const shown = (value) =>
  typeof value === "number" ? numeral(value) : typeof value === "string" ? isolated(value) : value;

/** ICU MessageFormat. @param {string} message @param {Record<string, Child>} params @param {Child} [count] What # stands for. @returns {Child[]} */
function expand(message, params, count = "#") {
  return split(message).flatMap((piece, index) => {
    if (index % 2 === 0) return piece.split("#").flatMap((text, place) => (place ? [shown(count), text] : text));
    const [, name, kind, cases] = /^\s*(\w+)\s*(?:,\s*(\w+)\s*,(.*))?$/s.exec(piece) ?? [];
    const value = params[name];
    if (!kind) return shown(value);
    const plain = value instanceof Node ? value.textContent : value;
    const wanted =
      kind === "select" ? [plain] : [`=${plain}`, (kind === "plural" ? PLURALS : ORDINALS).select(Number(plain))];
    const options = split(cases);
    const [at] = [...wanted, "other"]
      .map((label) => options.findIndex((option, place) => place % 2 === 0 && option.trim() === label))
      .filter((place) => place >= 0);
    return expand(options[at + 1], params, kind === "select" ? count : value);
  });
}
