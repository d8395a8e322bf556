// /game/ID is my table, someone else's live game, or a replay.

import { server } from "../../net/connection.js";
import { liveStats, ownerLink, showTableFrame, tool, watcherCount } from "../../table/frame.js";
import { watchedTable } from "../../table/watched.js";
import { h } from "../../ui/dom.js";
import { titleOf } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { showProblem } from "../../ui/page.js";
import { copy, publicLink } from "../../ui/share.js";
import { playAlone } from "../play/alone.js";
import { resultSheet } from "../play/result.js";
import { replayScreen } from "./replay.js";

/**
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string} id */
export async function gameScreen(scope, id) {
  const game = /** @type {Game} */ (await scope.ask("watch", { game: id }));
  if (game.kind === "puzzle") return go("/puzzle", { replace: true });
  if (game.status !== "playing") {
    const isMine = game.owner === server.player.id;
    await replayScreen(
      scope,
      game,
      location.search === "?replay" || (!isMine && !location.search.startsWith("?shortest")),
    );
    return isMine && location.search === "?result" ? resultSheet(game) : undefined;
  }
  if (game.owner !== server.player.id) return watchScreen(scope, game, () => go(`/game/${id}`, { replace: true }));
  if (game.event) return go(`/event/${game.event}`, { replace: true });
  const inRace = game.race && (await scope.ask("race_join", { race: game.race }).catch(() => null));
  if (inRace && inRace.status === "running") return go(`/race/${game.race}`, { replace: true });
  playAlone(scope, game);
}

/** @param {Scope} scope @param {Game} game @param {() => void} afterwards */
export function watchScreen(scope, game, afterwards) {
  const figures = liveStats(scope, game);
  let hasEnded = false;
  const table = watchedTable(scope, game, {
    onChange(latest) {
      figures.update(latest);
      if (latest.status === "playing" || hasEnded) return;
      hasEnded = true;
      scope.after(3500, afterwards);
    },
    onGone() {
      showProblem(t("Nothing on this table"), t("This game has been deleted."));
      scope.after(3500, afterwards);
    },
  });
  const live = h("span", "live-mark", t("Live"));
  showTableFrame({
    title: titleOf(game),
    subtitle: h("span", {}, live, ownerLink(game), watcherCount(scope, { game: game.game })),
    stats: figures.element,
    body: table,
    tools: [
      game.race && tool(t("Whole race"), "people", `/race/${game.race}/watch`),
      game.event && tool(t("Event"), "trophy", `/event/${game.event}`),
      tool(t("Link"), "copy", () => copy(publicLink(`/game/${game.game}`))),
      tool(t("Play today’s"), "cards", "/"),
    ],
  });
}
