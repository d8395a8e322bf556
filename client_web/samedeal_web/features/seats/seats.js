// The one place that knows where I am seated, in races and in events' rounds. It reads every answer and push,
// so no screen has to tell it anything. It takes me to my cards, or else shows the way to them.

import { Refusal, server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { placeAmong } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go, nameTab } from "../../ui/navigation.js";
import { news, toast } from "../../ui/notices.js";
import { here } from "../../ui/site.js";
import { recall, remember } from "../../ui/storage.js";
import { isHeldBy } from "./holds.js";

/**
 * @import { EventPage, Messages, Race } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @typedef {{id: string, link: string, text: string, action: string, tab?: string}} Notice
 */

const WARNING_MS = 10_000;

/** The races in which I have a seat, and the lobbies whose host may let me back in. @type {Map<string, Race>} */
const races = new Map();
/** The latest of each event that I have entered. @type {Map<string, EventPage>} */
const events = new Map();
/** Tables that I have waited for, and will be taken to once. @type {Set<string>} */
const awaited = new Set();
/** Each table calls once, so that someone who walks away from it is left alone. @type {Set<string>} */
const called = new Set();
/** @type {Set<string>} */
const dismissed = new Set();
/** @type {Map<string, number>} */
const warnings = new Map();
/** The last thing that happened to a seat while I was on another screen. @type {Notice | undefined} */
let story;
/** The race that a screen is following. @type {string | undefined} */
let onScreen;
const changes = new EventTarget();

/** Codes are stored, for a result that comes after the page has closed. */
const stored = () => recall("seats")?.split(" ").filter(Boolean) ?? [];

export const heldRaces = () => new Set([...stored(), ...races.keys()]);

/** @param {Race | undefined} race */
export const mySeat = (race) => race?.players.find((racer) => racer.id === server.player.id);

/** @param {Race | undefined} race */
export const isRemoved = (race) => Boolean(race?.removed.some((player) => player.id === server.player.id));

/** @param {string} link */
const isAt = (link) => here().toLowerCase() === link.toLowerCase() && !location.search.includes("edition=");

export function followSeats() {
  server.addEventListener("message", (event) => {
    const { detail: message } = /** @type {CustomEvent<Messages[keyof Messages]>} */ (event);
    if (message.type === "race") onRace(message);
    else if (message.type === "event") onEvent(message);
    else if (message.type === "notice" && message.about === "seats") askForSeats();
  });
  server.addEventListener("online", () => {
    events.clear(); // The server pushes those that still go on.
    const known = heldRaces();
    known.forEach(watch);
    askForSeats(known);
    update();
  });
  addEventListener("popstate", () => queueMicrotask(update));
  document.addEventListener("visibilitychange", update);
}

/** @param {Scope} scope @param {() => unknown} listener Is called when a seat is taken or lost, or its race moves on. */
export const onSeatsChange = (scope, listener) => scope.listen(changes, "change", listener);

/** A screen follows the race until `scope` ends. @param {Scope} scope @param {string} code */
export function viewRace(scope, code) {
  onScreen = code;
  scope.onEnd(() => {
    onScreen = undefined;
    if (!server.online) return;
    // Followed again as a watcher, so that the others see that I am away, and no daily starts without me.
    // That waits for the answer, since a seat that was asked for may be granted only now.
    server.ask("unwatch", { race: code }).then(() => (races.has(code) ? watch(code) : undefined));
  });
}

/** @param {Scope} scope @param {string} code */
export function viewEvent(scope, code) {
  scope.unwatchAtEnd({ event: code }); // An entrant goes on following it.
  update();
}

/** Finds the seats that were taken on another device, or whose answer was lost. @param {Set<string>} [watched] */
async function askForSeats(watched) {
  for (const code of (await server.ask("seats", {})).races) if (!races.has(code) && !watched?.has(code)) watch(code);
}

/** @param {string} code */
async function watch(code) {
  if (code === onScreen) return;
  try {
    await server.ask("watch", { race: code });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "not_found") keep(code, undefined);
    update();
  }
}

/** @param {Race} race */
function onRace(race) {
  const [code, before] = [race.race, races.get(race.race)];
  const wasSeated = before ? Boolean(mySeat(before)) : stored().includes(code);
  const mayReturn = race.status === "lobby" && isRemoved(race) && (wasSeated || before || code === onScreen);
  const isKept = (mySeat(race) && race.status !== "finished") || mayReturn;
  if (!isKept && !before && !wasSeated) return;
  keep(code, isKept ? race : undefined);
  if (mySeat(race) && race.status === "lobby") awaited.add(code);
  if (!isKept && code !== onScreen && !(race.rated && race.status === "lobby")) server.ask("unwatch", { race: code });
  tellOf(race, wasSeated, isRemoved(before));
  if (before?.status !== race.status || wasSeated !== Boolean(mySeat(race))) changes.dispatchEvent(new Event("change"));
  queueMicrotask(update); // The screen in view gets the message first.
}

