// /club/CODE: who has played what today, the club's table, and any races and events.

import { USUAL_RULES } from "../../games/index.js";
import { server } from "../../net/connection.js";
import { button, fill, h, icon, name } from "../../ui/dom.js";
import { counted, gameTitle, toldApart } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { t } from "../../ui/language.js";
import { go, relink } from "../../ui/navigation.js";
import { sheet } from "../../ui/notices.js";
import { listPanel, listRow, panel, showPage } from "../../ui/page.js";
import { here } from "../../ui/site.js";
import { nameOffer } from "../accounts/name-offer.js";
import { failingChats } from "../chat/notice.js";
import { chatSheet } from "../chat/sheet.js";
import { eventRow } from "../events/list.js";
import { newEventSheet } from "../events/plan.js";
import { createRace } from "../races/create.js";
import { clubDay } from "./day.js";
import { invitation } from "./invitation.js";
import { clubSeason } from "./season.js";
import { manageSheet } from "./sheets.js";

/**
 * @import { Club, ClubRace, Webhook } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LOOK_EVERY_MS = 4000;
const LOOK_AT_EVENTS_EVERY_MS = 20_000;
const again = () => go(here() + location.search, { replace: true });

/** @param {Club} club */
const isMember = (club) => club.members.some((member) => member.id === server.player.id);

/** @param {Scope} scope @param {string} code */
export async function clubScreen(scope, code) {
  let club = await scope.ask("club", { club: code });
  if (!isMember(club) && !club.read_only) return invitation(scope, club, again);
  const [heading, kind] = [h("h1"), h("p", "eyebrow")];
  const [races, events, alone, notices] = Array.from({ length: 4 }, () => h("div", "aside"));
  // Whoever opens the read-only link may pass its address on, even if they are a member.
  const isReadOnlyLink = club.read_only || club.read_only_link === code;
  const [day, season] = [clubDay(scope, () => club), clubSeason(scope, () => club)];
  /** @type {((club: Club) => void) | undefined} */
  let updateSheet;

  async function refresh() {
    await Promise.all([scope.ask("club", { club: club.club }).then(draw), day.load(), season.load()]);
  }

  async function loadEvents() {
    fill(events, listPanel(t("Events"), (await scope.ask("events", { club: club.club })).events.map(eventRow)));
  }

  /** @param {Webhook[]} webhooks */
  const tellOfChat = (webhooks) => fill(notices, failingChats(webhooks.filter((one) => one.club === club.club)));

  async function shareReadOnly() {
    const { read_only_link } = await scope.ask("club_share", { club: club.club });
    const what = t("Whoever has this link sees the club’s boards, events and members, but cannot join.");
    sheet(t("Read-only link"), h("p", {}, what), invite(`/club/${read_only_link}`, { label: t("Read-only link") }));
  }

  const joinLink = () => invite(`/club/${club.club}`, { pitch: t("Join our solitaire club") });
  const inviteSheet = () => sheet(t("Invite"), joinLink(), button(t("Read-only link"), shareReadOnly, { icon: "eye" }));

  /** @param {Club} now */
  function draw(now) {
    club = now;
    updateSheet?.({ ...club, members: toldApart(club.members) });
    if (!isReadOnlyLink) relink(`/club/${club.club}${location.search}`);
    fill(heading, name(club.name));
    fill(kind, `${club.read_only ? t("Club · read-only") : t("Club")} · ${counted.members(club.members.length)}`);
    fill(races, listPanel(t("Open races"), club.races.map(raceRow)));
    // Alone in a new club, the thing to do is to invite someone.
    fill(alone, !club.read_only && club.members.length === 1 && panel(t("Invite"), joinLink()));
  }

  function openSheet() {
    const chat = () => chatSheet(club.club, tellOfChat);
    updateSheet = manageSheet({ ...club, members: toldApart(club.members) }, refresh, chat);
  }

  const offer = !club.read_only && nameOffer(scope);
  const tools = [
    button(t("Invite"), inviteSheet, { kind: "small", icon: "plus" }),
    button(t("Manage"), openSheet, { kind: "small", icon: "settings" }),
  ];
  const together = [
    button(t("Start a race"), () => createRace({ rules: USUAL_RULES, open_table: true }), { icon: "people" }),
    button(t("Run an event"), () => newEventSheet([club], club.club), { icon: "trophy" }),
  ];
  draw(club);
  await Promise.all([day.load(), season.load(), loadEvents()]);
  showPage(
    club.name,
    h("div", "hero with-tabs", h("div", {}, kind, heading), !club.read_only && h("div", "row", tools)),
    notices,
    offer && h("div", "panel", offer),
    alone,
    races,
    h("div", "columns start", day.element, season.element),
    events,
    !club.read_only && h("div", "row", together),
  );
  scope.listen(server, "identity", () => refresh().catch(again));
  const isInSight = () => server.online && !document.hidden;
  scope.every(LOOK_EVERY_MS, () => isInSight() && refresh().catch(again));
  scope.every(LOOK_AT_EVENTS_EVERY_MS, () => isInSight() && loadEvents().catch(again));
  if (club.owner === server.player.id) tellOfChat((await scope.ask("webhooks", {})).webhooks);
}

/** @param {ClubRace} race */
function raceRow({ race, status, rules, seats, member }) {
  const isOpen = status === "lobby";
  const detail = `${gameTitle(rules)} · ${counted.players(seats)}`;
  return listRow(
    `/race/${race}${isOpen ? "" : "/watch"}`,
    icon("people"),
    name(member.name),
    detail,
    h("span", "link", isOpen ? t("Join") : t("Watch")),
  );
}
