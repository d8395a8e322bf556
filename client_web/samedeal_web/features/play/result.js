// After a game: how it went, how that compares, and what to do next.

import { server } from "../../net/connection.js";
import { button, fill, h } from "../../ui/dom.js";
import {
  clock,
  counted,
  exactTime,
  outageNote,
  outcome,
  placeAmong,
  playLink,
  refundNote,
  titleOf,
} from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, sheet } from "../../ui/notices.js";
import { stat } from "../../ui/page.js";
import { publicLink, share } from "../../ui/share.js";
import { SITE_NAME } from "../../ui/site.js";
import { parStat } from "../coaching/par.js";
import { ifChallengeable } from "../ghosts/offer.js";
import { duelRows } from "../ghosts/outcomes.js";
import { histogram, standing } from "../leaderboards/standing.js";
import { matchResultSheet } from "../matches/result.js";
import { newDealLink } from "../practice/restart.js";

/**
 * @import { Game, Leaderboard } from "../../protocol"
 */

/** The solver says nothing of such a deal. An ended game has its seed unless it is still secret. @param {Game} game */
const isOpenDaily = (game) => Boolean(game.challenge && !game.seed);

/** Says how far and how fast, and nothing about the cards. @param {Game} game @param {Leaderboard | null} board */
function chatLine(game, board) {
  const result = game.result ?? game;
  const filled = Math.floor((result.home / 52) * 8);
  const rank = board?.me ? ` · ${placeAmong(board.me.rank, board.total)}` : "";
  const deal = game.seed && playLink(game.rules, { seed: game.seed });
  const link = deal || (game.challenge ? `/daily/${game.challenge}` : `/game/${game.game}`);
  const heading = `${SITE_NAME} · ${titleOf(game)}${game.kind === "daily" ? ` · ${game.date}` : ""}`;
  return `${heading}\n${"🟩".repeat(filled)}${"⬜".repeat(8 - filled)} ${outcome(result)}${rank}\n${publicLink(link)}`;
}

/** @param {Game} game */
export async function resultSheet(game) {
  if (game.kind === "match" && (await matchResultSheet(game))) return;
  const [result, isDaily] = [game.result ?? game, game.kind === "daily"];
  const screen = location.href;
  const duels = (game.kind === "duel" || isDaily) && !game.archived ? await duelRows(game) : [];
  if (location.href !== screen) return;
  const comparison = h("div", "stack");
  /** @type {Leaderboard | null} */
  let board = null;
  // Against a rival, "won" is kept for beating them.
  const hasRival = Boolean(game.race || game.event || game.ghost || duels.length);
  const isCompared = game.kind !== "practice";
  const time = isCompared ? (result.elapsed_ms ? exactTime(result) : "–") : clock(game.elapsed_ms);
  const next = isDaily
    ? button(t("Leaderboard"), `/board/${game.challenge}/${game.date}`, { icon: "trophy" })
    : button(t("New deal"), newDealLink(game), { kind: "primary", icon: "plus" });
  closeSheets();
  sheet(
    game.status === "won" && !hasRival ? t("You won!") : counted.cards(result.home),
    h(
      "dl",
      "stats summary",
      stat(game.status === "won" ? t("Time") : isCompared ? t("Last card at") : t("Time played"), time),
      stat(t("Moves"), game.moves),
      !game.archived && parStat(game.game),
      game.score != null && stat(t("Score"), game.score, "score"),
    ),
    Boolean(game.outage_ms) && h("p", "quiet small centred", outageNote(game)),
    isCompared && game.refunded_ms >= 1000 && h("p", "quiet small centred", refundNote(game)),
    duels.length > 0 && h("ul", "list", duels),
    isDaily && comparison,
    !game.archived &&
      !isOpenDaily(game) &&
      button(
        game.status === "won" ? t("See the shortest win") : t("Could I have won?"),
        () => go(`/game/${game.game}?review`, { replace: true }),
        { kind: game.status === "won" ? "" : "gold", icon: "bulb" },
      ),
    h(
      "div",
      "row",
      button(t("Share"), () => share(chatLine(game, board)), { kind: isDaily ? "primary" : "", icon: "share" }),
      next,
    ),
    !game.archived &&
      h(
        "div",
        "row tight",
        button(t("Retry"), playLink(game.rules, { again: game.game }), { icon: "again" }),
        button(t("Replay"), () => go(`/game/${game.game}?replay`, { replace: true }), { icon: "play" }),
        ifChallengeable(game, button(tAs("a verb", "Challenge"), `/ghost/${game.game}`, { icon: "ghost" })),
      ),
  );
  if (!isDaily || !game.challenge) return;
  board = await server.ask("leaderboard", { challenge: game.challenge, date: game.date, limit: 1 });
  fill(comparison, standing(board), histogram(board));
}
