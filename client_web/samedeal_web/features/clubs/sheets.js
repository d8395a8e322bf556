// Founding a club, and what its owner and members can change.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { textForm, tick } from "../../ui/fields.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, confirmed, sheet, toast } from "../../ui/notices.js";

/** @import { Club, Player } from "../../protocol" */

export function newClubSheet() {
  const create = async (/** @type {string} */ name) => go(`/club/${(await server.ask("club_create", { name })).club}`);
  sheet(t("New club"), textForm(t("Its name"), "", t("Create the club"), create))
    .querySelector("input")
    ?.focus();
}

/** Returns how to bring it up to date. @param {Club} club @param {() => Promise<void>} refresh @param {() => unknown} chat */
export function manageSheet(club, refresh, chat) {
  const subject = { club: club.club };
  const isOwner = () => club.owner === server.player.id;
  const others = () => club.members.filter((member) => member.id !== server.player.id);

  /** @param {Promise<Club>} asking @param {string} news */
  async function apply(asking, news) {
    await asking;
    await refresh();
    closeSheets();
    toast(news);
  }

  /** @param {Player} member */
  async function remove(member) {
    if (
      await confirmed(
        t("Remove {name}?", { name: member.name }),
        t("The present link will not let them back in."),
        t("Remove"),
        t("Keep"),
      )
    )
      await apply(server.ask("club_remove", { ...subject, player: member.id }), t("Removed"));
  }

  async function relink() {
    if (
      await confirmed(
        t("Replace the link?"),
        t("Members stay. The old link stops working, and so does the read-only one."),
        t("Replace"),
        t("Keep"),
      )
    )
      await apply(server.ask("club_relink", subject), t("The club has a new link"));
  }

  async function leave() {
    await refresh();
    const [next] = others();
    const consequence = !next
      ? t("You are its last member, so the club will be deleted.")
      : isOwner()
        ? t("{name} becomes its owner.", { name: next.name })
        : t("You can come back by its link.");
    if (!(await confirmed(t("Leave this club?"), consequence, t("Leave"), t("Stay")))) return;
    await server.ask("club_leave", subject);
    go("/", { replace: true });
  }

  /** @param {Player} member */
  const row = (member) =>
    h(
      "li",
      "member",
      avatar(member),
      h("span", "grow", name(member.name)),
      button(t("Remove {name}", { name: member.name }), () => remove(member), { kind: "bare", icon: "close" }),
    );
  const rename = textForm(t("Its name"), club.name, t("Rename"), (name) =>
    apply(server.ask("club_rename", { ...subject, name }), t("Renamed")),
  );
  /** @param {{target: HTMLInputElement}} event */
  const setScoring = ({ target }) =>
    apply(server.ask("club_scoring", { ...subject, time_counts: target.checked }), t("Saved"));
  const scoring = h(
    "form",
    { onchange: setScoring },
    tick(t("Time counts"), "time_counts", club.time_counts),
    h("p", "quiet small", t("Otherwise fewer moves decide between two wins. Earlier days keep their points.")),
  );
  const [members, actions] = [h("div"), h("div", "row")];

  /** @param {Club} now */
  function update(now) {
    club = now;
    subject.club = now.club;
    rename.hidden = scoring.hidden = !isOwner();
    fill(
      members,
      isOwner()
        ? h("ul", "list", others().map(row))
        : h("p", "quiet", t("Only the owner can rename it, remove members or replace its link.")),
    );
    fill(
      actions,
      isOwner() && button(t("Team chat"), chat),
      isOwner() && button(t("Replace the link"), relink),
      button(t("Leave the club"), leave, { kind: "danger" }),
    );
  }

  update(club);
  sheet(t("Manage the club"), rename, scoring, members, actions);
  return update;
}
