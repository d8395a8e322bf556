// Times, ranks and rules in words.

import { GAMES } from "../games/index.js";

/** @import { Game, Result, Today } from "../protocol" */

/** @param {Game["rules"]} rules */
export function gameTitle(rules) {
  const { title, titleWith } = GAMES[String(rules.game)];
  return titleWith?.(rules) ?? title;
}

export const CHALLENGES = Object.fromEntries(
  Object.entries(GAMES).flatMap(([game, { title, challenges }]) =>
    Object.entries(challenges).map(([key, { options, ...words }]) => {
      const rules = { game, ...options };
      return [key, { ...words, rules, game: title, title: gameTitle(rules) }];
    }),
  ),
);

export const CHALLENGE_NAMES = /** @type {Today["challenge"][]} */ (Object.keys(CHALLENGES));

/** From 1 to 7. */
export const DIFFICULTIES = ["Gentle", "Easy", "Fair", "Tricky", "Hard", "Very hard", "Fiendish"];

/** What is known of a deal beforehand. @param {{winnable?: boolean, difficulty?: number | null}} deal */
export const dealLabel = ({ winnable, difficulty }) =>
  difficulty ? `Winnable · ${DIFFICULTIES[difficulty - 1]}` : winnable ? "Winnable" : "";

/** @param {number} ms */
export function clock(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/**
 * With tenths, or with thousandths where that is what separates it from another result.
 * @param {Result} result @param {(Result | null | undefined)[]} [others]
 */
export function exactTime({ home, elapsed_ms: ms }, others = []) {
  const tenths = (/** @type {number} */ time) => Math.floor(time / 100);
  const isClose = others.some(
    (other) => other?.home === home && other.elapsed_ms !== ms && tenths(other.elapsed_ms) === tenths(ms),
  );
  return `${clock(ms)}.${String(ms % 1000)
    .padStart(3, "0")
    .slice(0, isClose ? 3 : 1)}`;
}

/** @param {number} number */
export function ordinal(number) {
  const rule = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number.toLocaleString("en") + ({ one: "st", two: "nd", few: "rd" }[String(rule)] ?? "th");
}

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** A daily's date, which must not slip a day in the reader's zone. @param {string} date */
export const day = (date) =>
  new Date(date).toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });

/** A daily's date as it is, or a moment in the reader's zone. @param {string | number} when */
export const shortDay = (when) =>
  new Date(when).toLocaleDateString("en-GB", {
    day: "numeric",
    month: "short",
    timeZone: typeof when === "string" ? "UTC" : undefined,
  });

/** In the reader's zone. @param {number} ms */
export const moment = (ms) => `${shortDay(ms)}, ${new Date(ms).toLocaleTimeString("en-GB", { timeStyle: "short" })}`;

/** @param {string} date @param {number} days */
export const shifted = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** @param {number} number */
export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toLocaleString("en")}`;

/** A question mark says that it is provisional. @param {number} points @param {boolean | undefined} provisional */
export const rating = (points, provisional) => `${points}${provisional ? "?" : ""}`;

/** The options that the title leaves out. @param {Game["rules"]} rules */
export const optionNames = (rules) =>
  [
    rules.passes && `${rules.passes} ${rules.passes === 1 ? "pass" : "passes"}`,
    rules.scoring === "vegas" && "Vegas scoring",
    rules.scoring === "cards" && "Points per card",
    rules.timed && "Timed scoring",
    rules.must_play === false && "Cards may be held back",
    { free: "Free undo", safe: "Safe undo", off: "No undo" }[String(rules.undo)],
  ].filter((option) => typeof option === "string");

/** @param {Result} result */
export const outcome = (result) =>
  result.home === 52 ? `Won in ${clock(result.elapsed_ms)}` : `${count(result.home, "card")} home`;

/**
 * Both figures by which results are compared. The time is that of the last card home, not of the whole game.
 * @param {Result} result @param {(Result | null | undefined)[]} [others]
 */
export function fullOutcome(result, others) {
  if (result.home === 52) return `Won in ${exactTime(result, others)}`;
  return result.elapsed_ms
    ? `${count(result.home, "card")}, the last at ${exactTime(result, others)}`
    : outcome(result);
}

export const HOW_RANKED = "Ranked by cards home, then by when the last of them got there.";

/**
 * Adds the end of their id to each name that two of the players share.
 * @template {{id: string, name: string}} Named
 * @param {Named[]} players
 * @returns {Named[]}
 */
export function toldApart(players) {
  const fold = (/** @type {string} */ name) => name.normalize("NFKC").toLowerCase();
  /** @type {Map<string, Set<string>>} */
  const holders = new Map();
  for (const { id, name } of players) holders.set(fold(name), (holders.get(fold(name)) ?? new Set()).add(id));
  return players.map((player) =>
    Number(holders.get(fold(player.name))?.size) > 1
      ? { ...player, name: `${player.name} #${player.id.slice(-3)}` }
      : player,
  );
}

/**
 * `toldApart`, for rows that each have a player.
 * @template {{player: {id: string, name: string}}} Row
 * @param {Row[]} rows
 * @returns {Row[]}
 */
export const rowsToldApart = (rows) =>
  toldApart(rows.map((row) => row.player)).map((player, index) => ({ ...rows[index], player }));

/** @type {Record<NonNullable<Today["off_board"]>, string>} */
export const OFF_BOARD = {
  too_fast: "Your result came faster than people play, so it is off the board until the operator has looked at it.",
  hidden: "The operator has taken your result off the board.",
  bot: "This player is a declared bot, so its results stay off the board.",
  banned: "The operator has banned this player, so its results stay off the board.",
};

/** The link that starts a practice game. @param {Game["rules"]} rules @param {Record<string, string>} [deal] */
export function playLink({ game, ...options }, deal = {}) {
  const given = Object.entries({ ...deal, ...options }).filter(([, value]) => value !== null);
  const query = new URLSearchParams(given.map(([option, value]) => [option, String(value)])).toString();
  return `/play/${game}${query && `?${query}`}`;
}

/** @param {Game} game */
export function dealName({ seed, numbered }) {
  const [numbering, number] = numbered?.split(" ") ?? [];
  return numbered ? `${numbering === "pysol" ? "PySolFC" : "Microsoft"} deal ${number}` : seed ? `“${seed}”` : "";
}

/** @param {Game} game */
export const titleOf = (game) => (game.challenge ? CHALLENGES[game.challenge].title : gameTitle(game.rules));

const KINDS = { practice: "Practice", daily: "Daily", race: "Race", duel: "Ghost race", event: "Event" };

/** @param {Game} game */
export const kindOf = (game) => KINDS[game.race ? "race" : game.kind];
