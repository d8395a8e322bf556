// Today's challenges, the games that wait for me, the ways to start another, and what is live.

import { server } from "../connection.js";
import { fill, h, icon, meter } from "../lib/dom.js";
import { CHALLENGES, count, DIFFICULTIES, day, gameTitle, ordinal, outcome } from "../lib/format.js";
import { fan } from "../table/faces.js";
import { duelRow } from "./duel.js";
import { kindOf, titleOf } from "./felt.js";
import { liveList } from "./home/live.js";
import { clubsPanel, learnPanel, matchPanel, practicePanel, racePanel } from "./home/panels.js";
import { listRow, panel, showPage } from "./page.js";

/**
 * @import { Home, Today } from "../protocol"
 * @import { Scope } from "../scope.js"
 */

export const ORNAMENTS = { "klondike-1": "?? KS QH", "klondike-3": "JD 3C AH", calculation: "3H 6S 9D" };
const LIVE_EVERY_MS = 4000;
const NEWS_MS = 3 * 86_400_000;

/** @param {Scope} scope */
export async function homeScreen(scope) {
  let home = await scope.ask("home", {});
  let refreshing = false;
  const [date, next, dailies, unfinished, live] = [
    h("p", "eyebrow"),
    h("p", "quiet"),
    h("ul", "dailies"),
    h("div", "aside"),
    h("div"),
  ];

  const [streak, matches, clubs] = [
    h("a", { class: "streak-link", href: "/me" }),
    h("div", "fills"),
    h("div", "fills"),
  ];

  function draw() {
    streak.classList.toggle("lit", home.streak > 0);
    fill(streak, home.streak ? [icon("flame"), `${home.streak}-day streak`] : [icon("person"), "My profile"]);
    fill(matches, matchPanel(home));
    fill(clubs, clubsPanel(home));
    fill(date, day(home.date));
    fill(dailies, home.dailies.map(dailyCard));
    fill(unfinished, unfinishedPanel(home), duelsPanel(home));
    tick();
  }

  function tick() {
    const minutes = Math.ceil((home.next_at - server.now()) / 60_000);
    if (minutes <= 0) return refresh();
    const local = new Date(home.next_at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    const left = minutes >= 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : `${minutes} min`;
    fill(next, icon("clock"), `New deals in ${left}, at ${local}`);
  }

  async function refresh() {
    if (refreshing) return;
    refreshing = true;
    home = await scope.ask("home", {}).finally(() => {
      refreshing = false;
    });
    if (home.next_at > server.now()) draw();
  }

  async function refreshLive() {
    if (server.online && !document.hidden) fill(live, liveList(await scope.ask("live", {})));
  }

  showPage(
    "",
    h("div", "hero", h("div", "topline", date, streak), h("h1", {}, "One deal. Everyone plays it."), next),
    dailies,
    unfinished,
    h("div", "columns", matches, racePanel()),
    h("div", "columns", clubs, practicePanel()),
    h("div", "columns", panel("Live now", live), learnPanel()),
    h("p", "quiet small centred", "Played here before? ", h("a", { href: "/recover" }, "Bring your player back"), "."),
  );
  draw();
  refreshLive();
  scope.every(1000, tick);
  scope.every(LIVE_EVERY_MS, refreshLive);
  scope.onReconnect(refresh);
  scope.listen(document, "visibilitychange", () => document.hidden || refresh());
}

/** @param {Today} today */
function dailyCard({ challenge, game, rank, off_board, total, difficulty }) {
  const { game: title, variant } = CHALLENGES[challenge];
  const state = !game ? "new" : game.status;
  const text = !game
    ? [variant, difficulty && DIFFICULTIES[difficulty - 1]].filter(Boolean).join(" · ")
    : game.result
      ? outcome(game.result)
      : `${count(game.home, "card")} home so far`;
  const standing = off_board
    ? off_board === "too_fast"
      ? "Held for the operator to look at"
      : "Not on the board"
    : rank
      ? `${ordinal(rank)} of ${total.toLocaleString("en")}`
      : total
        ? count(total, "player")
        : "Leaderboard";
  return h(
    "li",
    `daily ${state}`,
    h(
      "a",
      { class: "daily-main", href: `/daily/${challenge}` },
      fan(ORNAMENTS[challenge]),
      h(
        "span",
        "daily-text",
        h("strong", {}, game ? CHALLENGES[challenge].title : title),
        h("span", {}, state === "won" && icon("check"), text),
      ),
      h("span", `button ${game?.result ? "" : "gold"}`, { new: "Play", playing: "Go on" }[String(state)] ?? "Result"),
    ),
    h(
      "a",
      { class: "daily-board", href: `/board/${challenge}` },
      icon("trophy"),
      standing,
      h("span", "unseen", `: ${CHALLENGES[challenge].title}`),
      icon("next"),
    ),
  );
}

/** @param {Home} home */
function unfinishedPanel({ games, races }) {
  const rows = [
    ...races.map((race) => {
      const detail = `${race.status === "lobby" ? "In the lobby" : "Racing now"} · ${count(race.players.length, "player")}`;
      return listRow(`/race/${race.race}`, icon("people"), gameTitle(race.rules), detail);
    }),
    ...games
      .filter((game) => game.seq > 0 || game.ranked)
      .map((game) =>
        listRow(
          `/game/${game.game}`,
          icon("cards"),
          titleOf(game),
          `${kindOf(game)} · ${count(game.moves, "move")}`,
          meter(game.home),
        ),
      ),
  ];
  return rows.length > 0 && panel("Go on with", h("ul", "list", rows));
}

/** @param {Home} home */
function duelsPanel({ duels }) {
  const news = duels.filter((duel) => duel.as_ghost && server.now() - duel.at < NEWS_MS).slice(0, 3);
  return news.length > 0 && panel("Your ghost has raced", h("ul", "list", news.map(duelRow)));
}
