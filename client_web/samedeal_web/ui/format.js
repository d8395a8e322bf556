// Times, ranks and rules in words.

import { DECLARED } from "../games/declared.js";
import { GAMES } from "../games/index.js";
import { server } from "../net/connection.js";
import { localName } from "./dom.js";
import { dateText, listed, numeral, t } from "./language.js";

/** @import { Game, Result, Today } from "../protocol" */

/** @param {Game["rules"]} rules */
export function gameTitle(rules) {
  const { title, titleWith } = GAMES[String(rules.game)];
  return titleWith?.(rules) ?? title;
}

/** Without one a game has no hints, reviews or bots. @param {Game["rules"]} rules */
export const hasSolver = (rules) => DECLARED[String(rules.game)].hasSolver;

/** The cards that a win has home. A result leaves that out where it is one deck. @param {{goal?: number}} result */
export const goalOf = ({ goal }) => goal ?? 52;

/** @param {{home: number, goal?: number}} result */
export const isWin = (result) => result.home === goalOf(result);

/** @param {{home: number, goal?: number}} result */
export const outOfGoal = (result) => `${result.home}/${goalOf(result)}`;

/** @param {{home: number, goal?: number}} result */
export const cardsHome = (result) => t("{count} of {goal} cards", { count: result.home, goal: goalOf(result) });

export const CHALLENGES = Object.fromEntries(
  Object.entries(GAMES).flatMap(([game, { title, challenges = {} }]) =>
    Object.entries(challenges).map(([key, { options, ...words }]) => {
      const rules = { game, ...options };
      return [key, { ...words, rules, game: title, title: gameTitle(rules) }];
    }),
  ),
);

export const CHALLENGE_NAMES = /** @type {Today["challenge"][]} */ (Object.keys(CHALLENGES));

const DECIMAL_SIGN = numeral(0.5)[1];

/** @param {number} grade From 1 to 7. */
export const difficultyName = (grade) => (grade <= 2 ? t("Easy") : grade <= 4 ? t("Medium") : t("Hard"));

/** What is known of a deal beforehand. @param {{winnable?: boolean, difficulty?: number | null}} deal */
export const dealLabel = ({ winnable, difficulty }) =>
  difficulty ? `${t("Winnable")} · ${difficultyName(difficulty)}` : winnable ? t("Winnable") : "";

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
  return `${clock(ms)}${DECIMAL_SIGN}${String(ms % 1000)
    .padStart(3, "0")
    .slice(0, isClose ? 3 : 1)}`;
}

/** @param {number} place */
export const ordinal = (place) => t("{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", { place });

/** @param {number} place @param {number} total */
export const placeAmong = (place, total) => t("{place} of {total}", { place: ordinal(place), total });

/** A place is told unasked only where it is good news. @param {number | null | undefined} place @param {number} total */
export const goodPlace = (place, total) =>
  place && 2 * place <= total + 1 && total > 1 ? placeAmong(place, total) : "";

/** Labels that stand alone, never inside a sentence. @satisfies {Record<string, (count: number) => string>} */
export const counted = {
  members: (count) => t("{count, plural, one {# member} other {# members}}", { count }),
  moves: (count) => t("{count, plural, one {# move} other {# moves}}", { count }),
  players: (count) => t("{count, plural, one {# player} other {# players}}", { count }),
  races: (count) => t("{count, plural, one {# race} other {# races}}", { count }),
};

/** It is named unless it is this one. @param {string | number} when */
const yearOf = (when) =>
  new Date(when).getUTCFullYear() === Number(server.day.date.slice(0, 4)) ? undefined : "numeric";

/** A daily's date, which must not slip a day in the reader's zone. @param {string} date */
export const day = (date) =>
  dateText(date, { weekday: "long", day: "numeric", month: "long", year: yearOf(date), timeZone: "UTC" });

/** A daily's date as it is, or a moment in the reader's zone. @param {string | number} when */
export const shortDay = (when) =>
  dateText(when, {
    day: "numeric",
    month: "short",
    year: yearOf(when),
    timeZone: typeof when === "string" ? "UTC" : undefined,
  });

