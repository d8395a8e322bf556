// A game outside a race: practice, a daily, a duel or a match.

import { tool } from "../../table/frame.js";
import { h } from "../../ui/dom.js";
import { clock } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { relink } from "../../ui/navigation.js";
import { copy, publicLink } from "../../ui/share.js";
import { isOn } from "../../ui/storage.js";
import { raceGhosts } from "../ghosts/strip.js";
import { MATCH_LIMIT_MS } from "../matches/rows.js";
import { showOwnTable } from "./own-table.js";
import { resultSheet } from "./result.js";

/**
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {Game} game */
export function playAlone(scope, game) {
  relink(`/game/${game.game}`);
  const invite = tool(t("Link"), "eye", () => copy(publicLink(`/game/${game.game}`)));
  invite.title = t("Copy a link for others to watch this game");
  const strip =
    (game.kind === "duel" || (game.kind === "daily" && !isOn("hideGhosts"))) && h("div", "race-strip ghosts");
  const isMatch = game.kind === "match";
  const controller = showOwnTable(scope, game, {
    onEnd: resultSheet,
    tools: isMatch ? [] : [invite],
    strip,
    subtitle: isMatch ? t("Rated match · {time} limit", { time: clock(MATCH_LIMIT_MS) }) : undefined,
  });
  if (strip) raceGhosts(scope, strip, controller);
}
