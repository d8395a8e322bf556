// /tv: shows the liveliest race or game, moves on when it goes quiet, and gives every race that it saw its result.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { gameTitle, toldApart } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { emptyState, showPage } from "../../ui/page.js";
import { headline, standings, steps, whyItEnded } from "../races/standings.js";
import { wall } from "../races/wall.js";
import { viewRace } from "../seats/seats.js";
import { watchScreen } from "./game.js";

/**
 * @import { Game, Race } from "../../protocol"
 * @import { Followed } from "../races/race.js"
 * @import { Scope } from "../../ui/scope.js"
 * @typedef {Followed & {scope: Scope, movedAt: number, onChange?: () => void}} Channel
 */

const LOOK_EVERY_MS = 2000;
const PATIENCE_MS = 15_000;
const RESULT_MS = 8000;
const MOST_RACES = 4;

/** @param {Race} race */
const movesIn = (race) => race.players.reduce((sum, racer) => sum + racer.moves, 0);

/** Calls `onFinish` once. @param {Scope} scope @param {string} code @param {(race: Race) => void} onFinish @returns {Promise<Channel>} */
async function followRace(scope, code, onFinish) {
  const watch = async () => /** @type {Race} */ (await scope.ask("watch", { race: code }));
  viewRace(scope, code);
  let receivedAt = 0;
  /** @type {Channel} */
  const channel = {
    scope,
    race: await watch(),
    movedAt: performance.now(),
    cameLate: false,
    timeLeft: (ms) => Math.max(0, (ms ?? 0) - (performance.now() - receivedAt)),
    leaveTable() {},
    accept(race) {
      if (race.race !== code) return;
      receivedAt = performance.now();
      if (movesIn(race) !== movesIn(channel.race)) channel.movedAt = receivedAt;
      channel.race = { ...race, players: toldApart(race.players) };
      if (race.status !== "finished") return channel.onChange?.();
      scope.end();
      onFinish(channel.race);
    },
  };
  scope.onPush("race", channel.accept);
  scope.onReconnect(async () => channel.accept(await watch()));
  channel.accept(channel.race);
  return channel;
}

/** @param {Scope} scope */
export async function tvScreen(scope) {
  /** @type {Map<string, Channel>} */
  const races = new Map();
  /** @type {Race[]} */
  const results = [];
  let showing = { id: "", scope: scope.child() };
  let [holdUntil, resultUntil, isTuning] = [0, 0, false];

  /** @param {string} id */
  function cutTo(id) {
    showing.scope.end();
    showing = { id, scope: scope.child() };
    holdUntil = 0;
    return showing.scope;
  }

  /** @param {Race} race */
  function onFinish(race) {
    races.delete(race.race);
    results.push(race);
    showNextResult();
  }

  /** Returns whether a result is on. */
  function showNextResult() {
    const race = performance.now() >= resultUntil && results.shift();
    if (race) {
      cutTo("result");
      resultUntil = performance.now() + RESULT_MS;
      showResult(race);
    }
    return performance.now() < resultUntil;
  }

  /** @param {Channel} channel */
  function showRace(channel) {
    const programme = cutTo(channel.race.race);
    channel.onChange = wall(programme, channel);
    programme.onEnd(() => delete channel.onChange);
    channel.onChange();
  }

  /** A game keeps the screen for as long as it keeps moving. @param {string} id */
  async function showGame(id) {
    const programme = cutTo(id);
    const game = /** @type {Game} */ (await scope.ask("watch", { game: id }));
    if (programme.ended) return void server.ask("unwatch", { game: id });
    programme.onPush("game", (pushed) => {
      if (pushed.game === id && pushed.piles) holdUntil = performance.now() + PATIENCE_MS;
    });
    watchScreen(programme, game, () => {
      holdUntil = 0;
    });
  }

  function showNothing() {
    cutTo("nothing");
    const play = button(t("Play today’s deals"), "/", { kind: "primary" });
    const text = t("The next game to start will show here by itself.");
    showPage(t("TV"), emptyState("?? ?? ??", h("h1", {}, t("Nothing on just now")), text, play));
  }

  async function tune() {
    const live = await scope.ask("live", {});
    for (const { race: code } of live.races.filter(({ race }) => !races.has(race)).slice(0, MOST_RACES - races.size)) {
      const channel = await followRace(scope.child(), code, onFinish);
      if (!channel.scope.ended) races.set(code, channel);
    }
    if (showNextResult()) return;
    const running = [...races.values()].filter(({ race }) => race.status === "running");
    const isLively = (/** @type {Channel | undefined} */ channel) =>
      channel && performance.now() - channel.movedAt < PATIENCE_MS;
    const [latest] = running.sort((one, other) => other.movedAt - one.movedAt);
    const inRaces = running.flatMap(({ race }) => race.players.map((racer) => racer.game));
    const games = live.games.filter(({ game }) => !inRaces.includes(game));
    const best = (games.find((game) => game.table) ?? games[0])?.game;
    if (isLively(races.get(showing.id))) return;
    if (latest && (isLively(latest) || !best)) return showing.id === latest.race.race || showRace(latest);
    if (performance.now() < holdUntil || showing.id === (best ?? "nothing")) return;
    return best ? showGame(best) : showNothing();
  }

  async function look() {
    if (isTuning) return;
    isTuning = true;
    await tune().finally(() => {
      isTuning = false;
    });
  }

  await look();
  scope.every(LOOK_EVERY_MS, () => server.online && look());
}

/** @param {Race} race */
function showResult(race) {
  const eyebrow = h("p", "eyebrow", `${t("Race")} · ${gameTitle(race.rules)}`);
  const hero = h("div", "hero centred", eyebrow, h("h1", {}, headline(race)), whyItEnded(race));
  showPage(
    t("TV"),
    h("div", "columns finish", h("div", "stack", hero, steps(race)), h("section", "panel", standings(race))),
  );
}
