// My table in a round, with the leaders and the time left in sight.

import { server } from "../../net/connection.js";
import { fill, h, icon, meter, name } from "../../ui/dom.js";
import { clock, rowsToldApart } from "../../ui/format.js";
import { isolated, t, tAs } from "../../ui/language.js";
import { showOwnTable } from "../play/own-table.js";

/**
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { Followed } from "./event.js"
 */

const CHIP_PX = 105;
const MOST_CHIPS = 6;

/** @param {Scope} scope @param {Followed} followed @param {Game} game @param {() => void} onEnd */
export function roundTable(scope, followed, game, onEnd) {
  const [rivals, left] = [h("ol", { class: "rivals", "aria-label": t("Leaders") }), h("p", "time-left")];

  function update() {
    const { live, me, round } = followed.event;
    if (!live || round !== game.round) return;
    const room = Math.min(MOST_CHIPS, Math.max(2, Math.floor((innerWidth - 40) / CHIP_PX)));
    const isMine = (/** @type {{player: {id: string}}} */ runner) => runner.player.id === server.player.id;
    const top = live.leaders.slice(0, room);
    const inSight = me?.live && !top.some(isMine) ? [...top.slice(0, room - 1), me.live] : top;
    const chips = rowsToldApart(inSight).map((runner) =>
      h(
        "li",
        { class: isMine(runner) ? "mine" : "", "data-player": runner.player.id },
        h("span", "place", runner.place),
        name(isMine(runner) ? t("You") : runner.player.name),
        h(
          "strong",
          {},
          runner.status === "won" && icon("check"),
          runner.status === "lost" && icon("flag"),
          runner.home,
        ),
        meter(runner.home),
      ),
    );
    fill(rivals, chips);
    const ms = Math.max(0, live.ends_at - server.now());
    fill(
      left,
      h("span", ms < 30_000 ? "urgent" : "", clock(ms + 999)),
      h("small", {}, tAs("under the time that remains", "left")),
    );
  }

  const { name: title, rounds } = followed.event;
  const strip = h("div", "race-strip round", rivals, left);
  showOwnTable(scope, game, {
    strip,
    subtitle: `${t("Round {round} of {rounds}", { round: game.round ?? 1, rounds })} · ${isolated(title)}`,
    onEnd,
  });
  scope.every(500, update);
  return update;
}
