// /account: keeping my player across devices, and my say over its data.

import { server } from "../../net/connection.js";
import { button, fill, h } from "../../ui/dom.js";
import { tick } from "../../ui/fields.js";
import { count, shortDay } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { confirmed, secretSheet, toast } from "../../ui/notices.js";
import { panel, showPage, showProblem } from "../../ui/page.js";
import { copy, download, publicLink } from "../../ui/share.js";
import { SITE_NAME } from "../../ui/site.js";

/** @import { Scope } from "../../ui/scope.js" */

const LOOK_EVERY_MS = 2000;

/** @param {Scope} scope */
export async function accountScreen(scope) {
  let account = await scope.ask("account", {});
  const [devices, recovery] = [h("div", "stack"), h("div", "stack")];
  /** @type {Scope | undefined} */
  let awaitingDevice;

  async function refresh() {
    account = await scope.ask("account", {});
    draw();
  }

  async function addDevice() {
    await refresh();
    const { code, expires_in_ms } = await scope.ask("device_link", {});
    const text = `Scan this there, or open the link. It works once, for ${Number(expires_in_ms) / 60_000} minutes. Whoever uses it plays as you.`;
    const dialog = secretSheet("Add a device", h("p", {}, text), invite(`/link/${code}`, { label: "Device link" }));
    // The link outlives its sheet, and so does the wait for it.
    awaitingDevice?.end();
    const [waiting, before] = [scope.child(), account.devices];
    awaitingDevice = waiting;
    waiting.after(Number(expires_in_ms), () => waiting.end());
    waiting.every(LOOK_EVERY_MS, async () => {
      if (!server.online) return;
      await refresh();
      if (waiting.ended || account.devices <= before) return;
      waiting.end();
      dialog.close();
      toast("The device has been added");
    });
  }

  async function signOutOthers() {
    await refresh();
    const consequence = !account.recovery_made_at
      ? "You have no recovery code, so this browser will be your only way in."
      : account.recovery_is_mine
        ? "Your recovery code goes on working."
        : "Your recovery code was made or last used on one of them, so it stops working too.";
    if (!(await confirmed("Sign the others out?", consequence, "Sign them out", "Cancel"))) return;
    account = await scope.ask("sign_out_others", {});
    draw();
    if (account.recovery_made_at) return;
    const risk = "Without one, your player is lost if this browser is cleared.";
    if (await confirmed("Make a recovery code?", risk, "Make a code", "Not now")) await makeCode();
  }

  async function makeCode() {
    if (
      account.recovery_made_at &&
      !(await confirmed("Replace your code?", "The old one will stop working.", "Replace", "Cancel"))
    )
      return;
    recoverySheet((await scope.ask("recovery_code", {})).code);
    await refresh();
  }

  function draw() {
    const { devices: total, recovery_made_at: madeAt } = account;
    fill(
      devices,
      h(
        "p",
        "quiet",
        total > 1 ? `Your player is on ${count(total, "device")}.` : "Your player is on this device only.",
      ),
      h(
        "div",
        "row",
        button("Add a device", addDevice, { kind: "primary", icon: "phone" }),
        total > 1 && button("Sign others out", signOutOthers),
      ),
    );
    fill(
      recovery,
      h(
        "p",
        "quiet",
        madeAt
          ? `You made one on ${shortDay(madeAt)}.`
          : "It brings your player back if this browser is cleared or lost.",
      ),
      h(
        "div",
        "row",
        button(madeAt ? "Replace my code" : "Make a code", makeCode, { kind: madeAt ? "" : "primary", icon: "key" }),
        button("I have a code", "/recover"),
      ),
    );
  }

  /** @param {{target: HTMLInputElement}} event */
  async function unlist({ target }) {
    await scope.ask("account", { unlisted: target.checked });
    toast("Saved");
  }

  showPage(
    "My account",
    h("div", "hero", h("h1", {}, "My account"), h("p", "quiet", "There is no sign-up and no password.")),
    account.banned && h("p", "note", "The operator has banned this player. You can play alone, but are on no board."),
    account.moderator && h("p", {}, button("Moderate this site", "/admin", { icon: "flag" })),
    h("div", "columns", panel("Devices", devices), panel("Recovery code", recovery)),
    h(
      "div",
      "columns",
      panel(
        "Privacy",
        h("form", { onchange: unlist }, tick("Keep my games off the live list", "unlisted", account.unlisted)),
        h(
          "p",
          "quiet",
          "They also leave your public profile, and are not offered as ghosts. Boards and links that you send still work.",
        ),
      ),
      panel(
        "My data",
        h("p", "quiet", "Your results, ratings, clubs and games, as one JSON file."),
        h(
          "div",
          "row",
          button("Download", downloadData, { icon: "save" }),
          button("Delete my player", deletePlayer, { kind: "danger" }),
        ),
      ),
    ),
  );
  draw();
  scope.listen(document, "visibilitychange", () => document.hidden || refresh());
}

/** @param {string} code */
function recoverySheet(code) {
  const written = code.toUpperCase().replace(/(.{4})(?!$)/g, "$1 ");
  const note = `${SITE_NAME} recovery code for ${server.player.name}\n\n${written}\n\nEnter it at ${publicLink("/recover")}\n`;
  secretSheet(
    "Your recovery code",
    h("p", "code recovery", written),
    h("p", {}, "Keep it somewhere safe: it is shown only now, and whoever has it can play as you."),
    h(
      "div",
      "row",
      button("Copy", () => copy(written), { kind: "primary", icon: "copy" }),
      button("Save as a file", () => download("samedeal-recovery.txt", note), { icon: "save" }),
    ),
  );
}

async function downloadData() {
  const { account, profile, clubs, games, next } = await server.ask("my_data", {});
  for (let after = next; after; ) {
    toast(`Gathering your games: ${games.length} so far`);
    const page = await server.ask("my_data", { after });
    games.push(...page.games);
    after = page.next;
  }
  download("samedeal-data.json", JSON.stringify({ account, profile, clubs, games }));
}

async function deletePlayer() {
  const consequence = "Your name, games, streak and ratings go for good, from every device, board and club.";
  if (!(await confirmed("Delete your player?", consequence, "Delete for good", "Keep my player", "danger"))) return;
  await server.ask("delete_account", { player: server.player.id });
  await server.become(null);
  showProblem(
    "Your player is deleted",
    "Your name is on no board any more. If you play again, it will be as a new guest.",
  );
}
