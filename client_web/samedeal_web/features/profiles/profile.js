// /me and /player/ID: a player over time.

import { GAMES } from "../../games/index.js";
import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, name } from "../../ui/dom.js";
import {
  CHALLENGE_NAMES,
  CHALLENGES,
  clock,
  counted,
  KINDS,
  outcome,
  rating,
  rowsToldApart,
  shortDay,
  signed,
} from "../../ui/format.js";
import { numeral, rich, t, tAs } from "../../ui/language.js";
import { listOr, listRow, panel, showPage, stat, tags } from "../../ui/page.js";
import { nameSheet } from "../../ui/settings.js";
import { duelRow } from "../ghosts/outcomes.js";
import { reportButton } from "../moderation/report.js";
import { calendar } from "./calendar.js";
import { chart } from "./chart.js";

/**
 * @import { Played, Profile, Rival, Tally } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const STREAKS = t(
  "Streaks count days in a row. Played needs one card moved in any daily. A win needs one daily won at the first try.",
);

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
  const bankroll = profile.vegas_games ? signed(profile.bankroll) : "–";
  showPage(
    profile.player.name,
    h("div", "hero with-tabs", who, profile.bot && tags([t("A program, not a person")]), h("div", "row", actions)),
    profile.private && h("p", {}, rich("{name} keeps their games private.", { name: name(profile.player.name) })),
    h(
      "dl",
      "stats summary",
      stat(t("Played streak"), profile.played_streak),
      stat(t("Win streak"), profile.streak),
      stat(t("Best win streak"), profile.best_streak),
      !profile.private && stat(t("Vegas winnings"), bankroll),
    ),
    h("p", "quiet small", STREAKS),
    profile.private
      ? panel(t("Ratings"), ratings(profile, isMe))
      : h(
          "div",
          "columns start",
          h(
            "div",
            "aside",
            panel(t("Dailies"), calendar(scope, profile)),
            panel(t("Wins and best times"), records(profile.tallies)),
            panel(t("Ratings"), ratings(profile, isMe)),
          ),
          h(
            "div",
            "aside",
            panel(
              t("Head to head"),
              listOr(rowsToldApart(profile.rivals).map(rivalRow), t("No races against other people yet.")),
            ),
            profile.duels.length > 0 &&
              panel(t("Races against recordings"), h("ul", "list", profile.duels.slice(0, 5).map(duelRow))),
            panel(t("Recent games"), listOr(profile.recent.map(playedRow), t("No games to show."))),
          ),
        ),
  );
  drawName();
  scope.listen(server, "identity", drawName);
}

/** @param {Tally[]} tallies */
function records(tallies) {
  if (!tallies.length) return h("p", "quiet", t("Games on fresh deals are counted here."));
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
  ];
}

/** @param {Profile} profile @param {boolean} isMe */
function ratings({ charts }, isMe) {
  if (!charts.length)
    return [
      h("p", "quiet", t("No rated races yet.")),
      isMe && button(t("Quick match"), `/match/${CHALLENGE_NAMES[0]}`, { icon: "bolt" }),
    ];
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
  return listRow(`/game/${game}?replay`, icon(result.home === 52 ? "check" : "cards"), title, detail);
}
