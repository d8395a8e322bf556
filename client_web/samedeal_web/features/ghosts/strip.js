// The ghosts above my table: each one's progress at the time on my own clock.

import { gameClock } from "../../table/frame.js";
import { fill, h, icon, meter, name } from "../../ui/dom.js";
import { goalOf } from "../../ui/format.js";
import { t } from "../../ui/language.js";

/**
 * @import { Ghost } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { TableController } from "../../table/controller.js"
 */

const CHIP_PX = 86;
/** @type {Partial<Record<Ghost["role"], string>>} */
const TITLES = { leader: t("Leader"), median: t("Typical") };

/** @param {Scope} scope @param {HTMLElement} strip @param {TableController} controller */
export async function raceGhosts(scope, strip, controller) {
  const elapsed = gameClock();
  scope.listen(controller, "change", () => elapsed(controller.game));
  elapsed(controller.game);
  const { ghosts } = await scope.ask("ghosts", { game: controller.game.game });
  if (!ghosts.length) return fill(strip, h("p", {}, icon("ghost"), t("Nobody has finished yet. You set the pace.")));
  const chips = h("ol", {
    class: "rivals",
    "aria-label": t("Cards cleared: mine, and those of earlier players"),
  });
  fill(strip, chips);

  function draw() {
    const { game } = controller;
    const now = game.status === "playing" ? elapsed(game) : Infinity;
    const mine = h("li", "mine", h("span"), name(t("You")), h("strong", {}, game.home), meter(game.progress));
    const room = Math.floor(innerWidth / CHIP_PX) - 1;
    fill(
      chips,
      mine,
      ghosts.slice(0, room).map((ghost) => chip(ghost, now)),
    );
  }

  scope.every(250, draw);
  scope.listen(controller, "change", draw);
  draw();
}

/** @param {Ghost} ghost @param {number} now */
function chip({ role, player, track, points, result }, now) {
  const [, progress] = points.filter(([ms]) => ms <= now).at(-1) ?? points[0];
  const { home } = track.filter((stride) => stride.at_ms <= now).at(-1) ?? track[0];
  const isWon = home === goalOf(result);
  return h(
    "li",
    { "data-ghost": role, title: t("A recording of {name}", { name: player.name }) },
    icon("ghost"),
    name(TITLES[role] ?? player.name),
    h("strong", {}, isWon ? icon("check") : home, isWon && h("span", "unseen", t("Won"))),
    meter(progress),
  );
}
