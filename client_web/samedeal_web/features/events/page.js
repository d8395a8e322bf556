// An event's page: what it is, when it is, my part in it, and how it stands.

import { server } from "../../net/connection.js";
import { button, fill, h, icon, name } from "../../ui/dom.js";
import { counted, ordinal, shortDay } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { isolated, listed, rich, t } from "../../ui/language.js";
import { nameTab } from "../../ui/navigation.js";
import { confirmed, sheet } from "../../ui/notices.js";
import { listRow, panel, showPage, stat, tags } from "../../ui/page.js";
import { copy, downloadLink, publicLink, share } from "../../ui/share.js";
import { nameOffer } from "../accounts/name-offer.js";
import { parLine } from "../coaching/par.js";
import { clubOwnerPanel, ownerPanel } from "./owner.js";
import { praise, shownStandings, showsMyPlace } from "./party.js";
import { podium, roundPanel, standingsPanel } from "./standings.js";
import {
  AFTER_OUTAGE,
  countdown,
  isEntered,
  PROVISIONAL,
  resultsPath,
  stage,
  startTime,
  terms,
  timeLeft,
} from "./words.js";

/**
 * @import { EventPage, MyStanding } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { Followed } from "./event.js"
 */

const LAST_SECONDS = 3;
const BARRED = {
  removed: t("The owner has removed you from this event. You can still watch."),
  banned: t("The operator has banned this player, so it cannot take part."),
};

/** @param {Scope} scope @param {Followed} followed */
export function eventPage(scope, followed) {
  const first = followed.event;
  const subject = { event: first.event };
  const [hero, heading, clock, lastSeconds] = [
    h("div", "hero"),
    h("h2", { "aria-live": "polite" }),
    h("p", { class: "big-clock", role: "timer" }),
    h("div", { class: "countdown", "aria-hidden": "true" }),
  ];
  const [mine, actions, owner, live, more] = Array.from({ length: 5 }, () => h("div", "stack"));
  let [ownsClub, isOutsider] = [false, false];
  const standings = standingsPanel(scope, followed);
  const naming = nameOffer(scope);
  const offer = h("div", {}, naming);
  const inviting = panel(t("Invite"), invite(`/event/${first.event}`, { pitch: first.name }));

  async function join() {
    if ((await naming?.save()) !== false) followed.accept(await scope.ask("event_join", subject));
  }

  async function leave() {
    const consequence = t("You are dealt no more rounds. Your points so far stay.");
    if (followed.event.round && !(await confirmed(t("Leave this event?"), consequence, t("Leave"), t("Stay")))) return;
    followed.accept(await scope.ask("event_leave", subject));
  }

  /** @param {EventPage} event */
  function choices(event) {
    const calendar =
      event.status === "scheduled" &&
      event.starts_at !== null &&
      button(t("Add to calendar"), () => calendarSheet(event), { icon: "clock" });
    if (followed.isPast) return [button(t("The latest of this event"), `/event/${event.event}`, { kind: "primary" })];
    if (event.barred) return [h("p", "note", BARRED[event.barred])];
    const again = async () => followed.accept(await scope.ask("event_again", subject));
    if (event.party && event.status === "finished" && !event.repeat && event.owner === server.player.id)
      return [button(t("Play again"), again, { kind: "primary large", icon: "again" })];
    if (event.ended_at) return [];
    if (isEntered(event))
      return [
        !event.round &&
          h("p", "entered", icon("check"), t("You’re in. Keep this site open, and your cards will come.")),
        event.party &&
          !event.round &&
          button(t("Learn it in a minute"), `/learn/${event.rules.game}`, { icon: "bulb" }),
        h("div", "row", calendar, event.open && button(t("Leave"), leave, { kind: event.round ? "plain" : "" })),
      ];
    if (isOutsider) return [h("p", "quiet", t("Only the club’s members can join.")), calendar];
    if (!event.open) return [h("p", "quiet", t("The last round has begun, so nobody can join now."))];
    const isOwner = event.owner === server.player.id;
    const label = event.live ? t("Join this round now") : isOwner ? t("Play in it too") : t("Join");
    return [button(label, join, { kind: isOwner ? "" : "primary large", icon: "people" }), calendar];
  }

  /** @type {Map<string, HTMLElement>} */
  const pars = new Map();

  /** @param {string | null | undefined} game */
  function lastRound(game) {
    if (game && !pars.has(game)) pars.set(game, parLine(game));
    return game && pars.get(game);
  }

  function tick() {
    const { event } = followed;
    fill(heading, stage(event));
    fill(clock, timeLeft(event) !== 0 && countdown(event));
    const seconds = event.live || !isEntered(event) ? 0 : Math.ceil((timeLeft(event) ?? 0) / 1000);
    fill(lastSeconds, seconds > 0 && seconds <= LAST_SECONDS && h("span", { "data-key": seconds }, seconds));
  }

  function update() {
    const { event } = followed;
    nameTab({ title: event.name });
    fill(
      hero,
      h("p", "eyebrow", event.club_name ? rich("Event of {club}", { club: name(event.club_name) }) : t("Event")),
      h("h1", {}, name(event.name)),
      tags(terms(event)),
    );
    fill(
      mine,
      event.status === "scheduled" && event.starts_at !== null && h("p", "centred", startTime(event.starts_at)),
      event.after_outage && h("p", "note", AFTER_OUTAGE[event.after_outage]),
      event.status === "finished" && podium(event),
      event.provisional && h("p", "quiet small centred", PROVISIONAL),
      event.me && event.party && praise(event, event.me),
      event.me && myPart(event, event.me),
      !event.party && lastRound(event.me?.games.at(-1)),
    );
    offer.hidden = Boolean(event.ended_at || event.barred || isOutsider || !(event.open || isEntered(event)));
    inviting.hidden = !event.open || isOutsider;
    inviting.classList.toggle("first", event.owner === server.player.id && !event.round);
    fill(actions, choices(event));
    fill(
      owner,
      event.owner === server.player.id && !followed.isPast
        ? ownerPanel(followed)
        : ownsClub && clubOwnerPanel(followed),
    );
    fill(live, roundPanel(event));
    fill(more, myRounds(event), resultsPanel(event), pastPanel(event), aboutPanel(event));
    standings.update();
    tick();
  }

  update();
  const status = h("section", "panel event-status", heading, clock, mine, offer, actions);
  const columns = [h("div", "aside", status, owner), h("div", "aside", live, standings.element, more, inviting)];
  showPage(first.name, hero, h("div", "columns start event-page", columns), lastSeconds);
  scope.every(250, tick);
  if (first.club && !first.ended_at)
    scope.ask("club", { club: first.club }).then(
      (club) => {
        ownsClub = club.owner === server.player.id;
        update();
      },
      () => {
        isOutsider = true;
        update();
      },
    );
  return update;
}

