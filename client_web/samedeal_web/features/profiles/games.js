// /me/games: all my games, in pages.

import { GAMES } from "../../games/index.js";
import { h, icon } from "../../ui/dom.js";
import { CHALLENGES, isWin, KINDS, outcome, shortDay } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { listOr, listRow, showPage } from "../../ui/page.js";
import { PAGE, pagedPanel } from "../leaderboards/ranking.js";

/**
 * @import { Played } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope */
export async function myGamesScreen(scope) {
  const { element } = await pagedPanel(
    scope,
    (offset) => scope.ask("my_games", { offset, limit: PAGE }),
    ({ games }, buttons) => [listOr(games.map(playedRow), t("Games show here once they have ended.")), buttons()],
  );
  showPage(t("All my games"), h("div", "one-column", h("div", "hero", h("h1", {}, t("All my games"))), element));
}

/** @param {Played} played */
export function playedRow({ game, at, date, mode, solitaire, challenge, result }) {
  const title = challenge ? CHALLENGES[challenge].title : GAMES[solitaire].title;
  const detail = `${outcome(result)} · ${KINDS[mode]} · ${shortDay(date ?? at)}`;
  return listRow(`/game/${game}?replay`, icon(isWin(result) ? "check" : "cards"), title, detail);
}
