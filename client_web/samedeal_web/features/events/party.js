// A party shows those in front and what went well, and never who is last.

import { server } from "../../net/connection.js";
import { avatar, h, name } from "../../ui/dom.js";
import { rowsToldApart } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";

/** @import { EventPage, MyStanding, Runner } from "../../protocol" */

const MOST_SHOWN = 5;
const AWARDS = {
  winner: t("Won the party"),
  quickest_win: t("Quickest win"),
  best_comeback: t("Best comeback"),
  won_a_round: t("Won a round"),
  top_three: t("On the podium"),
  longest_run: t("Longest run"),
  cleared_every_deal: t("Finished every deal"),
  strong_finish: t("Saved the best for last"),
  cleared_a_deal: t("Finished a deal"),
  good_run: t("On a roll"),
  played_every_round: t("Played every round"),
  joined_in: t("Joined in"),
};

export async function startParty() {
  const { event } = await server.ask("event_create", /** @type {any} */ ({ name: t("Party"), party: true }));
  await server.ask("event_join", { event });
  go(`/event/${event}`);
}

/** @param {number} players */
const roomFor = (players) => Math.min(MOST_SHOWN, Math.max(1, players >> 1));

/** The standings that may be shown. In the lobby that is everyone. @param {EventPage} event */
export function shownStandings({ party, standings }) {
  if (!party || !standings[0]?.places.length) return standings;
  const placed = standings.filter((row) => row.points > 0);
  return placed.slice(0, roomFor(placed.length)).filter(({ rank }) => rank === 1 || rank !== placed.at(-1)?.rank);
}

/** @param {EventPage} event @param {Runner[]} runners in the order that they are to be shown */
export const shownRunners = ({ party, live }, runners) =>
  party ? runners.filter((one) => one.home > 0 && one.progress > 0).slice(0, roomFor(live?.dealt ?? 0)) : runners;

/** Whether I may be told my places. @param {EventPage} event */
export const showsMyPlace = (event) =>
  !event.party || shownStandings(event).some((row) => row.player.id === server.player.id);

/** @param {EventPage} event @param {MyStanding} me */
function didWell({ awards, climbing, goal }, { player, places, last_home }) {
  const award = awards.find((one) => one.player.id === player.id)?.award;
  if (award) return t("Your award: {award}", { award: AWARDS[award] });
  if (places.at(-1) === 1) return t("You won that round!");
  if (last_home === goal) return t("You cleared the whole deal!");
  if (climbing.some((one) => one.id === player.id)) return t("You are climbing!");
  return last_home ? t("You cleared {count, plural, one {# card} other {# cards}}.", { count: last_home }) : "";
}

/** @param {EventPage} event @param {MyStanding} me */
export const praise = (event, me) =>
  !event.live && [
    h("p", "praise", didWell(event, me)),
    me.last_award && h("p", "quiet centred", t("Your award last time: {award}", { award: AWARDS[me.last_award] })),
    me.head_start && h("p", "quiet centred", t("You get a head start in the next round.")),
  ];

/** @param {EventPage} event */
export const awardItems = ({ awards }) =>
  rowsToldApart(awards).map(({ player, award }) =>
    h(
      "li",
      { "data-player": player.id },
      avatar(player),
      h("span", "award", name(player.name), h("small", {}, AWARDS[award])),
    ),
  );
