// Takes an entrant to the table from any screen. The server pushes each round's game to all their sockets.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { go, nameTab } from "../../ui/navigation.js";
import { news, toast } from "../../ui/notices.js";

/**
 * @import { EventPage, Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const WARNING_MS = 10_000;

/** Each game calls once, so that someone who walks away from it is left alone. @type {Set<string>} */
const called = new Set();
/** @type {Map<string, number>} */
const warnings = new Map();
/** The game that the news is about. @type {Game | undefined} */
let reported;

/** The event whose own screen is open, and does the calling. @type {string | undefined} */
let inView;

/** @param {Scope} scope @param {string} code */
export function viewEvent(scope, code) {
  inView = code;
  scope.onEnd(() => {
    inView = undefined;
    if (server.online) server.ask("unwatch", { event: code }); // an entrant goes on following it
  });
}

export function followEntries() {
  server.addEventListener("game", (event) => onGame(/** @type {CustomEvent<Game>} */ (event).detail));
  server.addEventListener("event", (event) => warnOfRound(/** @type {CustomEvent<EventPage>} */ (event).detail));
}

/** @param {Game} game */
export function cameToTable(game) {
  called.add(game.game);
  if (reported?.game === game.game) report();
}

/** @param {Game} game */
function onGame(game) {
  if (!game.event || game.owner !== server.player.id) return;
  if (game.status !== "playing") return cameToTable(game);
  if (called.has(game.game)) return;
  called.add(game.game);
  if (game.event === inView) return;
  // Another game whose clock counts is theirs to leave.
  if (document.querySelector(".playing.counts .table[data-status=playing], .big-screen")) report(game);
  else go(`/event/${game.event}`);
}

/** @param {Game} [game] With none, clears the news. */
function report(game) {
  reported = game;
  nameTab({ news: game ? t("Your round is on") : "" });
  news(
    game && [
      h("span", {}, t("Round {round} of your event has begun.", { round: game.round ?? 1 })),
      button(t("Play"), `/event/${game.event}`, { kind: "small gold" }),
      button(t("Dismiss"), () => report(), { kind: "bare", icon: "close" }),
    ],
  );
}

/** @param {EventPage} event */
function warnOfRound({ event, me, round, next_round_at }) {
  clearTimeout(warnings.get(event));
  const wait = (next_round_at ?? 0) - WARNING_MS - server.now();
  if (!me || me.left || wait < 0 || wait >= 2 ** 31) return;
  const warn = () =>
    event === inView || toast(t("Round {round} of your event starts in 10 seconds.", { round: round + 1 }));
  warnings.set(event, setTimeout(warn, wait));
}