/** @param {string} date */
export const monthOf = (date) => dateText(date, { month: "long", year: "numeric", timeZone: "UTC" });

/** @param {number} ms */
export const timeOfDay = (ms) => dateText(ms, { hour: "numeric", minute: "2-digit" });

/** In the reader's zone. @param {number} ms */
export const moment = (ms) => dateText(ms, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** @param {number} index From Monday. @param {"long" | "short" | "narrow"} width */
export const weekday = (index, width) => dateText(shifted("2024-01-01", index), { weekday: width, timeZone: "UTC" });

/** @param {string} monday */
export const weekFrom = (monday) =>
  t("{first} to {last}", { first: shortDay(monday), last: shortDay(shifted(monday, 6)) });

/** @param {number} total */
export const hoursAndMinutes = (total) =>
  total < 60
    ? t("{minutes} min", { minutes: total })
    : t("{hours} h {minutes} min", { hours: Math.floor(total / 60), minutes: total % 60 });

/** @param {string} date @param {number} days */
export const shifted = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** @param {number} progress */
export const percent = (progress) => numeral(progress / 100, { style: "percent" });

/** @param {number} number */
export const signed = (number) => `${number < 0 ? "−" : "+"}${numeral(Math.abs(number))}`;

/** A question mark says that it is provisional. @param {number} points @param {boolean | undefined} provisional */
export const rating = (points, provisional) => `${points}${provisional ? "?" : ""}`;

/** The options that the title leaves out. @param {Game["rules"]} rules */
export const optionNames = (rules) =>
  [
    rules.passes &&
      t("{count, plural, one {# pass} other {# passes}} through the stock", { count: Number(rules.passes) }),
    rules.scoring === "vegas" && t("Vegas scoring"),
    rules.scoring === "cards" && t("Points per card"),
    rules.timed && t("Timed scoring"),
    rules.must_play === false && t("Cards may be held back"),
    { free: t("Undo any move"), safe: t("Undo until a new card shows"), off: t("No undo") }[String(rules.undo)],
  ].filter((option) => typeof option === "string");

/** @param {Result} result */
export const outcome = (result) =>
  isWin(result) ? t("Won in {time}", { time: clock(result.elapsed_ms) }) : cardsHome(result);

/**
 * Both figures by which results are compared. The time is that of the last card home, not of the whole game.
 * @param {Result} result @param {(Result | null | undefined)[]} [others]
 */
export function fullOutcome(result, others) {
  const time = exactTime(result, others);
  if (isWin(result)) return t("Won in {time}", { time });
  return result.elapsed_ms
    ? t("{count, plural, one {# card} other {# cards}}, the last at {time}", { count: result.home, time })
    : outcome(result);
}

/** @param {{outage_ms?: number}} played */
export const outageNote = ({ outage_ms }) =>
  outage_ms ? t("The server was down for {time}, which is left off the clock.", { time: clock(outage_ms) }) : "";

export const HOW_RANKED = t("Ranked by how many cards are cleared from play, then by when the last of them went.");

const LOOK_ALIKES = "авгеёзіїјкмнорсѕтухһԁԛԝүαβεζηικμνορτυχıɡ0";
const LIKE_A_SMALL_L = /(?<=[a-z])[I1|]+|(?<=[\p{L}\p{N}])[I1|]+(?=[a-z])/gu;
const LOOK_LIKE = "abreë3iïjkmhopcstyxhdqwyabezhikmnoptyxigo";

/** Without what nobody can see, and with Latin letters for those that pass for them. @param {string} name */
export const asItLooks = (name) =>
  [
    ...name
      .normalize("NFKC")
      .replace(/[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]/gu, "")
      .replace(LIKE_A_SMALL_L, (found) => "l".repeat(found.length))
      .toLowerCase()
      .replace(/\p{Z}/gu, ""),
  ]
    .map((letter) => LOOK_LIKE[LOOK_ALIKES.indexOf(letter)] ?? letter)
    .join("");

/**
 * Adds the end of their id to each name that looks like another player's.
 * @template {{id: string, name: string}} Named
 * @param {Named[]} players
 * @returns {Named[]}
 */
export function toldApart(players) {
  const fold = (/** @type {string} */ name) => asItLooks(localName(name));
  /** @type {Map<string, Set<string>>} */
  const holders = new Map();
  for (const { id, name } of players) holders.set(fold(name), (holders.get(fold(name)) ?? new Set()).add(id));
  return players.map((player) =>
    Number(holders.get(fold(player.name))?.size) > 1
      ? { ...player, name: `${localName(player.name)} #${player.id.slice(-3)}` }
      : { ...player, name: localName(player.name) },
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

/** A few names, and how many more there are. @param {{name: string}[]} players @param {number} total */
export function someOf(players, total) {
  const [names, count] = [players.map((player) => localName(player.name)), total - players.length];
  return listed(count ? [...names, t("{count, plural, other {# more}}", { count })] : names);
}

/** @type {Record<NonNullable<Today["off_board"]>, string>} */
export const OFF_BOARD = {
  too_fast: t("Your result came faster than people play, so it is off the board until the operator has looked at it."),
  copied: t(
    "Your moves are very like an earlier game’s, so your result is off the board until the operator has looked at it.",
  ),
  no_move: t("You made no move, so this attempt is not on the board."),
  hidden: t("The operator has taken your result off the board."),
  bot: t("This player is a program, so its results stay off the board."),
  banned: t("The operator has banned this player, so its results stay off the board."),
};

/** Standard scoring is also what a game has when nobody chose any. @param {Pick<Game, "rules" | "shows_score">} game */
export const showsScore = ({ rules, shows_score }) =>
  Boolean(shows_score || rules.timed || (rules.scoring ?? "standard") !== "standard");

/** The link that starts a solo game. @param {Game["rules"]} rules @param {Record<string, string>} [deal] */
export function playLink(rules, deal = {}, shows_score = false) {
  const { game, ...options } = /** @type {Game["rules"]} */ (
    showsScore({ rules, shows_score }) ? rules : { ...rules, scoring: null }
  );
  const given = Object.entries({ ...deal, ...options }).filter(([, value]) => value !== null);
  const query = new URLSearchParams(given.map(([option, value]) => [option, String(value)])).toString();
  return `/play/${game}${query && `?${query}`}`;
}

/** The link to another try at a game's deal. @param {Game} game */
export function retryLink({ game, rules, makes_up, shows_score }) {
  const isIts = (/** @type {string} */ key) => gameTitle(CHALLENGES[key].rules) === gameTitle(rules);
  return makes_up
    ? `/daily/${CHALLENGE_NAMES.find(isIts)}/${makes_up}?play`
    : playLink(rules, { again: game }, shows_score);
}

/** @param {string} source @param {string} number */
export const numberedDeal = (source, number) => t("{source} deal {number}", { source, number });

/** @param {Game} game */
export function dealName({ seed, numbered }) {
  const [numbering, number] = numbered?.split(" ") ?? [];
  if (numbered) return numberedDeal(numbering === "pysol" ? "PySolFC" : "Microsoft", number);
  return isReadable(seed) ? t("“{seed}”", { seed: String(seed) }) : "";
}

/** A seed that the server made up is of no use to read. @param {string | undefined} seed */
export const isReadable = (seed) => Boolean(seed) && !/^[0-9a-f]{32}$/.test(String(seed));

/** @param {{refunded_ms?: number}} played */
export const refundNote = ({ refunded_ms }) =>
  t("{seconds} s of waiting for new cards on a slow line were left off the clock.", {
    seconds: numeral((refunded_ms ?? 0) / 1000, { maximumFractionDigits: 1 }),
  });

/** @param {Game} game */
export const titleOf = (game) => (game.challenge ? CHALLENGES[game.challenge].title : gameTitle(game.rules));

export const KINDS = {
  practice: t("Solo"),
  daily: t("Daily"),
  race: t("Race"),
  duel: t("Challenge"),
  event: t("Event"),
  match: t("Rated match"),
  puzzle: t("Puzzle"),
};

/** @param {Game} game */
export function kindOf(game) {
  if (game.makes_up) return t("Making up {date}", { date: shortDay(game.makes_up) });
  return game.retries ? t("Daily, another try") : KINDS[game.race ? "race" : game.kind];
}
