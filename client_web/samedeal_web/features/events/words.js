// An event in words, for its page, its big screen and the lists.

import { server } from "../../net/connection.js";
import { name } from "../../ui/dom.js";
import { clock, count, gameTitle, optionNames } from "../../ui/format.js";

/** @import { EventPage, EventStanding } from "../../protocol" */

const HOUR_MS = 3_600_000;

/** In the reader's zone, which is named. @param {number} ms */
export function startTime(ms) {
  const date = new Date(ms).toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" });
  return `${date}, ${new Date(ms).toLocaleTimeString([], { hour: "numeric", minute: "2-digit", timeZoneName: "short" })}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds % 3600 === 0) return `${seconds / 3600} h`;
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

/** The time until the event moves on by itself, if it will. @param {EventPage} event */
export function timeLeft({ live, next_round_at }) {
  const at = live?.ends_at ?? next_round_at;
  return at === null ? null : Math.max(0, at - server.now());
}

/** @param {EventPage} event */
export function countdown(event) {
  const ms = timeLeft(event);
  if (ms === null) return "";
  const hours = Math.floor(ms / HOUR_MS);
  return hours < 24 ? clock(ms + 999) : `${count(Math.floor(hours / 24), "day")} ${hours % 24} h`;
}

/** What is happening, to stand before the countdown. @param {EventPage} event */
export function stage(event) {
  const { status, round, rounds, live, paused, owner, owner_name } = event;
  if (status === "cancelled") return ["Cancelled"];
  if (status === "finished") return verdict(event);
  if (live) return [`Round ${round} of ${rounds}`];
  if (paused) return [`Paused after round ${round} of ${rounds}`];
  const ms = timeLeft(event);
  if (ms === 0) return ["Finding a deal that can be won…"];
  if (ms !== null) return [round ? `Round ${round + 1} of ${rounds} starts in` : "Starts in"];
  const what = round ? `round ${round + 1} of ${rounds}` : "it";
  return owner === server.player.id
    ? [`Waiting for you to start ${what}`]
    : ["Waiting for ", name(owner_name), ` to start ${what}`];
}

/** @param {EventPage} event */
function verdict({ standings }) {
  const winners = standings.filter((row) => row.rank === 1 && row.points > 0);
  if (winners.length !== 1) return [winners.length ? "It’s a tie" : "Nobody played"];
  return [name(winners[0].player.name), " wins"];
}

/** @param {EventPage} event */
export const terms = ({ rules, rounds, time_limit_s, repeat }) => [
  gameTitle(rules),
  `${count(rounds, "round")} of ${duration(time_limit_s)}`,
  ...optionNames(rules),
  ...(repeat ? [repeat === "daily" ? "Every day" : "Every week"] : []),
];

/** @param {EventStanding} row */
export const nameOf = (row) => (row.declared_bot ? `Bot: ${row.player.name}` : row.player.name);

/** @param {EventPage} event */
export const isEntered = ({ me }) => Boolean(me && !me.left);

/** Its own link, which for one that repeats names the edition. @param {EventPage} event */
export const resultsPath = ({ event, edition, repeat }, file = "") =>
  `/event/${event}${file}${repeat || edition > 1 ? `?edition=${edition}` : ""}`;
