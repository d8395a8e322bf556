// Founding a club, and what its owner and members can change.

import { server } from "../../net/connection.js";
import { avatar, button, h, name } from "../../ui/dom.js";
import { textForm } from "../../ui/fields.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, confirmed, sheet, toast } from "../../ui/notices.js";

/** @import { Club, Player } from "../../protocol" */

export function newClubSheet() {
  const create = async (/** @type {string} */ name) => go(`/club/${(await server.ask("club_create", { name })).club}`);
  sheet("New club", textForm("Its name", "", "Create the club", create))
    .querySelector("input")
    ?.focus();
}

/** @param {Club} club @param {() => Promise<void>} changed */
export function manageSheet(club, changed) {
  const subject = { club: club.club };
  const isOwner = club.owner === server.player.id;
  const others = club.members.filter((member) => member.id !== server.player.id);

  /** @param {Promise<Club>} asking @param {string} news */
  async function apply(asking, news) {
    await asking;
    await changed();
    closeSheets();
    toast(news);
  }

  /** @param {Player} member */
  async function remove(member) {
    if (await confirmed(`Remove ${member.name}?`, "The present link will not let them back in.", "Remove", "Keep"))
      await apply(server.ask("club_remove", { ...subject, player: member.id }), "Removed");
  }

  async function relink() {
    if (
      await confirmed("Replace the link?", "Members stay, but nobody else can join by the old link.", "Replace", "Keep")
    )
      await apply(server.ask("club_relink", subject), "The club has a new link");
  }

  async function leave() {
    const consequence = !others.length
      ? "You are its last member, so the club will be deleted."
      : isOwner
        ? `${others[0].name} becomes its owner.`
        : "You can come back by its link.";
    if (!(await confirmed("Leave this club?", consequence, "Leave", "Stay"))) return;
    await server.ask("club_leave", subject);
    go("/", { replace: true });
  }

  const rows = others.map((member) =>
    h(
      "li",
      "member",
      avatar(member),
      h("span", "grow", name(member.name)),
      button(`Remove ${member.name}`, () => remove(member), { kind: "bare", icon: "close" }),
    ),
  );
  sheet(
    "Manage the club",
    isOwner
      ? [
          textForm("Its name", club.name, "Rename", (name) =>
            apply(server.ask("club_rename", { ...subject, name }), "Renamed"),
          ),
          h("ul", "list", rows),
        ]
      : h("p", "quiet", "Only the owner can rename it, remove members or replace its link."),
    h("div", "row", isOwner && button("Replace the link", relink), button("Leave the club", leave, { kind: "danger" })),
  );
}
