// Today's challenges, the games that wait for me, the ways to start another, and what is live.

import { server } from "../../net/connection.js";
import { fill, h, icon, meter } from "../../ui/dom.js";
import { counted, day, gameTitle, hoursAndMinutes, kindOf, shortDay, titleOf } from "../../ui/format.js";
import { dateText, t } from "../../ui/language.js";
import { listRow, panel, showPage } from "../../ui/page.js";
import { failingChats } from "../chat/notice.js";
import { clubsPanel } from "../clubs/panel.js";
import { dailyCard } from "../dailies/card.js";
import { yesterdayPanel } from "../dailies/yesterday.js";
import { eventsPanel, featuredPanel } from "../events/panel.js";
import { duelRow } from "../ghosts/outcomes.js";
import { matchRow } from "../matches/rows.js";
import { matchPanel } from "../matchmaking/panel.js";
import { learnPanel, practicePanel } from "../practice/panels.js";
import { racePanel } from "../races/panel.js";
import { onSeatsChange } from "../seats/seats.js";
import { liveList } from "../spectating/live.js";

/**
 * @import { Home } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LIVE_EVERY_MS = 4000;
const NEWS_MS = 3 * 86_400_000;

/** @param {Scope} scope */
export async function homeScreen(scope) {
  const ask = () => Promise.all([scope.ask("home", {}), scope.ask("events", {})]);
  let [home, coming] = await ask();
  let [refreshing, isStale] = [false, false];
  const [date, next, dailies, unfinished, live] = [
    h("p", "eyebrow"),
    h("p", "quiet"),
    h("ul", "dailies"),
    h("div", "aside"),
    h("div"),
  ];

  const [streak, matches, clubs, events] = [
    h("a", { class: "streak-link", href: "/me" }),
    h("div", "fills"),
    h("div", "fills"),
    h("div", "fills"),
  ];
  const notices = h("div", "aside");

  function draw() {
    streak.classList.toggle("lit", home.played_streak > 0 || home.streak > 0);
    fill(streak, streakWords(home));
    fill(matches, matchPanel(home));
    fill(clubs, clubsPanel(home));
    fill(date, day(home.date));
    fill(dailies, home.dailies.map(dailyCard));
    fill(unfinished, featuredPanel(coming.events), unfinishedPanel(home), newsPanel(home), yesterdayPanel(home));
    fill(events, eventsPanel(coming.events, home));
    tick();
  }

  function tick() {
    const minutes = Math.ceil((home.next_at - server.now()) / 60_000);
    if (minutes <= 0) return refresh();
    const time = dateText(home.next_at, { hour: "numeric", minute: "2-digit" });
    fill(next, icon("clock"), t("New deals in {duration}, at {time}", { duration: hoursAndMinutes(minutes), time }));
  }

  async function refresh() {
    isStale = refreshing;
    if (refreshing) return;
    refreshing = true;
    [home, coming] = await ask().finally(() => {
      refreshing = false;
    });
    if (home.next_at > server.now()) draw();
    if (isStale) refresh();
  }

  async function refreshLive() {
    if (server.online && !document.hidden) fill(live, liveList(await scope.ask("live", {})));
  }

  showPage(
    "",
    h("div", "hero", h("div", "topline", date, streak), h("h1", {}, t("One deal. Everyone plays it.")), next),
    notices,
    dailies,
    unfinished,
    h("div", "columns", matches, racePanel()),
    h("div", "columns", events, clubs),
    h("div", "columns", practicePanel(), learnPanel()),
    panel(t("Live now"), live),
    h(
      "p",
      "quiet small centred",
      t("Played here before?"),
      " ",
      h("a", { href: "/recover" }, t("Bring your player back")),
    ),
  );
  draw();
  refreshLive();
  if (home.clubs.length) scope.ask("webhooks", {}).then(({ webhooks }) => fill(notices, failingChats(webhooks)));
  scope.every(1000, tick);
  scope.every(LIVE_EVERY_MS, refreshLive);
  scope.onReconnect(refresh);
  onSeatsChange(scope, refresh);
  scope.listen(document, "visibilitychange", () => document.hidden || refresh());
}

/** @param {Home} home */
function streakWords({ streak, played_streak }) {
  if (!streak && !played_streak) return [icon("person"), t("My profile")];
  return [
    icon("flame"),
    t("In a row: {played, plural, one {# day} other {# days}} played, {won} won", {
      played: played_streak,
      won: streak,
    }),
  ];
}

/** @param {Home} home */
function unfinishedPanel({ games, races }) {
  const rows = [
    ...races.map((race) => {
      const detail = `${race.status === "lobby" ? t("Waiting to start") : t("Racing now")} · ${counted.players(race.players.length)}`;
      return listRow(`/race/${race.race}`, icon("people"), gameTitle(race.rules), detail);
    }),
    ...games.map((game) =>
      listRow(
        `/game/${game.game}`,
        icon("cards"),
        titleOf(game),
        [kindOf(game), game.date && shortDay(game.date), counted.moves(game.moves)].filter(Boolean).join(" · "),
        meter(game.home),
      ),
    ),
  ];
  return rows.length > 0 && panel(t("Go on with"), h("ul", "list", rows));
}

/** @param {Home} home */
function newsPanel({ matches, duels }) {
  const raced = duels.filter((duel) => duel.as_ghost && server.now() - duel.at < NEWS_MS).slice(0, 3);
  const rows = [...matches.map(matchRow), ...raced.map(duelRow)];
  return rows.length > 0 && panel(t("While you were away"), h("ul", "list", rows));
}
