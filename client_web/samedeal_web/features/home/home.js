// One daily to play now, and what concerns me.

import { USUAL_RULES } from "../../games/index.js";
import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, meter, name } from "../../ui/dom.js";
import {
  CHALLENGES,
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
import { recall, remember } from "../../ui/storage.js";
import { keepOffer } from "../accounts/keep-offer.js";
import { failingChats } from "../chat/notice.js";
import { dailyTile, dailyToFeature, featuredCard } from "../dailies/card.js";
import { habitLink, streakText } from "../dailies/month.js";
import { bestRow, lossRow } from "../dailies/yesterday.js";
import { eventRow } from "../events/list.js";
import { duelRow } from "../ghosts/outcomes.js";
import { matchRow } from "../matches/rows.js";
import { createRace } from "../races/create.js";
import { reminderOffer } from "../reminders/offer.js";
import { keepSubscription } from "../reminders/subscription.js";
import { onSeatsChange } from "../seats/seats.js";

/**
 * @import { ClubSummary, EventSummary, Home, PlayedToday, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const NEWS_MS = 3 * 86_400_000;
/** Beside the masthead's eight. Whatever does not fit is one tap away. */
const CONTROLS = 8;
const EASY = "2";

/** @param {Home} home */
const isStranger = ({ is_new, clubs, games, dailies }) =>
  is_new && !clubs.length && !games.length && !dailies.some((daily) => daily.game);

/** @param {Scope} scope */
export async function homeScreen(scope) {
  const ask = () => Promise.all([scope.ask("home", {}), scope.ask("events", {})]);
  let [home, coming] = await ask();
  let [refreshing, isStale] = [false, false];
  const [when, today, mine, notices] = [h("p", "quiet"), h("div", "stack"), h("div", "aside"), h("div", "aside")];
  const isFirstVisit = isStranger(home) && !recall("hasVisited");
  const [date, more] = [isFirstVisit ? h("p", "eyebrow") : h("h1"), h("details", "more")];
  remember("hasVisited", "on");

  function draw() {
    const featured = dailyToFeature(home);
    const parts = partsOf(home, featured, coming.events, refresh);
    const shown = whatFits(byImportance(parts), CONTROLS - Number(Boolean(featured)), parts.unusual.length > 0);
    const [clubs, tiles, ...rest] = sections(parts, (part) => shown.has(part));
    const [moreClubs, moreTiles, ...moreRest] = sections(parts, (part) => !shown.has(part) && part !== parts.habit);
    // A streak is worth seeing even when its link has no room.
    const streak = home.played_streak > 0 && !shown.has(parts.habit) && streakText(home.played_streak);
    fill(today, featuredCard(featured), clubs, tiles);
    fill(mine, rest, streak && h("p", "habit", icon("flame"), h("strong", {}, streak)));
    const others = [moreClubs, ...moreRest].filter(Boolean);
    fill(
      more,
      h("summary", {}, others.length ? t("More") : t("More of today’s deals")),
      h("div", "aside", moreTiles, others),
    );
    more.hidden = !moreTiles && !others.length;
    const above = others.length ? mine : today;
    if (more.previousSibling !== above) above.after(more);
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

  const hero = h(
    "div",
    "hero",
    date,
    isFirstVisit && h("h1", {}, t("Solitaire, with the same deal for everyone")),
    when,
  );
  showPage("", h("div", "one-column", hero, notices, today, more, mine));
  draw();
  if (home.clubs.length) scope.ask("webhooks", {}).then(({ webhooks }) => fill(notices, failingChats(webhooks)));
  keepSubscription().catch(console.warn);
  scope.every(1000, tick);
  scope.onReconnect(refresh);
  onSeatsChange(scope, refresh);
  scope.listen(document, "visibilitychange", () => document.hidden || refresh());
}

/** @param {Home} home @param {Today | undefined} featured @param {EventSummary[]} events @param {() => unknown} refresh */
function partsOf(home, featured, events, refresh) {
  const others = home.dailies.filter((daily) => daily !== featured);
  const ahead = events.filter((event) => event.status === "scheduled" || event.status === "running");
  const { rules } = CHALLENGES[home.favourite];
  const signIn = () =>
    h("p", "quiet small centred", t("Played here before?"), " ", h("a", { href: "/recover" }, t("Sign in")));
  return {
    usual: others.filter((daily) => daily.is_usual).map(dailyTile),
    unusual: others.filter((daily) => !daily.is_usual).map(dailyTile),
    offer: keepOffer(home, refresh) ?? reminderOffer(home, refresh) ?? /** @type {const} */ (false),
    clubs: home.clubs.map((club) => clubRow(club, home.played_today[club.club])),
    play: button(t("Just play"), playLink(rules, { difficulty: EASY }), { icon: "cards" }),
    race: button(t("Race a friend"), () => createRace({ rules: USUAL_RULES, open_table: true }), { icon: "people" }),
    loss: home.yesterdays_loss ? [lossRow(home.yesterdays_loss)] : [],
    habit: habitLink(home),
    unfinished: unfinishedRows(home),
    news: newsRows(home),
    coming: [...ahead.map(eventRow), ...home.waiting_matches.map(matchRow)],
    best: isStranger(home) ? [] : home.yesterday.map(bestRow),
    signIn: isStranger(home) && server.nameIsGenerated && signIn(),
  };
}

/** The first of each list comes before the rest of any. @param {ReturnType<typeof partsOf>} parts */
function byImportance({ usual, offer, clubs, play, race, loss, habit, unfinished, news, coming, best, signIn }) {
  const rest = [clubs, unfinished, news, coming, best].flatMap((list) => list.slice(1));
  const urgent = [clubs[0], unfinished[0], ...usual, loss[0], offer, news[0], coming[0]];
  return [...urgent, signIn, play, habit, race, best[0], ...rest].filter((part) => part instanceof HTMLElement);
}

/** @param {HTMLElement[]} parts @param {number} room In controls. @param {boolean} hasMore @returns {Set<HTMLElement | false>} */
function whatFits(parts, room, hasMore) {
  const size = (/** @type {HTMLElement} */ part) => part.querySelectorAll("a, button").length || 1;
  let left = hasMore || parts.reduce((sum, part) => sum + size(part), 0) > room ? room - 1 : room;
  const shown = new Set();
  for (const part of parts) {
    if (size(part) > left) continue;
    shown.add(part);
    left -= size(part);
  }
  return shown;
}

/** The clubs and the dailies come first. @param {ReturnType<typeof partsOf>} parts @param {(part: HTMLElement | false) => boolean} isIn */
function sections(
  { usual, unusual, offer, clubs, play, race, loss, habit, unfinished, news, coming, best, signIn },
  isIn,
) {
  const [tiles, buttons] = [[...usual, ...unusual].filter(isIn), [race, play].filter(isIn)];
  return [
    clubs.some(isIn) &&
      h("section", { class: "panel", "aria-label": t("Your clubs") }, h("ul", "list", clubs.filter(isIn))),
    tiles.length > 0 && h("ul", { class: "dailies", "aria-label": t("Today’s deals") }, tiles),
    isIn(offer) && offer,
    listPanel(t("Your game of yesterday"), loss.filter(isIn)),
    buttons.length > 0 && h("div", "row", buttons),
    isIn(habit) && habit,
    listPanel(t("Go on with"), unfinished.filter(isIn)),
    listPanel(t("While you were away"), news.filter(isIn)),
    listPanel(t("Coming up"), coming.filter(isIn)),
    listPanel(t("Yesterday’s best"), best.filter(isIn)),
    isIn(signIn) && signIn,
  ];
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
