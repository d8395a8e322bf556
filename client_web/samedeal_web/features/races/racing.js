// My table in a race, with my rivals' progress always in sight.

import { tool } from "../../table/frame.js";
import { fill, h, name } from "../../ui/dom.js";
import { t, tAs } from "../../ui/language.js";
import { showOwnTable } from "../play/own-table.js";
import { resultSheet } from "../play/result.js";
import { inLiveOrder } from "../spectating/commentary.js";
import { headStartOf } from "./head-starts.js";
import { isMe, racerName, reactSheet } from "./racers.js";
import { chipsThatFit, countdown, playerChip } from "./strip.js";

/** @import { Game, Race } from "../../protocol" */

/** The leader, and those nearest to me, as many as fit. @param {Race} race @param {number} room @param {number} leftMs */
function inSight(race, room, leftMs) {
  const all = inLiveOrder(race.players, leftMs);
  const mine = all.findIndex(isMe);
  const nearest = all
    .map((racer, index) => ({ racer, far: index === 0 ? 0 : Math.abs(index - mine) }))
    .sort((one, other) => one.far - other.far);
  const chosen = nearest.slice(0, room).map(({ racer }) => racer);
  return all.filter((racer) => chosen.includes(racer));
}

/** @param {Game} game */
const endingRated = (game) =>
  game.moves
    ? t("This race is rated, and your result will stand as it is now.")
    : t("This race is rated. Lost without a move, it counts in full against any rival, and can cost over 100 points.");

/** @import { Part } from "./race.js" */

/** @type {Part} */
export function racing(scope, followed) {
  const [rivals, left] = [
    h("ol", { class: "rivals", "aria-label": tAs("of one race", "Standings") }),
    h("p", "time-left"),
  ];

  function update() {
    const { race } = followed;
    const leftMs = followed.timeLeft(race.ends_in_ms);
    const chips = inSight(race, chipsThatFit(), leftMs).map((racer) => {
      const mine = isMe(racer);
      const label = mine ? name(t("You")) : racerName(racer);
      return playerChip(racer, { id: racer.id, label, mine, away: !racer.connected, leftMs });
    });
    fill(rivals, chips);
    fill(left, countdown(leftMs));
  }

  /** @param {Game} ended */
  function onEnd(ended) {
    followed.leaveTable();
    if (ended.kind === "daily") resultSheet(ended);
  }

  const strip = h("div", "race-strip", rivals, left);
  const subtitle = followed.race.rated ? t("Rated race") : headStartOf(followed.race.players.find(isMe) ?? {});
  const game = String(followed.race.players.find(isMe)?.game);
  scope.ask("resume", { game }).then((mine) =>
    showOwnTable(scope, mine, {
      strip,
      subtitle,
      tools: [tool(t("React"), "smile", () => reactSheet(followed.race.race))],
      onEnd,
      ending: followed.race.rated ? endingRated : undefined,
    }),
  );
  scope.every(500, update);
  return update;
}
