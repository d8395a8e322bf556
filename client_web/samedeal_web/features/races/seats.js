// The races in which I have a seat, followed from every screen, so that no start or result is missed.

import { Refusal, server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { placeAmong } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go, nameTab } from "../../ui/navigation.js";
import { news } from "../../ui/notices.js";
import { recall, remember } from "../../ui/storage.js";

/**
 * @import { Race } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @type {Map<string, Race>} */
const seats = new Map();
/** The race whose own screen is open. @type {string | undefined} */
let inView;
/** The race that the news is about. @type {string | undefined} */
let reported;

/** They are stored, for a result that comes after the page has closed. */
const stored = () => recall("seats")?.split(" ").filter(Boolean) ?? [];
/** @param {Race} race */
const mine = (race) => race.players.find((racer) => racer.id === server.player.id);
/** @param {Race} race */
const needsMe = (race) => ["countdown", "running"].includes(race.status) && mine(race)?.status === "playing";

export function followSeats() {
  server.addEventListener("race", (event) => {
    const { detail: race } = /** @type {CustomEvent<Race>} */ (event);
    if (seats.has(race.race) && race.race !== inView) acceptElsewhere(race);
  });
  server.addEventListener("online", () => new Set([...stored(), ...seats.keys()]).forEach(watch));
}

/** For seats that were taken on another device. @param {Race[]} races */
export function followAlso(races) {
  for (const race of races) if (!seats.has(race.race)) watch(race.race);
}

/** The race's own screen takes over, and gives it each snapshot. @param {Scope} scope @param {string} code */
export function viewRace(scope, code) {
  inView = code;
  if (reported === code) report();
  scope.onEnd(() => {
    inView = undefined;
    if (!server.online) return;
    // Followed again as a watcher, so that the others see that I am away, and no daily starts without me.
    server.ask("unwatch", { race: code });
    if (seats.has(code)) watch(code);
  });
  return keep;
}

/** @param {string} code */
async function watch(code) {
  if (code === inView) return;
  try {
    const race = /** @type {Race} */ (await server.ask("watch", { race: code }));
    if (code !== inView) acceptElsewhere(race);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "not_found") store(code, undefined);
  }
}

/** @param {Race} race */
function keep(race) {
  const isHeld = mine(race) && race.status !== "finished" && !(race.rated && race.status === "lobby");
  store(race.race, isHeld ? race : undefined);
}

/** @param {string} code @param {Race | undefined} race */
function store(code, race) {
  if (race) seats.set(code, race);
  else seats.delete(code);
  remember("seats", [...stored().filter((other) => other !== code), ...(race ? [code] : [])].join(" ") || null);
  nameTab({ news: [...seats.values()].some(needsMe) ? t("Your race is on") : "" });
}

/** @param {Race} race */
function acceptElsewhere(race) {
  const [before, place] = [seats.get(race.race), mine(race)?.place];
  keep(race);
  if (!seats.has(race.race)) server.ask("unwatch", { race: race.race });
  if (race.status === "finished" && place) {
    report(race, t("Your race is over: {place}.", { place: placeAmong(place, race.players.length) }), t("Result"));
  } else if (!needsMe(race)) {
    if (reported === race.race) report();
  } else if (before?.status === "lobby" && !document.hidden && !document.querySelector(".playing.counts")) {
    go(`/race/${race.race}`);
  } else if (!before || !needsMe(before)) report(race, t("Your race has begun."), t("Play"));
}

/** With no race, clears the news. @param {Race} [race] */
function report(race, text = "", action = "") {
  reported = race?.race;
  if (!race) return news();
  news(
    h("span", {}, text),
    button(action, `/race/${race.race}`, { kind: "small gold" }),
    button(t("Dismiss"), () => report(), { kind: "bare", icon: "close" }),
  );
}
