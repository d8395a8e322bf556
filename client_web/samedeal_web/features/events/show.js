// Between two rounds, the big screen plays the best two games of the last, sped up.

import { sideBySide } from "../spectating/side-by-side.js";
import { timeLeft } from "./words.js";

/**
 * @import { EventPage } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LONGEST_MS = 30_000;
const SHORTEST_MS = 5000;
const LAST_LOOK_MS = 2000;

/** Returns a function that is given the event often, and returns the tables for as long as they play. @param {Scope} scope */
export function roundShow(scope) {
  /** @type {{round: string, scope: Scope, pair?: Awaited<ReturnType<typeof sideBySide>>, beganAt: number, lastsMs: number} | undefined} */
  let show;

  /** It leaves the standings at least half of the break. @param {EventPage} event @param {string} round */
  async function begin(event, round) {
    show?.scope.end();
    const lastsMs = Math.min(LONGEST_MS, (timeLeft(event) ?? Infinity) / 2);
    show = { round, scope: scope.child(), beganAt: 0, lastsMs };
    const mine = show;
    if (lastsMs < SHORTEST_MS) return;
    const pair = await sideBySide(mine.scope, event.best_games).catch(() => undefined); // One may have been deleted.
    Object.assign(mine, { pair, beganAt: performance.now() });
  }

  return (/** @type {EventPage} */ event) => {
    const round = `${event.edition} ${event.round}`;
    if (event.best_games.length < 2) return null;
    if (show?.round !== round) begin(event, round);
    if (!show?.pair) return null;
    const playedMs = performance.now() - show.beganAt;
    if (playedMs > show.lastsMs || (timeLeft(event) ?? Infinity) < SHORTEST_MS) return null;
    show.pair.show((show.pair.lengthMs * playedMs) / (show.lastsMs - LAST_LOOK_MS));
    return show.pair.element;
  };
}
