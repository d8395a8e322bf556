// /club/CODE: an invitation for a stranger, and for a member the club's boards, races and people.

import { USUAL_RULES } from "../../games/index.js";
import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { counted, gameTitle, toldApart } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { t } from "../../ui/language.js";
import { go, relink } from "../../ui/navigation.js";
import { sheet } from "../../ui/notices.js";
import { listOr, listRow, panel, showPage } from "../../ui/page.js";
import { here } from "../../ui/site.js";
import { nameOffer } from "../accounts/name-offer.js";
import { failingChats } from "../chat/notice.js";
import { chatSheet } from "../chat/sheet.js";
import { eventRow } from "../events/list.js";
import { newEventSheet } from "../events/plan.js";
import { PAGE, pageButtons } from "../leaderboards/ranking.js";
import { createRace } from "../races/create.js";
import { clubBoards } from "./boards.js";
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
  if (!isMember(club) && !club.read_only) return invitation(scope, club);
  const [heading, members] = [h("h1"), h("section", "panel")];
  const [races, events, link, notices] = [h("div"), h("div"), h("div", "stack"), h("div", "aside")];
  // Whoever opens the read-only link may pass its address on, even if they are a member.
  const isReadOnlyLink = club.read_only || club.read_only_link === code;
  const boards = clubBoards(scope, () => club);
  let firstMember = 0;
  /** @type {((club: Club) => void) | undefined} */
  let updateSheet;

  async function refresh() {
    await Promise.all([scope.ask("club", { club: club.club }).then(draw), boards.load()]);
  }

  async function loadEvents() {
    const rows = (await scope.ask("events", { club: club.club })).events.map(eventRow);
    fill(events, listOr(rows, t("None yet. An event is a cup over several rounds, and can repeat every week.")));
  }

  /** @param {Webhook[]} webhooks */
  const tellOfChat = (webhooks) => fill(notices, failingChats(webhooks.filter((one) => one.club === club.club)));

  async function shareReadOnly() {
    const { read_only_link } = await scope.ask("club_share", { club: club.club });
    const what = t("Whoever has this link sees the club’s boards, events and members, but cannot join.");
    sheet(t("Read-only link"), h("p", {}, what), invite(`/club/${read_only_link}`, { label: t("Read-only link") }));
  }

  /** @param {Club} now */
  function draw(now) {
    club = now;
    updateSheet?.({ ...club, members: toldApart(club.members) });
    if (!isReadOnlyLink) relink(`/club/${club.club}${location.search}`);
    fill(heading, name(club.name));
    fill(races, listOr(club.races.map(raceRow), t("No member has a race open. Start one, and it shows here.")));
    drawMembers(firstMember < club.members.length ? firstMember : 0);
    const chat = () => chatSheet(club.club, tellOfChat);
    fill(
      link,
      invite(`/club/${club.club}`, { pitch: t("Join our solitaire club"), qr: !club.read_only }),
      h(
        "div",
        "row tight",
        button(t("Read-only link"), shareReadOnly, { icon: "eye" }),
        club.owner === server.player.id && button(t("Team chat"), chat, { icon: "smile" }),
      ),
    );
  }

  /** @param {number} offset */
  function drawMembers(offset) {
    firstMember = offset;
    const total = club.members.length;
    const rows = toldApart(club.members)
      .slice(offset, offset + PAGE)
      .map((member) =>
        listRow(`/player/${member.id}`, avatar(member), name(member.name), member.id === club.owner ? t("Owner") : ""),
      );
    fill(
      members,
      h("h2", {}, counted.members(total)),
      h("ul", "list", rows),
      pageButtons({ offset, total }, drawMembers),
    );
  }

  function openSheet() {
    updateSheet = manageSheet({ ...club, members: toldApart(club.members) }, refresh);
  }

  function forMember() {
    const offer = nameOffer(scope);
    const race = () => createRace({ rules: USUAL_RULES, open_table: true });
    const plan = () => newEventSheet([club], club.club);
    const [invitePanel, racePanel, eventPanel] = [
      panel(t("Invite"), link),
      panel(t("Open races"), races, button(t("Start a race"), race, { icon: "people" })),
      panel(t("Events"), events, button(t("Run an event"), plan, { icon: "trophy" })),
    ];
    const columns = (/** @type {HTMLElement[]} */ left, /** @type {HTMLElement[]} */ right) =>
      h("div", "columns start", h("div", "aside", left), h("div", "aside", right));
    // Alone in a new club, the thing to do is to invite someone.
    const parts =
      club.members.length > 1
        ? [...boards.elements, columns([eventPanel, racePanel, invitePanel], [members])]
        : [columns([invitePanel], [eventPanel, racePanel]), ...boards.elements, members];
    return [notices, offer && h("div", "panel", offer), ...parts];
  }

  const manage = !club.read_only && button(t("Manage"), openSheet, { kind: "small", icon: "settings" });
  const kind = h("p", "eyebrow", club.read_only ? t("Club · read-only") : t("Club"));
  showPage(
    club.name,
    h("div", "hero with-tabs", h("div", {}, kind, heading), manage),
    club.read_only ? [...boards.elements, h("div", "columns start", panel(t("Events"), events), members)] : forMember(),
  );
  draw(club);
  scope.listen(server, "identity", () => refresh().catch(again));
  await Promise.all([boards.load(), loadEvents()]);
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

/** @param {Scope} scope @param {Club} club */
function invitation(scope, club) {
  const join = () => scope.ask("club_join", { club: club.club }).then(again);
  showPage(
    club.name,
    h(
      "div",
      "empty",
      fan("JC QC KC"),
      h("p", "eyebrow", `${t("Club")} · ${counted.members(club.members.length)}`),
      h("h1", {}, name(club.name)),
      h("p", {}, t("Members have their own daily board and weekly standings, and see each other’s races.")),
      h("div", "stack", nameOffer(scope), button(t("Join the club"), join, { kind: "primary large", icon: "people" })),
    ),
  );
}
