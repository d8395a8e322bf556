// /me and /player/ID: a player over time.

import { GAMES } from "../../games/index.js";
import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, name } from "../../ui/dom.js";
import {
  CHALLENGE_NAMES,
  CHALLENGES,
  clock,
  counted,
  isWin,
  KINDS,
  monthOf,
  outcome,
  rating,
  rowsToldApart,
  shortDay,
  signed,
} from "../../ui/format.js";
import { numeral, rich, t, tAs } from "../../ui/language.js";
import { listPanel, listRow, panel, showPage, tags } from "../../ui/page.js";
import { nameSheet } from "../../ui/settings.js";
import { streakText, trophy } from "../dailies/month.js";
import { duelRow } from "../ghosts/outcomes.js";
import { reportButton } from "../moderation/report.js";
import { calendar } from "./calendar.js";
import { chart } from "./chart.js";

/**
 * @import { Played, Profile, Rival } from "../../protocol"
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
  const left = [
    !profile.private && panel(t("Dailies"), calendar(scope, profile)),
    trophies.length > 0 && panel(t("Trophies"), h("ul", "trophies", trophies)),
  ];
  const right = [
    profile.tallies.length > 0 && panel(t("Wins and best times"), records(profile)),
    profile.charts.length > 0 && panel(t("Ratings"), ratings(profile)),
    listPanel(t("Head to head"), rowsToldApart(profile.rivals).map(rivalRow)),
    listPanel(t("Challenges"), profile.duels.slice(0, 5).map(duelRow)),
    listPanel(t("Recent games"), profile.recent.map(playedRow)),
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
  scope.listen(server, "identity", drawName);
}

/** @param {Profile} profile */
function records({ tallies, vegas_games, bankroll }) {
  const head = [
    t("Game"),
    tAs("over a column of counts", "Played"),
    tAs("over a column of counts", "Won"),
    t("Best"),
  ].map((title) => h("th", { scope: "col" }, title));
  const rows = CHALLENGE_NAMES.flatMap((key) => tallies.filter((tally) => tally.challenge === key)).map(
    ({ challenge, mode, played, won, best_ms }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, CHALLENGES[challenge].short, h("span", "quiet", ` ${KINDS[mode]}`)),
        [played, numeral(won / played, { style: "percent" }), best_ms === null ? "–" : clock(best_ms)].map((cell) =>
          h("td", {}, cell),
        ),
      ),
  );
  return [
    h("table", "records", h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
    h("p", "quiet small", t("Won means all 52 cards on the foundations without a hint, in a race too.")),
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

/** @param {Played} played */
function playedRow({ game, at, date, mode, solitaire, challenge, result }) {
  const title = challenge ? CHALLENGES[challenge].title : GAMES[solitaire].title;
  const detail = `${outcome(result)} · ${KINDS[mode]} · ${shortDay(date ?? at)}`;
  return listRow(`/game/${game}?replay`, icon(isWin(result) ? "check" : "cards"), title, detail);
}