/** @param {EventPage} event */
function calendarSheet({ calendar: path }) {
  sheet(
    t("Add to calendar"),
    h("p", "quiet", t("A calendar that subscribes follows changes and a cancellation. Some ask for the link.")),
    button(t("Subscribe"), publicLink(path).replace(/^https?:/, "webcal:"), { kind: "primary" }),
    h(
      "div",
      "row",
      button(t("Copy link"), () => copy(publicLink(path)), { icon: "copy" }),
      downloadLink(t("Download"), path),
    ),
  );
}

/** @param {EventPage} event @param {MyStanding} me */
function myPart({ total, party }, { rank, points, places, too_fast, hidden, declared_bot }) {
  if (declared_bot) return h("p", "note", t("This player is a program, so it plays along without a place."));
  const last = places.at(-1);
  return [
    places.length > 0 &&
      !party &&
      rank &&
      h(
        "dl",
        "stats summary",
        stat(t("Round {round}", { round: places.length }), last ? ordinal(last) : "–"),
        stat(t("Overall, of {total}", { total }), ordinal(rank)),
        stat(t("Points"), points),
      ),
    too_fast.length > 0 &&
      h("p", "note", t("A round of yours came faster than people play. It counts once the operator has looked at it.")),
    hidden.length > 0 && h("p", "note", t("A moderator has turned a round of yours down, so it does not count.")),
  ];
}

/** @param {EventPage} event */
function myRounds(event) {
  const { me } = event;
  const rows = (me?.games ?? []).map((game, index) => {
    const place = me?.places[index];
    const link = h("span", "link", t("Replay"));
    return (
      game &&
      listRow(
        `/game/${game}`,
        icon("cards"),
        t("Round {round}", { round: index + 1 }),
        !showsMyPlace(event) ? "" : place ? ordinal(place) : t("No place"),
        link,
      )
    );
  });
  return rows.some(Boolean) && panel(t("My rounds"), h("ul", "list", rows));
}

/** @param {EventPage} event */
function lineToPaste(event) {
  const top = shownStandings(event)
    .filter((row) => Number(row.rank) <= 3 && row.points > 0)
    .slice(0, 3);
  const places = top.map(
    (row) => `${["🥇", "🥈", "🥉"][Number(row.rank) - 1]} ${isolated(row.player.name)} ${row.points}`,
  );
  const heading = event.ended_at
    ? isolated(event.name)
    : t("{event}, after round {round} of {rounds}", {
        event: event.name,
        round: top[0]?.places.length,
        rounds: event.rounds,
      });
  return `${heading}: ${places.join(" · ")} (${counted.players(event.total)})\n${publicLink(resultsPath(event))}`;
}

/** @param {EventPage} event */
const resultsPanel = (event) =>
  Boolean(event.standings[0]?.points) &&
  h(
    "div",
    "row",
    button(t("Share the result"), () => share(lineToPaste(event)), { icon: "share" }),
    !event.party && downloadLink(t("Spreadsheet"), resultsPath(event, "/results.xlsx")),
  );

/** @param {EventPage} event */
function pastPanel({ event, past }) {
  const rows = past.map(({ edition, ended_at, total, winners }) =>
    listRow(
      `/event/${event}?edition=${edition}`,
      icon("trophy"),
      name(listed(winners.map((winner) => winner.name)) || t("No winner")),
      `${shortDay(ended_at)} · ${counted.players(total)}`,
    ),
  );
  return rows.length > 0 && panel(t("Past winners"), h("ul", "list", rows));
}

/** @param {EventPage} event */
const aboutPanel = ({ event, owner_name, club_name, ended_at, party }) =>
  !ended_at &&
  h(
    "p",
    "quiet small",
    club_name
      ? rich("Run by {name}, for the club’s members.", { name: name(owner_name) })
      : rich("Run by {name}.", { name: name(owner_name) }),
    " ",
    party
      ? t("From the second round, those who are behind get a head start.")
      : t(
          "In each round everyone gets the same fresh deal, which can be won. The most cards cleared wins it, then the best time.",
        ),
    " ",
    h("a", { href: `/event/${event}/screen`, target: "_blank" }, t("Show it on a big screen")),
  );
