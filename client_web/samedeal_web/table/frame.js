// The frame around tables: the whole window, with a bar on top and no scrolling.

import { server } from "../net/connection.js";
import { button, fill, h, icon, meter, name } from "../ui/dom.js";
import { clock, outcome, showsScore } from "../ui/format.js";
import { rich, t, tAs } from "../ui/language.js";
import { show } from "../ui/navigation.js";
import { stat } from "../ui/page.js";

/**
 * @import { Child } from "../ui/dom.js"
 * @import { Game } from "../protocol"
 * @import { Scope } from "../ui/scope.js"
 */

/** @param {{title: string, subtitle: Child, stats?: Child, control?: Child, strip?: Child, body: Child, tools: Child[]}} parts */
export function showTableFrame({ title, subtitle, stats, control, strip, body, tools }) {
  const back = button(tAs("the start page", "Home"), "/", { kind: "bare", icon: "back" });
  const bar = h("div", "bar", back, h("div", "titles", h("h1", {}, title), h("p", {}, subtitle)), stats, control);
  const parts = [bar, h("div", "strip", strip), h("div", "surface", body), h("div", "tools", tools)];
  show(title, h("main", "felt", parts));
}

/** @param {string} label @param {string} picture @param {string | (() => unknown)} action */
export const tool = (label, picture, action) => button(label, action, { kind: "tool", icon: picture });

/** The server's own bots have no profile. @param {Game} game */
export function ownerLink(game) {
  const text = name(game.name ?? server.player.name);
  return game.owner.startsWith("bot-") ? text : h("a", { href: `/player/${game.owner}` }, text);
}

/** @param {{home: number, moves: number, score?: number | null}} game @param {number} elapsedMs @param {boolean} hasScore */
export const stats = (game, elapsedMs, hasScore) => [
  stat(t("Time"), clock(elapsedMs), "time"),
  stat(t("Cards"), game.home, "home"),
  stat(t("Moves"), game.moves, "moves"),
  hasScore && game.score != null && stat(t("Score"), game.score, "score"),
];

/** A step back that is larger than this is no refund, but an outage or a pause that has to show. */
const LONGEST_HOLD_MS = 1500;

/** A clock that runs on between snapshots, and stands still for a refund. Give it the newest, and it gives the time. */
export function gameClock() {
  /** @type {Game | undefined} */
  let last;
  let [receivedAt, shown, wasCutOff] = [0, 0, false];
  return (/** @type {Game} */ game) => {
    if (game !== last) [last, receivedAt, wasCutOff] = [game, performance.now(), false];
    // A solo game's time offline is taken off its clock once the line is back.
    wasCutOff ||= game.kind === "practice" && !server.online;
    if (wasCutOff) return shown;
    const startsAtTheDeal = game.from_deal || ["daily", "race", "event", "match"].includes(game.kind);
    const isRunning = game.status === "playing" && !game.paused && (game.seq > 0 || startsAtTheDeal);
    const elapsedMs = game.elapsed_ms + (isRunning ? performance.now() - receivedAt : 0);
    if (elapsedMs > shown || shown - elapsedMs > LONGEST_HOLD_MS) shown = elapsedMs;
    return shown;
  };
}

/** A timed score runs down between snapshots. @param {Game} game @param {number} elapsedMs */
function scoreAt({ score, rules, elapsed_ms }, elapsedMs) {
  const periods = Math.floor(elapsedMs / 10_000) - Math.floor(elapsed_ms / 10_000);
  return rules.timed && score ? Math.max(0, score - 2 * periods) : score;
}

/** @param {Scope} scope @param {Game} first */
export function liveStats(scope, first) {
  const [element, elapsed] = [h("dl", "stats"), gameClock()];
  let game = first;
  function update(next = game) {
    game = next;
    const elapsedMs = elapsed(game);
    fill(element, stats({ ...game, score: scoreAt(game, elapsedMs) }, elapsedMs, showsScore(game)));
  }
  scope.every(250, () => update());
  update();
  return { element, update };
}

/** A count may arrive before the part of a screen that shows it. @type {Map<string | undefined, number>} */
const audiences = new Map();
server.addEventListener("watchers", (event) => {
  const { game, race, count } = /** @type {CustomEvent} */ (event).detail;
  audiences.set(game ?? race, count);
});
server.addEventListener("offline", () => audiences.clear());
addEventListener("popstate", () => audiences.clear());

/** @param {Scope} scope @param {{game?: string, race?: string}} subject */
export function watcherCount(scope, subject) {
  const element = h("span", "watchers");
  function draw() {
    // Those who watch a race watch its tables too, so the counts overlap.
    const count = Math.max(audiences.get(subject.game) ?? 0, audiences.get(subject.race) ?? 0);
    fill(
      element,
      count > 0 && [
        icon("eye"),
        h("span", { "aria-hidden": "true" }, count),
        h("span", "unseen", t("{count, plural, other {# watching}}", { count })),
      ],
    );
  }
  scope.onPush("watchers", draw);
  draw();
  return element;
}

/** @param {Game} game */
function whyClosed(game) {
  if (game.archived) return t("{result}. The replay is no longer kept.", { result: outcome(game.result ?? game) });
  if (game.challenge)
    return t("The cards show when this daily has closed. Club mates see them once their own attempt has ended.");
  if (game.race) return t("The cards show when the race is over.");
  if (game.event) return t("The cards show when the round is over.");
  if (game.kind === "match") return t("The cards show once the match is decided.");
  return t("The cards show once you can no longer be ranked on this deal.");
}

/** What stands in for a table whose cards this viewer may not see. @param {Game} game @param {{home: number, progress: number}} [shown] */
export function closedTable(game, { home, progress } = game) {
  const why = whyClosed(game);
  const figure = h("p", "figure", rich("{count} of {goal} cards", { count: h("strong", {}, home), goal: game.goal }));
  return h("div", "closed", figure, meter(progress), h("p", {}, icon("lock"), why));
}
