// /play/GAME starts a practice game. /game/ID is my table, someone else's live game, or a replay.

import { server } from "../connection.js";
import { h } from "../lib/dom.js";
import { copy, publicLink } from "../lib/share.js";
import { isOn } from "../lib/storage.js";
import { go, relink } from "../navigation.js";
import { resultSheet } from "../sheets/result.js";
import { liveStats, ownerLink, showFelt, titleOf, tool, watcherCount } from "./felt.js";
import { raceGhosts } from "./ghosts.js";
import { replayScreen } from "./replay.js";
import { showStage } from "./stage.js";
import { watchedTable } from "./watched.js";

/**
 * @import { AskPlay, Game } from "../protocol"
 * @import { Scope } from "../scope.js"
 */

/** @type {Record<string, string[]>} */
const OPTIONS = { klondike: ["draw", "passes", "scoring", "timed", "undo"], calculation: ["must_play", "undo"] };
/** @type {Record<string, boolean | null>} */
const WORDS = { true: true, false: false, yes: true, no: false, null: null, unlimited: null };

/** A link's text as the value that it stands for. The server judges it. @param {string} option @param {string} typed */
function optionValue(option, typed) {
  const text = typed.trim().toLowerCase();
  if (["timed", "must_play", "winnable"].includes(option))
    return { ...WORDS, 1: true, 0: false, on: true, off: false }[text] ?? text;
  return Object.hasOwn(WORDS, text) ? WORDS[text] : /^\d+$/.test(text) ? Number(text) : text;
}

/** @param {URLSearchParams} query @returns {AskPlay["deal"]} */
function dealIn(query) {
  const [seed, game, difficulty] = ["seed", "again", "difficulty"].map((name) => query.get(name)?.trim());
  if (seed) return { seed };
  if (game) return { game, moves: Number(query.get("moves")) };
  if (difficulty) return { winnable: true, difficulty: Number(difficulty) };
  return optionValue("winnable", query.get("winnable") ?? "") === true ? { winnable: true } : null;
}

/** @param {string} game @param {URLSearchParams} query @returns {Omit<AskPlay, "type">} */
export function rulesAndDeal(game, query) {
  const given = OPTIONS[game].filter((option) => query.get(option));
  const options = given.map((option) => [option, optionValue(option, String(query.get(option)))]);
  const deal = dealIn(query);
  return { rules: { game, ...Object.fromEntries(options) }, deal };
}

/** @param {Scope} scope @param {string} which */
export async function practiceScreen(scope, which) {
  playAlone(scope, await scope.ask("play", rulesAndDeal(which, new URLSearchParams(location.search))));
}

/** @param {Scope} scope @param {Game} game */
export function playAlone(scope, game) {
  relink(`/game/${game.game}`);
  const invite = tool("Link", "eye", () => copy(publicLink(`/game/${game.game}`)));
  invite.title = "Copy a link for others to watch this game";
  const strip = (game.ghost || (game.ranked && !isOn("hideGhosts"))) && h("div", "race-strip ghosts");
  const hints = !game.ranked && !game.race && !game.ghost;
  const player = showStage(scope, game, { onEnd: resultSheet, tools: [invite], strip, hints });
  if (strip) raceGhosts(scope, strip, player);
}

/** @param {Scope} scope @param {string} id */
export async function gameScreen(scope, id) {
  const game = /** @type {Game} */ (await scope.ask("watch", { game: id }));
  if (game.status !== "playing")
    return replayScreen(scope, game, game.owner !== server.player.id || location.search === "?replay");
  if (game.owner !== server.player.id) return watchScreen(scope, game, () => go(`/game/${id}`, { replace: true }));
  const inRace = game.race && (await scope.ask("race_join", { race: game.race }).catch(() => null));
  if (inRace && inRace.status === "running") return go(`/race/${game.race}`, { replace: true });
  playAlone(scope, game);
}

/** @param {Scope} scope @param {Game} game @param {() => void} afterwards */
export function watchScreen(scope, game, afterwards) {
  const figures = liveStats(scope, game);
  let hasEnded = false;
  const table = watchedTable(scope, game, (latest) => {
    figures.update(latest);
    if (latest.status === "playing" || hasEnded) return;
    hasEnded = true;
    scope.after(3500, afterwards);
  });
  const live = h("span", "live-mark", "Live");
  showFelt({
    title: titleOf(game),
    subtitle: h("span", {}, live, ownerLink(game), watcherCount(scope, { game: game.game })),
    stats: figures.element,
    body: table,
    tools: [
      game.race && tool("Whole race", "people", `/race/${game.race}/watch`),
      tool("Link", "copy", () => copy(publicLink(`/game/${game.game}`))),
      tool("Play today’s", "cards", "/"),
    ],
  });
}
