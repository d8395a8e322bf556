// Who is where: in the round that is being played, overall, and on the podium.

import { server } from "../../net/connection.js";
import { avatar, fill, h, icon, meter, name } from "../../ui/dom.js";
import { counted, ordinal, percent, rowsToldApart } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { podiumSteps } from "../../ui/podium.js";
import { PAGE, pageButtons, ranking } from "../leaderboards/ranking.js";
import { CLOSING, CLOSING_MS, goesByCards, inLiveOrder } from "../spectating/commentary.js";
import { awardItems, shownRunners, shownStandings } from "./party.js";
import { nameOf } from "./words.js";

/**
 * @import { EventPage, EventStanding, Round, Runner } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { Followed } from "./event.js"
 */

const PLACES_SHOWN = 3;

/** @param {Round} live */
export const runnersOf = (live) => inLiveOrder([...live.leaders, ...live.further], live.ends_at - server.now());

/** @param {Round} live */
export const isClosing = (live) => live.ends_at - server.now() <= CLOSING_MS;

/** @param {Round} live */
export const isByCards = (live) => goesByCards(runnersOf(live), live.ends_at - server.now());

/** @param {Runner[]} runners @param {boolean} byCards @param {number} goal @param {string} [me] */
export const bars = (runners, byCards, goal, me, hasAvatars = false) =>
  rowsToldApart(runners).map(({ place, player, home, progress, status }) =>
    h(
      "li",
      { class: player.id === me ? "mine" : "", "data-player": player.id, "data-status": status },
      h("span", "number", hasAvatars ? avatar(player) : byCards && place),
      name(player.name),
      h(
        "strong",
        {},
        status !== "playing" && [icon(status === "won" ? "check" : "flag"), h("span", "unseen", t("Finished"), " ")],
        byCards ? home : percent(progress),
      ),
      meter(byCards ? (100 * home) / goal : progress),
    ),
  );

/** @param {EventPage} event */
export function roundPanel(event) {
  const { live, me, round, goal, party } = event;
  if (!live?.dealt) return null;
  const top = shownRunners(event, runnersOf(live)).slice(0, 10);
  const isBelow = !party && me?.live && !top.some((runner) => runner.player.id === server.player.id);
  return h(
    "section",
    "panel",
    h("h2", {}, t("Round {round}, live", { round })),
    h("ol", "bars", bars(isBelow && me.live ? [...top, me.live] : top, isByCards(live), goal, server.player.id)),
    h(
      "p",
      "quiet small",
      t("{playing} of {total} still playing.", { playing: live.playing, total: live.dealt }),
      isClosing(live) && ` ${CLOSING}`,
    ),
  );
}

/** @param {EventPage} event */
export function podium(event) {
  const top = rowsToldApart(
    shownStandings(event)
      .slice(0, 3)
      .filter((row) => row.points > 0),
  );
  const label = (/** @type {EventStanding} */ row) => [
    name(row.player.name),
    h("small", {}, t("{count, plural, one {# point} other {# points}}", { count: row.points })),
  ];
  return top.length > 0 && podiumSteps(top.map((row) => ({ place: row.rank, player: row.player, label: label(row) })));
}

/** The latest few, with all of them on pointing. @param {EventStanding} row */
function placesOf({ places }) {
  const title = places
    .map((place, index) => `${t("Round {round}", { round: index + 1 })}: ${place ? ordinal(place) : t("No place")}`)
    .join("\n");
  const latest = places.slice(-PLACES_SHOWN).map((place) => place ?? "–");
  return h("span", { class: "quiet", title }, places.length > PLACES_SHOWN && "… ", latest.join(" · "));
}

/** @param {EventStanding[]} rows @param {EventPage} event */
function table(rows, { me, party }) {
  const named = (/** @type {EventStanding} */ row) => ({ ...row, player: { id: row.player.id, name: nameOf(row) } });
  return ranking(
    { entries: rows.map(named), me: me && !party ? named(me) : null },
    {
      kind: "event",
      columns: party ? [t("Points")] : [t("Places"), t("Points")],
      cells: (row) => [...(party ? [] : [placesOf(row)]), h("strong", {}, row.points)],
    },
  );
}

/** @param {EventStanding[]} rows */
const entrants = (rows) =>
  h(
    "ul",
    "entrants",
    rowsToldApart(rows).map((row) => h("li", { "data-player": row.player.id }, avatar(row.player), name(nameOf(row)))),
  );

/** The top comes with each push. A later page is fetched. @param {Scope} scope @param {Followed} followed */
export function standingsPanel(scope, followed) {
  const element = h("section", "panel");
  /** @type {EventPage | null} */
  let later = null;
  let fetchedFor = "";

  /** @param {number} offset */
  async function turnTo(offset) {
    const { event, edition } = followed.event;
    later = offset ? await scope.ask("event", { event, edition, offset, limit: PAGE }) : null;
    if (!later?.standings.length) later = null;
    update();
  }

  function update() {
    const { event } = followed;
    const state = `${event.round} ${Boolean(event.live)} ${event.total}`;
    if (later && state !== fetchedFor) turnTo(later.offset);
    fetchedFor = state;
    const { offset, standings } = later ?? event;
    const rows = (later ? standings : shownStandings(event)).slice(0, PAGE);
    const isRanked = Boolean(rows[0]?.places.length && rows[0].rank);
    if (event.awards.length) return fill(element, h("h2", {}, t("Awards")), h("ul", "list awards", awardItems(event)));
    fill(
      element,
      h(
        "h2",
        {},
        isRanked
          ? event.party
            ? t("Leaders")
            : t("Standings")
          : event.total
            ? counted.players(event.total)
            : t("Players"),
      ),
      isRanked ? table(rows, event) : entrants(rows),
      !event.total && h("p", "quiet", event.ended_at ? t("Nobody joined.") : t("Nobody has joined yet.")),
      !(event.party && isRanked) && pageButtons({ offset, total: event.total, shown: rows.length }, turnTo),
      isRanked &&
        h(
          "p",
          "quiet small",
          t("Each round’s place earns points: 100, 79, 69 and so on. Ties go to more cards, then to less time."),
        ),
    );
  }

  return { element, update };
}
