// /club/CODE: an invitation for a stranger, and for a member the club's boards, races and people.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGE_NAMES, count, gameTitle, toldApart } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { go, relink } from "../../ui/navigation.js";
import { listOr, listRow, panel, showPage } from "../../ui/page.js";
import { here } from "../../ui/site.js";
import { nameOffer } from "../accounts/name-offer.js";
import { dayTable } from "../leaderboards/day.js";
import { challengeTabs } from "../leaderboards/ranking.js";
import { weekTable } from "../leaderboards/week.js";
import { createRace } from "../races/create.js";
import { manageSheet } from "./sheets.js";

/**
 * @import { Club, ClubRace } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LOOK_EVERY_MS = 4000;
const again = () => go(here() + location.search, { replace: true });

/** @param {Club} club */
const isMember = (club) => club.members.some((member) => member.id === server.player.id);

/** @param {Scope} scope @param {string} code */
export async function clubScreen(scope, code) {
  const first = await scope.ask("club", { club: code });
  if (!isMember(first)) return invitation(scope, first);
  const asked = new URLSearchParams(location.search).get("challenge");
  const challenge = CHALLENGE_NAMES.find((key) => key === asked) ?? CHALLENGE_NAMES[0];
  const [heading, races, day, week, members, link] = [
    h("h1"),
    h("div"),
    h("div", "stack"),
    h("div"),
    h("section", "panel"),
    h("div", "stack"),
  ];
  let club = first;
  /** @type {((club: Club) => void) | undefined} */
  let updateSheet;

  async function refresh() {
    await Promise.all([scope.ask("club", { club: code }).then(draw), loadBoards()]);
  }

  async function loadBoards() {
    const subject = { club: code, challenge, limit: 100 };
    const [board, standings] = await Promise.all([scope.ask("leaderboard", subject), scope.ask("standings", subject)]);
    fill(
      day,
      board.total ? dayTable(board) : h("p", "quiet", "No member has finished today’s deal yet."),
      !board.me && !board.off_board && button("Play today’s deal", `/daily/${challenge}`, { kind: "primary" }),
    );
    fill(
      week,
      standings.total
        ? weekTable(standings)
        : h("p", "quiet", "Each day’s place in the club earns points. The best six days count."),
    );
  }

  /** @param {Club} now */
  function draw(now) {
    club = { ...now, members: toldApart(now.members) };
    updateSheet?.(club);
    code = club.club;
    relink(`/club/${code}${location.search}`);
    fill(heading, name(club.name));
    fill(races, listOr(club.races.map(raceRow), "No member has a race open. Start one, and it shows here."));
    const rows = club.members.map((member) =>
      listRow(`/player/${member.id}`, avatar(member), name(member.name), member.id === club.owner ? "Owner" : ""),
    );
    fill(members, h("h2", {}, count(rows.length, "member")), h("ul", "list", rows));
    fill(link, invite(`/club/${code}`, { pitch: "Join our solitaire club" }));
  }

  function openSheet() {
    updateSheet = manageSheet(club, refresh);
  }

  const manage = button("Manage", openSheet, { kind: "small", icon: "settings" });
  const offer = nameOffer(scope);
  const start = button("Start a race", () => createRace({ rules: { game: "klondike" }, open_table: true }), {
    icon: "people",
  });
  const boards = [
    challengeTabs(challenge, (key) => `/club/${code}?challenge=${key}`),
    h("div", "columns", panel("Today", day), panel("This week", week)),
  ];
  const [invitePanel, racePanel] = [panel("Invite", link), panel("Open races", races, start)];
  showPage(
    club.name,
    h("div", "hero with-tabs", h("div", {}, h("p", "eyebrow", "Club"), heading), manage),
    offer && h("div", "panel", offer),
    // Alone in a new club, the thing to do is to invite someone.
    club.members.length > 1
      ? [...boards, h("div", "columns start", h("div", "aside", racePanel, invitePanel), members)]
      : [h("div", "columns", invitePanel, racePanel), ...boards, members],
  );
  draw(first);
  scope.listen(server, "identity", () => refresh().catch(again));
  await loadBoards();
  scope.every(LOOK_EVERY_MS, () => server.online && !document.hidden && refresh().catch(again));
}

/** @param {ClubRace} race */
function raceRow({ race, status, rules, seats, member }) {
  const isOpen = status === "lobby";
  const detail = `${gameTitle(rules)} · ${count(seats, "player")}`;
  return listRow(
    `/race/${race}${isOpen ? "" : "/watch"}`,
    icon("people"),
    name(member.name),
    detail,
    h("span", "link", isOpen ? "Join" : "Watch"),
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
      h("p", "eyebrow", `Club · ${count(club.members.length, "member")}`),
      h("h1", {}, name(club.name)),
      h("p", {}, "Members have their own daily board and weekly standings, and see each other’s races."),
      h("div", "stack", nameOffer(scope), button("Join the club", join, { kind: "primary large", icon: "people" })),
    ),
  );
}
