// What the site is, one daily to play now, and what concerns me.

import { USUAL_RULES } from "../../games/index.js";
import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, meter, name } from "../../ui/dom.js";
import {
  counted,
  day,
  gameTitle,
  hoursAndMinutes,
  kindOf,
  playLink,
  shortDay,
  someOf,
  timeOfDay,
  titleOf,
} from "../../ui/format.js";
import { rich, t } from "../../ui/language.js";
import { listPanel, listRow, showPage } from "../../ui/page.js";
import { keepOffer } from "../accounts/keep-offer.js";
import { failingChats } from "../chat/notice.js";
import { featuredCard, todayAtAGlance } from "../dailies/card.js";
import { habitLink } from "../dailies/month.js";
import { yesterdayPanel } from "../dailies/yesterday.js";
import { eventRow } from "../events/list.js";
import { duelRow } from "../ghosts/outcomes.js";
import { matchRow } from "../matches/rows.js";
import { createRace } from "../races/create.js";
import { onSeatsChange } from "../seats/seats.js";

/**
 * @import { ClubSummary, Home, PlayedToday } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const NEWS_MS = 3 * 86_400_000;

/** @param {Scope} scope */
export async function homeScreen(scope) {
  const ask = () => Promise.all([scope.ask("home", {}), scope.ask("events", {})]);
  let [home, coming] = await ask();
  let [refreshing, isStale] = [false, false];
  const [when, today, mine, notices] = [h("p", "quiet"), h("div", "stack"), h("div", "aside"), h("div", "aside")];
  const date = h("p", "eyebrow");
  const quickRace = () => createRace({ rules: USUAL_RULES, open_table: true });

  function draw() {
    const ahead = coming.events.filter((event) => event.status === "scheduled" || event.status === "running");
    const isNew = !home.played_streak && !home.month.won.length && !home.clubs.length;
    fill(
      today,
      featuredCard(home),
      todayAtAGlance(home, home.featured),
      h(
        "div",
        "row",
        button(t("Race a friend"), quickRace, { icon: "people" }),
        button(t("Just play"), playLink(USUAL_RULES, { winnable: "true" }), { icon: "cards" }),
      ),
    );
    fill(
      mine,
      habitLink(home),
      keepOffer(home, refresh),
      listPanel(t("Go on with"), unfinishedRows(home)),
      listPanel(t("While you were away"), newsRows(home)),
      listPanel(
        t("Your clubs"),
        home.clubs.map((club) => clubRow(club, home.played_today[club.club])),
      ),
      listPanel(t("Coming up"), [...ahead.map(eventRow), ...home.waiting_matches.map(matchRow)]),
      !isNew && yesterdayPanel(home),
      isNew && h("p", "quiet small centred", t("Played here before?"), " ", h("a", { href: "/recover" }, t("Sign in"))),
    );
    tick();
  }

  function tick() {
    const minutes = Math.ceil((home.next_at - server.now()) / 60_000);
    if (minutes <= 0) return refresh();
    const [duration, time] = [hoursAndMinutes(minutes), timeOfDay(home.next_at)];
    fill(when, t("New deals in {duration}, at {time}", { duration, time }));
    fill(date, day(home.date));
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

  const hero = h("div", "hero", date, h("h1", {}, t("Solitaire, with the same deal for everyone")), when);
  showPage("", h("div", "one-column", hero, notices, today, mine));
  draw();
  if (home.clubs.length) scope.ask("webhooks", {}).then(({ webhooks }) => fill(notices, failingChats(webhooks)));
  scope.every(1000, tick);
  scope.onReconnect(refresh);
  onSeatsChange(scope, refresh);
  scope.listen(document, "visibilitychange", () => document.hidden || refresh());
}

/** @param {Home} home */
const unfinishedRows = ({ games, races }) => [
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
      meter(game.progress),
    ),
  ),
];

/** @param {Home} home */
function newsRows({ matches, duels, reactions }) {
  const raced = duels.filter((duel) => duel.as_ghost && server.now() - duel.at < NEWS_MS).slice(0, 3);
  const cheers = reactions.map(({ game, player, emoji }) =>
    listRow(
      `/game/${game}?result`,
      avatar(player),
      name(player.name),
      t("reacted to your result"),
      h("span", "emoji", emoji),
    ),
  );
  return [...matches.map(matchRow), ...raced.map(duelRow), ...cheers];
}

/** @param {ClubSummary} club @param {PlayedToday} today */
function clubRow({ club, name: title }, { first: played, total } = { first: [], total: 0 }) {
  const detail = played.length
    ? rich("Played today: {names}", { names: name(someOf(played, total)) })
    : t("Nobody else has played today");
  return listRow(`/club/${club}`, icon("people"), name(title), detail);
}
