// /me and /player/ID: a player over time.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, name } from "../../ui/dom.js";
import {
  CHALLENGE_NAMES,
  CHALLENGES,
  clock,
  counted,
  monthOf,
  rating,
  rowsToldApart,
  signed,
} from "../../ui/format.js";
import { rich, t } from "../../ui/language.js";
import { listPanel, listRow, panel, showPage, stat, tags } from "../../ui/page.js";
import { nameSheet } from "../../ui/settings.js";
import { streakText, trophy } from "../dailies/month.js";
import { duelRow } from "../ghosts/outcomes.js";
import { turnOverAtMidnight } from "../leaderboards/ranking.js";
import { reportButton } from "../moderation/report.js";
import { calendar } from "./calendar.js";
import { chart } from "./chart.js";
import { playedRow } from "./games.js";

/**
 * @import { Profile, Rival, Tally } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string | undefined} player */
export async function profileScreen(scope, player) {
  const profile = await scope.ask("profile", { player });
  const isMe = profile.player.id === server.player.id;
  const who = h("h1", "who");
  function drawName() {
    const shown = isMe ? server.player : profile.player;
    fill(who, avatar(shown), name(shown.name));
  }

  const actions = isMe
    ? [
        button(t("Change name"), nameSheet, { kind: "small", icon: "pencil" }),
        button(t("My account"), "/account", { kind: "small", icon: "key" }),
      ]
    : [reportButton(scope, profile.player.id)];
  const trophies = profile.trophies.map((one) => h("li", "champion", trophy(one.trophy), monthOf(one.first)));
  const puzzles =
    profile.puzzle_rating !== null &&
    h(
      "div",
      "rating-chart",
      h(
        "p",
        {},
        h("a", { href: "/puzzle" }, t("Puzzles")),
        h("span"),
        h("strong", {}, rating(profile.puzzle_rating, false)),
      ),
    );
  const left = [
    !profile.private && panel(t("Dailies"), calendar(scope, profile)),
    trophies.length > 0 && panel(t("Trophies"), h("ul", "trophies", trophies)),
  ];
  const right = [
    profile.tallies.length > 0 && panel(t("Wins and records"), records(profile, isMe)),
    (profile.charts.length > 0 || puzzles) && panel(t("Ratings"), puzzles, ratings(profile)),
    listPanel(t("Head to head"), rowsToldApart(profile.rivals).map(rivalRow)),
    listPanel(t("Challenges"), profile.duels.slice(0, 5).map(duelRow)),
    listPanel(t("Recent games"), profile.recent.map(playedRow)),
    isMe && profile.recent.length > 0 && button(t("All my games"), "/me/games"),
  ];
  showPage(
    profile.player.name,
    h("div", "hero with-tabs", who, profile.bot && tags([t("A program, not a person")]), h("div", "row", actions)),
    profile.private && h("p", {}, rich("{name} keeps their games private.", { name: name(profile.player.name) })),
    profile.played_streak > 0 && h("p", "habit", icon("flame"), h("strong", {}, streakText(profile.played_streak))),
    h(
      "div",
      "columns start",
      [left, right].map((panels) => panels.some(Boolean) && h("div", "aside", panels)),
    ),
  );
  drawName();
  turnOverAtMidnight(scope);
  scope.listen(server, "identity", drawName);
}

/** One game's, over every way of playing it. @param {string} title @param {Tally[]} tallies @param {string | false} insights */
function recordsOf(title, tallies, insights) {
  const sum = (/** @type {"played" | "won"} */ field) => tallies.reduce((total, tally) => total + tally[field], 0);
  const least = (/** @type {"best_ms" | "fewest_moves"} */ field) =>
    Math.min(...tallies.map((one) => one[field] ?? Infinity));
  const [time, moves, run] = [
    least("best_ms"),
    least("fewest_moves"),
    Math.max(...tallies.map((one) => one.longest_run)),
  ];
  return h(
    "div",
    "records",
    h("h3", {}, title, h("span", "quiet", t("{won} won of {played}", { won: sum("won"), played: sum("played") }))),
    sum("won") > 0 &&
      h(
        "dl",
        "stats summary",
        stat(t("Best time"), time < Infinity ? clock(time) : "–"),
        stat(t("Fewest moves"), moves < Infinity ? moves : "–"),
        stat(t("Wins in a row"), run || "–"),
      ),
    insights && h("a", { href: insights, "aria-label": `${t("Insights")}: ${title}` }, t("Insights")),
  );
}

/** @param {Profile} profile @param {boolean} isMe */
function records({ tallies, vegas_games, bankroll }, isMe) {
  const games = CHALLENGE_NAMES.map((key) => {
    const its = tallies.filter((tally) => tally.challenge === key);
    return its.length > 0 && recordsOf(CHALLENGES[key].title, its, isMe && `/me/insights/${key}`);
  });
  return [
    ...games,
    h("p", "quiet small", t("A win counts if it took no hint, on a deal that was new to its player.")),
    vegas_games > 0 && h("p", {}, `${t("Vegas winnings")}: `, h("strong", {}, signed(bankroll))),
  ];
}

/** @param {Profile} profile */
function ratings({ charts }) {
  return charts.map(({ challenge, points, races, provisional }) =>
    h(
      "div",
      "rating-chart",
      h(
        "p",
        {},
        h("a", { href: `/ladder/${challenge}` }, CHALLENGES[challenge].title),
        h("span", "quiet small", counted.races(races)),
        h("strong", {}, rating(points[points.length - 1], provisional)),
      ),
      chart(points),
    ),
  );
}

/** @param {Rival} rival */
function rivalRow({ player, wins, losses, ties }) {
  const detail =
    counted.races(wins + losses + ties) + (ties ? ` · ${t("{count, plural, other {# tied}}", { count: ties })}` : "");
  const score = h(
    "strong",
    { role: "img", "aria-label": t("{wins} won, {losses} lost", { wins, losses }) },
    `${wins} – ${losses}`,
  );
  return listRow(`/player/${player.id}`, avatar(player), name(player.name), detail, score);
}
