// A game outside a race: practice, a daily, a duel or a match.

import { loadPatiently } from "../../net/modules.js";
import { gameClock, tool } from "../../table/frame.js";
import { fill, h } from "../../ui/dom.js";
import { clock } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { relink } from "../../ui/navigation.js";
import { copy, publicLink } from "../../ui/share.js";
import { isOn } from "../../ui/storage.js";
import { MATCH_LIMIT_MS } from "../matches/rows.js";
import { countdown } from "../races/strip.js";
import { showOwnTable } from "./own-table.js";

/**
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {Game} game */
export function playAlone(scope, game) {
  relink(`/game/${game.game}`);
  const invite = tool(t("Link"), "eye", () => copy(publicLink(`/game/${game.game}`)));
  invite.title = t("Copy a link for others to watch this game");
  const ghosts =
    (game.kind === "duel" || (game.kind === "daily" && !isOn("hideGhosts"))) && h("div", "race-strip ghosts");
  const loadResult = () =>
    loadPatiently(
      () => import("./result.js"),
      () => !scope.ended,
    );
  const isMatch = game.kind === "match";
  const [left, elapsed] = [h("p", "time-left"), gameClock()];
  const controller = showOwnTable(scope, game, {
    onEnd: (ended) => loadResult().then(({ resultSheet }) => (scope.ended ? undefined : resultSheet(ended))),
    tools: isMatch ? [] : [invite],
    strip: isMatch ? h("div", "race-strip alone", left) : ghosts,
    subtitle: isMatch ? t("Rated match · {time} limit", { time: clock(MATCH_LIMIT_MS) }) : undefined,
  });
  // The result is no part of the first table, but has to be here by the end.
  controller.addEventListener("move", () => import("./result.js").catch(console.warn), { once: true });
  if (ghosts)
    import("../ghosts/strip.js").then(({ raceGhosts }) =>
      scope.ended ? undefined : raceGhosts(scope, ghosts, controller),
    );
  if (!isMatch) return;
  const usedMs = () => elapsed(controller.game) + controller.game.refunded_ms; // No refund extends a limit.
  const count = () => fill(left, countdown(Math.max(0, MATCH_LIMIT_MS - usedMs()), false));
  scope.every(250, count);
  count();
}
