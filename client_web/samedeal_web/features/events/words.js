// An event in words, for its page, its big screen and the lists.

import { server } from "../../net/connection.js";
import { name } from "../../ui/dom.js";
import { clock, gameTitle, optionNames } from "../../ui/format.js";
import { dateText, rich, t } from "../../ui/language.js";

/** @import { EventPage, EventStanding } from "../../protocol" */

const HOUR_MS = 3_600_000;

export const AFTER_OUTAGE = {
  delayed: t("The server was down at the start, so there are two minutes for everyone to come back."),
  replayed: t("The server went down during the round, so it will be played again with a new deal."),
};

export const PROVISIONAL = t("Provisional: a result is waiting for a moderator.");

/** In the reader's zone, which is named. @param {number} ms */
export const startTime = (ms) =>
  dateText(ms, {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds % 3600 === 0) return t("{hours} h", { hours: seconds / 3600 });
  return seconds % 60 === 0 ? t("{minutes} min", { minutes: seconds / 60 }) : t("{seconds} s", { seconds });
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
  return hours < 24
    ? clock(ms + 999)
    : t("{days, plural, one {# day} other {# days}} {hours} h", { days: Math.floor(hours / 24), hours: hours % 24 });
}

/** What is happening, to stand before the countdown. @param {EventPage} event */
export function stage(event, isForTheRoom = false) {
  const { status, round, rounds, live, paused, owner, owner_name } = event;
  if (status === "cancelled") return [t("Cancelled")];
  if (status === "finished") return verdict(event);
  if (live) return [t("Round {round} of {rounds}", { round, rounds })];
  if (paused) return [t("Paused after round {round} of {rounds}", { round, rounds })];
  const ms = timeLeft(event);
  if (ms === 0) return [t("Finding a deal that can be won…")];
  if (ms !== null)
    return [round ? t("Round {round} of {rounds} starts in", { round: round + 1, rounds }) : t("Starts in")];
  if (owner === server.player.id && !isForTheRoom)
    return [
      round
        ? t("Waiting for you to start round {round} of {rounds}", { round: round + 1, rounds })
        : t("Waiting for you to start it"),
    ];
  return round
    ? rich("Waiting for {name} to start round {round} of {rounds}", {
        name: name(owner_name),
        round: round + 1,
        rounds,
      })
    : rich("Waiting for {name} to start it", { name: name(owner_name) });
}

/** @param {EventPage} event */
function verdict({ standings }) {
  const winners = standings.filter((row) => row.rank === 1 && row.points > 0);
  if (winners.length !== 1) return [winners.length ? t("It’s a tie") : t("Nobody played")];
  return rich("{name} wins", { name: name(winners[0].player.name) });
}

/** @param {EventPage} event */
export const terms = ({ rules, rounds, time_limit_s, repeat }) => [
  gameTitle(rules),
  t("{count, plural, one {# round} other {# rounds}} of {duration}", {
    count: rounds,
    duration: duration(time_limit_s),
  }),
  ...optionNames(rules),
  ...(repeat ? [repeat === "daily" ? t("Every day") : t("Every week")] : []),
];

/** @param {EventStanding} row */
export const nameOf = (row) => (row.declared_bot ? t("Bot: {name}", { name: row.player.name }) : row.player.name);

/** @param {EventPage} event */
export const isEntered = ({ me }) => Boolean(me && !me.left);

/** Its own link, which for one that repeats names the edition. @param {EventPage} event */
export const resultsPath = ({ event, edition, repeat }, file = "") =>
  `/event/${event}${file}${repeat || edition > 1 ? `?edition=${edition}` : ""}`;
