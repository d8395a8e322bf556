// My table in a round, with the leaders and the time left in sight.

import { server } from "../../net/connection.js";
import { fill, h, name } from "../../ui/dom.js";
import { rowsToldApart } from "../../ui/format.js";
import { isolated, t } from "../../ui/language.js";
import { showOwnTable } from "../play/own-table.js";
import { chipsThatFit, countdown, playerChip } from "../races/strip.js";
import { shownRunners } from "./party.js";
import { runnersOf } from "./standings.js";

/**
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { Followed } from "./event.js"
 */

const MOST_CHIPS = 6;

/** @param {Scope} scope @param {Followed} followed @param {Game} game @param {() => void} onEnd */
export function roundTable(scope, followed, game, onEnd) {
  const [rivals, left] = [h("ol", { class: "rivals", "aria-label": t("Leaders") }), h("p", "time-left")];

  function update() {
    const { live, me, round } = followed.event;
    if (!live || round !== game.round) return;
    const leftMs = Math.max(0, live.ends_at - server.now());
    const room = Math.min(MOST_CHIPS, chipsThatFit());
    const isMine = (/** @type {{player: {id: string}}} */ runner) => runner.player.id === server.player.id;
    const top = shownRunners(followed.event, runnersOf(live)).slice(0, room);
    const inSight = me?.live && !top.some(isMine) ? [...top.slice(0, room - 1), me.live] : top;
    const chips = rowsToldApart(inSight).map((runner) => {
      const mine = isMine(runner);
      return playerChip(runner, {
        id: runner.player.id,
        label: name(mine ? t("You") : runner.player.name),
        mine,
        leftMs: followed.event.party ? Infinity : leftMs, // That keeps the place off it.
      });
    });
    fill(rivals, chips);
    fill(left, countdown(leftMs));
  }

  const { name: title, rounds } = followed.event;
  const strip = h("div", "race-strip round", rivals, left);
  showOwnTable(scope, game, {
    strip,
    subtitle: `${t("Round {round} of {rounds}", { round: game.round ?? 1, rounds })} · ${game.opening ? t("Head start") : isolated(title)}`,
    onEnd,
  });
  scope.every(500, update);
  return update;
}
