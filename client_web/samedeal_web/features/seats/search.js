// A seat in a rated lobby, which is held only while its screen is open and in sight.
import { server } from "../../net/connection.js";
import { go } from "../../ui/navigation.js";
import { heldRaces, mySeat } from "./seats.js";

/**
 * @import { Race } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/**
 * Holds a seat in a rated lobby until `scope` ends. Returns how to give it up sooner.
 * @param {Scope} scope
 * @param {NonNullable<Race["ladder"]>} challenge
 * @param {(race: Race) => void} show Is given the lobby, which the server may swap for another.
 */
export async function searchForMatch(scope, challenge, show) {
  const earlier = heldRaces();
  // Not through the scope: a seat that is granted after the player has gone must still be given up.
  const ask = () => server.ask("quick_match", { challenge });
  let race = await ask();
  let isWanted = true;

  /** @param {Race} next */
  function accept(next) {
    race = next;
    if (scope.ended) return;
    if (race.status !== "lobby" && mySeat(race)) go(`/race/${race.race}`, { replace: true });
    else show(race);
  }

  /** Once the countdown has begun this does nothing, and the table calls. */
  async function giveUp() {
    if (!isWanted || race.status !== "lobby" || !mySeat(race)) return;
    isWanted = false;
    accept(await server.ask("race_leave", { race: race.race, lobby_only: true }));
  }

  if (scope.ended) return giveUp().then(() => giveUp);
  scope.onPush("race", (pushed) => {
    const hasMovedMe = race.status === "lobby" && pushed.rated && mySeat(pushed) && !earlier.has(pushed.race);
    if (pushed.race === race.race || hasMovedMe) accept(pushed);
  });
  scope.onReconnect(async () => {
    if (!isWanted) return;
    race = await ask();
    if (scope.ended) {
      isWanted = true;
      await giveUp();
    } else accept(race);
  });
  scope.onEnd(giveUp);
  // Someone who cannot see the cards come would lose a rated race.
  const stopIfHidden = () => document.hidden && giveUp();
  scope.listen(document, "visibilitychange", stopIfHidden);
  accept(race);
  stopIfHidden();
  return giveUp;
}
