// After a game: how it went, how that compares, and what to do next.

import { server } from "../../net/connection.js";
import { button, fill, h } from "../../ui/dom.js";
import {
  CHALLENGES,
  cardsHome,
  clock,
  exactTime,
  hasSolver,
  outageNote,
  outcome,
  placeAmong,
  playLink,
  refundNote,
  retryLink,
  timeOfDay,
  titleOf,
} from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, sheet } from "../../ui/notices.js";
import { stat } from "../../ui/page.js";
import { publicLink, share } from "../../ui/share.js";
import { SITE_NAME } from "../../ui/site.js";
import { parStat } from "../coaching/par.js";
import { todayAtAGlance } from "../dailies/card.js";
import { habitLink } from "../dailies/month.js";
import { duelRows } from "../ghosts/outcomes.js";
import { standing } from "../leaderboards/standing.js";
import { matchResultSheet } from "../matches/result.js";
import { newDealLink } from "../practice/restart.js";

/**
 * @import { Game, Leaderboard } from "../../protocol"
 */

/** An ended game has its seed, unless others are still being ranked on its deal. @param {Game} game */
const isStillRanked = (game) => Boolean(game.challenge || game.race || game.event) && !game.seed;

/** Says how far and how fast, and nothing about the cards. @param {Game} game @param {Leaderboard | null} board */
function chatLine(game, board) {
  const result = game.result ?? game;
  const filled = Math.floor((result.home / game.goal) * 8);
  const rank = board?.me ? ` · ${placeAmong(board.me.rank, board.total)}` : "";
  const deal = game.seed ? playLink(game.rules, { seed: game.seed }) : `/game/${game.game}`;
  const link = game.challenge ? `/daily/${game.challenge}/${game.date}` : deal;
  const heading = `${SITE_NAME} · ${titleOf(game)}${game.kind === "daily" ? ` · ${game.date}` : ""}`;
  return `${heading}\n${"🟩".repeat(filled)}${"⬜".repeat(8 - filled)} ${outcome(result)}${rank}\n${publicLink(link)}`;
}

/** @param {Game} game */
export async function resultSheet(game) {
  if (game.kind === "match" && (await matchResultSheet(game))) return;
  const [result, isDaily, screen] = [game.result ?? game, game.kind === "daily", location.href];
  const { challenge, date } = game;
  const duels = (game.kind === "duel" || isDaily) && !game.archived ? await duelRows(game) : [];
  if (location.href !== screen) return;
  /** @type {Leaderboard | null} */
  let board = null;
  // Against a rival, "won" is kept for beating them.
  const hasRival = Boolean(game.race || game.event || game.ghost || duels.length);
  const isCompared = game.kind !== "practice";
  const time = isCompared ? (result.elapsed_ms ? exactTime(result) : "–") : clock(game.elapsed_ms);
  const newGame = button(t("New game"), newDealLink(game), { kind: "primary large", icon: "plus" });
  const leadsToDailies = isDaily || Boolean(game.makes_up);
  const [rank, habit, next] = [h("div", "stack"), h("div", "stack"), h("div", "stack", !leadsToDailies && newGame)];
  const isWon = game.status === "won";
  const mayRetry = !isWon && !game.archived && !((game.race || game.event) && isStillRanked(game));
  const [lookBack, view] =
    isStillRanked(game) || !hasSolver(game.rules)
      ? [t("Replay"), "replay"]
      : [isWon ? t("Shortest win") : t("Could I have won?"), "review"];
  closeSheets();
  sheet(
    game.status === "won" && !hasRival ? t("You won!") : cardsHome(result),
    h(
      "dl",
      "stats summary",
      stat(game.status === "won" ? t("Time") : isCompared ? t("Last card at") : t("Time played"), time),
      stat(t("Moves"), game.moves),
      !game.archived && hasSolver(game.rules) && parStat(game.game),
      game.score != null && stat(t("Score"), game.score, "score"),
    ),
    Boolean(game.outage_ms) && h("p", "quiet small centred", outageNote(game)),
    isCompared && game.refunded_ms >= 1000 && h("p", "quiet small centred", refundNote(game)),
    duels.length > 0 && h("ul", "list", duels),
    game.timed_out &&
      h(
        "p",
        "note",
        t("The day closed at {time}, which ended your game.", { time: timeOfDay(Number(game.closes_at)) }),
      ),
    leadsToDailies && [rank, habit],
    next,
    h(
      "div",
      "row tight",
      button(t("Share"), () => share(chatLine(game, board)), { icon: "share" }),
      mayRetry && button(t("Retry"), retryLink(game), { icon: "again" }),
      !game.archived &&
        button(lookBack, () => go(`/game/${game.game}?${view}`, { replace: true }), {
          icon: view === "review" ? "bulb" : "play",
        }),
    ),
  );
  if (!leadsToDailies) return;
  const askingForBoard = isDaily && challenge ? server.ask("leaderboard", { challenge, date, limit: 1 }) : null;
  const home = await server.ask("home", {});
  board = await askingForBoard;
  fill(rank, board && standing(board, `/board/${challenge}/${date}`));
  const nextDaily = (/** @type {string} */ key) =>
    button(t("Next: {game}", { game: CHALLENGES[key].title }), `/daily/${key}`, { kind: "primary large" });
  fill(habit, habitLink(home), todayAtAGlance(home));
  fill(next, home.featured ? nextDaily(home.featured) : newGame);
}
