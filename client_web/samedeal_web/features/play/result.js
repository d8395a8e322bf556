// After a game: what went well, and what to do next. It has at most five controls, with the one that closes it.

import { server } from "../../net/connection.js";
import { button, fill, h, icon } from "../../ui/dom.js";
import {
  CHALLENGES,
  cardsHome,
  clock,
  dealName,
  exactTime,
  goodPlace,
  hasSolver,
  OFF_BOARD,
  outageNote,
  outcome,
  percent,
  playLink,
  refundNote,
  retryLink,
  showsScore,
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
import { goBackButton, mayGoBack } from "../dailies/comeback.js";
import { streakText } from "../dailies/month.js";
import { duelRows } from "../ghosts/outcomes.js";
import { matchResultSheet } from "../matches/result.js";
import { newDealLink } from "../practice/restart.js";
import { bestLines } from "../profiles/bests.js";

/**
 * @import { Game, Home, Leaderboard } from "../../protocol"
 */

const SMALL_CONTROLS = 3;

/** An ended game has its seed, unless others are still being ranked on its deal. @param {Game} game */
const isStillRanked = (game) => Boolean(game.challenge || game.race || game.event) && !game.seed;

/** @param {Game} game */
function linkToDeal({ game, rules, seed, numbered, challenge, date }) {
  if (challenge) return `/daily/${challenge}/${date}`;
  if (numbered) return playLink(rules, Object.fromEntries([numbered.split(" ")]));
  return seed ? playLink(rules, { seed }) : `/game/${game}`;
}

/** Says how far and how fast, and nothing about the cards. @param {Game} game @param {Leaderboard | null} board */
function chatLine(game, board) {
  const result = game.result ?? game;
  const filled = Math.floor((result.home / game.goal) * 8);
  const which =
    game.kind === "daily" ? game.date : game.retries ? t("Daily, another try") : game.numbered && dealName(game);
  const [heading, figures] = [
    [SITE_NAME, titleOf(game), which],
    [outcome(result), board && goodPlace(board.me?.rank, board.total)],
  ].map((parts) => parts.filter(Boolean).join(" · "));
  return `${heading}\n${"🟩".repeat(filled)}${"⬜".repeat(8 - filled)} ${figures}\n${publicLink(linkToDeal(game))}`;
}

/** @param {Game} game @param {boolean} hasRival Then "won" is kept for beating them. */
function headline(game, hasRival) {
  const result = game.result ?? game;
  if (game.status === "won" && !hasRival) return t("You won!");
  if (isFurtherThanItsCards(game)) return t("You got {share} of the way", { share: percent(game.progress) });
  return result.home > 0 ? cardsHome(result) : t("Game ended");
}

/** Most of a game's work can be done before many cards are cleared. @param {Game} game */
const isFurtherThanItsCards = (game) =>
  game.progress >= 10 && game.progress > (100 * (game.result ?? game).home) / game.goal;

/** @param {Game} game @param {Home} [home] */
const cameBack = ({ challenge, date }, home) =>
  date === home?.date && home?.dailies.some((one) => one.challenge === challenge && one.came_back);

/** @param {string} picture @param {string} text */
const goodNews = (picture, text) => h("li", {}, icon(picture), text);

/** @param {Game} game @param {Home} home @param {Leaderboard | null} board */
function dailyNews(game, home, board) {
  const date = game.retries ?? game.makes_up ?? "";
  const isMarked = game.status === "won" && date >= home.month.first && home.month.won.includes(Number(date.slice(8)));
  const place = board && goodPlace(board.me?.rank, board.total);
  return [
    cameBack(game, home) &&
      (game.kind === "daily" || isMarked) &&
      goodNews("trophy", t("Won after going back: 70 points.")),
    isMarked && goodNews("check", t("The day is marked in your month.")),
    place && goodNews("trophy", place),
    game.kind === "daily" && home.played_streak > 0 && goodNews("flame", streakText(home.played_streak)),
  ];
}

/** @param {Game} game */
function lookBackButton(game) {
  const [label, view] =
    isStillRanked(game) || !hasSolver(game.rules)
      ? [t("Replay"), "replay"]
      : [game.status === "won" ? t("Shortest win") : t("Could I have won?"), "review"];
  const open = () => go(`/game/${game.game}?${view}`, { replace: true });
  return !game.archived && button(label, open, { icon: view === "review" ? "bulb" : "play" });
}

/** @param {Game} game */
export async function resultSheet(game) {
  if (game.kind === "match" && (await matchResultSheet(game))) return;
  const [result, isDaily, screen] = [game.result ?? game, game.kind === "daily", location.href];
  const { challenge, date } = game;
  const duels = (game.kind === "duel" || isDaily) && !game.archived ? (await duelRows(game)).slice(0, 1) : [];
  if (location.href !== screen) return;
  /** @type {Leaderboard | null} */
  let board = null;
  const [isWon, isCompared] = [game.status === "won", game.kind !== "practice"];
  const time = isCompared ? (result.elapsed_ms ? exactTime(result) : "–") : clock(game.elapsed_ms);
  const leadsToDailies = Boolean(isDaily || game.makes_up || game.retries);
  const [news, notes, next, others] = [
    h("ul", "good-news"),
    h("div", "stack"),
    h("div", "stack"),
    h("div", "row tight"),
  ];

  /** @param {Home} [home] */
  function offer(home) {
    const goesBack = !isWon && mayGoBack(game) && !(isDaily && cameBack(game, home));
    const mayRetry =
      !isWon && !game.archived && !mayGoBack(game) && !((game.race || game.event) && isStillRanked(game));
    const onward = home?.featured
      ? button(t("Next: {game}", { game: CHALLENGES[home.featured].title }), `/daily/${home.featured}`, {
          kind: "primary large",
        })
      : button(t("New game"), newDealLink(game), { kind: "primary large", icon: "plus" });
    fill(next, goesBack ? goBackButton(game) : (home || !leadsToDailies) && onward);
    const small = [
      button(t("Share"), () => share(chatLine(game, board)), { icon: "share" }),
      isDaily && button(t("Leaderboard"), `/board/${challenge}/${date}`, { icon: "trophy" }),
      mayRetry && button(t("Retry"), retryLink(game), { icon: "again" }),
      !(goesBack && isStillRanked(game)) && lookBackButton(game),
    ];
    fill(others, small.filter(Boolean).slice(0, SMALL_CONTROLS - duels.length));
  }

  offer();
  closeSheets();
  sheet(
    headline(game, Boolean(game.race || game.event || game.ghost || duels.length)),
    news,
    h(
      "dl",
      "stats summary",
      stat(isWon ? t("Time") : isCompared ? t("Last card at") : t("Time played"), time),
      stat(t("Moves"), game.moves),
      isWon && !game.archived && hasSolver(game.rules) && parStat(game.game),
      showsScore(game) && game.score != null && stat(t("Score"), game.score, "score"),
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
    notes,
    next,
    others,
  );
  const [bests, home, found] = await Promise.all([
    isWon ? bestLines(game.game) : [],
    leadsToDailies ? server.ask("home", {}) : undefined,
    isDaily && challenge ? server.ask("leaderboard", { challenge, date, limit: 1 }) : null,
  ]);
  board = found;
  fill(
    news,
    bests.map((line) => goodNews("trophy", line)),
    result.home > 0 && isFurtherThanItsCards(game) && goodNews("cards", cardsHome(result)),
    home && dailyNews(game, home, board),
  );
  fill(notes, board?.off_board && h("p", "note", OFF_BOARD[board.off_board]));
  if (home) offer(home);
}