/** @param {string} code @param {Race | undefined} race */
function keep(code, race) {
  if (race) races.set(code, race);
  else races.delete(code);
  const others = stored().filter((other) => other !== code);
  remember("seats", [...others, ...(mySeat(race) ? [code] : [])].join(" ") || null);
}

/** @param {Race} race @param {boolean} wasSeated @param {boolean} wasRemoved */
function tellOf(race, wasSeated, wasRemoved) {
  const [seat, link] = [mySeat(race), `/race/${race.race}`];
  /** @param {string} text @param {string} action */
  function tell(text, action) {
    story = { id: `${race.race} ${race.version}`, link, text, action };
  }
  if (race.status === "finished" && seat?.place) {
    const place = placeAmong(seat.place, race.players.length);
    const isPlain = race.void || race.players.every((racer) => racer.place === seat.place);
    if (race.race === onScreen)
      story = undefined; // Older news would be taken for this race's.
    else tell(isPlain ? t("Your race is over.") : t("Your race is over: {place}.", { place }), t("Result"));
  } else if (seat || race.rated) {
    if (story?.link === link) story = undefined;
  } else if (wasSeated && isAt(link)) toast(t("You no longer have a seat in this race, but you can watch it."));
  else if (wasSeated && isRemoved(race)) tell(t("The host has removed you from the race."), t("Watch"));
  else if (wasSeated && race.status !== "lobby") tell(t("Your race began without you."), t("Go to it"));
  else if (wasRemoved && !isRemoved(race) && race.status === "lobby") {
    if (isAt(link)) go(link, { replace: true });
    else tell(t("The host has let you back into the race."), t("Take a seat"));
  }
}

/** @param {EventPage} event */
function onEvent(event) {
  const { event: code, me, round, next_round_at } = event;
  if (event.edition < (events.get(code)?.edition ?? 0)) return;
  clearTimeout(warnings.get(code));
  if (me && !me.left) events.set(code, event);
  else events.delete(code);
  if (me?.game) awaited.add(me.game);
  const wait = (next_round_at ?? 0) - WARNING_MS - server.now();
  const warn = () =>
    isAt(`/event/${code}`) || toast(t("Round {round} of your event starts in 10 seconds.", { round: round + 1 }));
  if (events.has(code) && wait >= 0 && wait < 2 ** 31) warnings.set(code, setTimeout(warn, wait));
  queueMicrotask(update);
}

/** Each table at which I have cards to play, or am about to. @returns {Notice[]} */
function tables() {
  const action = t("Play");
  const inRaces = [...races.values()]
    .filter((race) => race.status !== "lobby" && mySeat(race)?.status === "playing")
    .map(({ race }) => ({
      id: race,
      link: `/race/${race}`,
      text: t("Your race has begun."),
      tab: t("Your race is on"),
    }));
  const inRounds = [...events.values()]
    .filter(({ live, me }) => live && me?.game && (me.live?.status ?? "playing") === "playing")
    .map(({ event, me, round }) => ({
      id: String(me?.game),
      link: `/event/${event}`,
      text: t("Round {round} of your event has begun.", { round }),
      tab: t("Your round is on"),
    }));
  return [...inRaces, ...inRounds].map((table) => ({ ...table, action }));
}

function update() {
  const all = tables();
  const elsewhere = all.filter((table) => !isAt(table.link));
  const isBusy = elsewhere.length < all.length || isHeldBy("table");
  const due = elsewhere.find(({ id }) => awaited.has(id) && !called.has(id));
  for (const { id } of all) called.add(id);
  if (due && !isBusy && !document.hidden && !isHeldBy("bigScreen")) return go(due.link);
  if (story && isAt(story.link)) story = undefined;
  nameTab({ news: all[0]?.tab ?? "" });
  show([...elsewhere, !isBusy && story].find((notice) => notice && !dismissed.has(notice.id)));
}

/** @param {Notice | false | undefined} notice */
function show(notice) {
  if (!notice) return news();
  function dismiss() {
    if (notice) dismissed.add(notice.id);
    update();
  }
  news(
    h("span", {}, notice.text),
    button(notice.action, notice.link, { kind: "small gold" }),
    button(t("Dismiss"), dismiss, { kind: "bare", icon: "close" }),
  );
}
