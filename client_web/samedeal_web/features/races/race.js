// /race/CODE: follows one race, and shows the part of it that is mine to see now.

import { Refusal } from "../../net/connection.js";
import { h, name } from "../../ui/dom.js";
import { fullOutcome, toldApart } from "../../ui/format.js";
import { rich, t } from "../../ui/language.js";
import { go, relink } from "../../ui/navigation.js";
import { closeSheets, toast } from "../../ui/notices.js";
import { viewRace } from "../seats/seats.js";
import { noSuchRace } from "./code.js";
import { lobby } from "./lobby.js";
import { podium } from "./podium.js";
import { isMe } from "./racers.js";
import { racing } from "./racing.js";
import { wall } from "./wall.js";

/**
 * @import { Race } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @typedef {{race: Race, cameLate: boolean, timeLeft: (ms: number | null) => number, accept: (race: Race) => void, leaveTable: () => void}} Followed
 * @typedef {(scope: Scope, followed: Followed) => () => void} Part Shows itself, and returns how to bring it up to date.
 */

/** @param {Scope} scope @param {string} typedCode */
export const raceWallScreen = (scope, typedCode) => raceScreen(scope, typedCode, true);

/** @param {Scope} scope @param {string} typedCode */
export async function raceScreen(scope, typedCode, onlyWatching = false) {
  const subject = { race: typedCode.toUpperCase() };
  const watch = async () => /** @type {Race} */ (await scope.ask("watch", subject));
  const join = async () =>
    onlyWatching ? watch() : scope.ask("race_join", subject).catch((refusal) => refusedASeat(refusal));
  /** @param {{code: string, message: string}} refusal */
  async function refusedASeat(refusal) {
    if (refusal.code !== "race_full" && refusal.code !== "not_allowed") throw refusal;
    toast(refusal.message);
    return watch();
  }

  viewRace(scope, subject.race);
  const first = await join().catch((error) => {
    if (!(error instanceof Refusal && error.code === "not_found")) throw error;
    return noSuchRace(subject.race);
  });
  if (!first) return;
  const lobbyNow = !onlyWatching && first.rematch_started && (await openRematch(scope, first));
  if (lobbyNow) return go(`/race/${lobbyNow}`, { replace: true });

  let receivedAt = 0;
  /** My own table stays in view until it says that it is done, even if the race ends first. */
  let atTable = false;
  let shownMyTable = false;
  /** @type {{part: Part, tables: number, scope: Scope, update: () => void} | undefined} */
  let shown;
  /** @type {Followed} */
  const followed = {
    race: first,
    cameLate: !onlyWatching && first.status !== "lobby" && !first.rated && !first.players.some(isMe),
    timeLeft: (ms) => Math.max(0, (ms ?? 0) - (performance.now() - receivedAt)),
    accept,
    leaveTable() {
      atTable = false;
      draw();
    },
  };

  /** @param {Race} race */
  function accept(race) {
    const before = followed.race;
    const amSeated = before.players.some(isMe);
    if (race.previous === subject.race && (onlyWatching || !amSeated))
      return go(`/race/${race.race}/watch`, { replace: true });
    if (race.race === subject.race && race.ladder && race.status === "lobby" && amSeated && !onlyWatching)
      return go(`/match/${race.ladder}`, { replace: true });
    if (race.race !== subject.race) return;
    followed.race = { ...race, players: toldApart(race.players) };
    receivedAt = performance.now();
    tellOfFinishers(before, followed.race);
    const me = race.players.find(isMe);
    atTable ||= !onlyWatching && race.status === "running" && me?.status === "playing" && !shownMyTable;
    shownMyTable ||= atTable;
    draw();
  }

  function draw() {
    const part = atTable ? racing : { lobby, countdown: lobby, running: wall, finished: podium }[followed.race.status];
    // Someone who missed the deal can still sit down, and the wall then needs another table.
    const tables = part === wall ? followed.race.players.length : 0;
    if (shown?.part !== part || shown.tables !== tables) {
      if (shown) closeSheets();
      shown?.scope.end();
      const partScope = scope.child();
      shown = { part, tables, scope: partScope, update: part(partScope, followed) };
    }
    shown.update();
  }

  relink(`/race/${subject.race}${onlyWatching ? "/watch" : ""}`);
  scope.onPush("race", accept);
  scope.onPush("reaction", ({ player, emoji }) =>
    float(emoji, followed.race.players.find((racer) => racer.id === player)?.name),
  );
  scope.onReconnect(async () => accept(await join()));
  accept(followed.race);
}

/** An old invite leads past every podium to the lobby that is open now. @param {Scope} scope @param {Race} race */
async function openRematch(scope, race) {
  let latest = /** @type {Race | null} */ (race);
  while (latest?.rematch) {
    const subject = { race: latest.rematch };
    latest = /** @type {Race | null} */ (await scope.ask("watch", subject).catch(() => null));
    if (latest?.status === "finished") await scope.ask("unwatch", subject);
  }
  const isOpen = latest?.status === "lobby" || (latest?.status !== "finished" && !race.players.some(isMe));
  return isOpen && latest?.race;
}

/** @param {Race} before @param {Race} race */
function tellOfFinishers(before, race) {
  if (before.status !== "running") return;
  for (const racer of race.players) {
    const wasPlaying = before.players.find((earlier) => earlier.id === racer.id)?.status === "playing";
    if (!wasPlaying || isMe(racer) || !racer.result) continue;
    if (racer.status === "won") toast(name(racer.name), `: ${fullOutcome(racer.result)}`);
    else if (racer.status === "lost" && race.status === "running")
      toast(
        ...rich("{name} stopped at {count, plural, one {# card} other {# cards}}", {
          name: name(racer.name),
          count: racer.result.home,
        }),
      );
  }
  if (
    race.status === "finished" &&
    race.challenge &&
    race.players.some((racer) => isMe(racer) && racer.status === "playing")
  ) {
    toast(t("The race is over. Your daily attempt goes on."));
  }
}

/** @param {string} emoji @param {string | undefined} sender */
function float(emoji, sender) {
  const bubble = h(
    "div",
    { class: "reaction", "aria-hidden": "true", "--across": Math.random() },
    h("span", {}, emoji),
    name(sender ?? ""),
  );
  document.body.append(bubble);
  setTimeout(() => bubble.remove(), 2400);
}
