// /account: keeping my player across devices, and my say over its data.

import { server } from "../../net/connection.js";
import { button, fill, h } from "../../ui/dom.js";
import { tick } from "../../ui/fields.js";
import { shortDay } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { t } from "../../ui/language.js";
import { confirmed, secretSheet, toast } from "../../ui/notices.js";
import { panel, showPage, showProblem } from "../../ui/page.js";
import { download } from "../../ui/share.js";
import { remindersPanel } from "../reminders/panel.js";
import { addPasskey, hasPasskeys, whatItDoes } from "./passkeys.js";
import { recoverySheet } from "./recovery.js";

/** @import { Scope } from "../../ui/scope.js" */

/** @param {Scope} scope */
export async function accountScreen(scope) {
  let account = await scope.ask("account", {});
  const [devices, recovery] = [h("div", "stack"), h("div", "stack")];
  const privacy = tick(t("Keep my games private"), "unlisted", account.unlisted);
  const standing = h("div", "stack");
  /** @type {{before: number, dialog: HTMLDialogElement} | undefined} */
  let awaitedDevice;

  async function refresh() {
    account = await scope.ask("account", {});
    draw();
  }

  async function addDevice() {
    await refresh();
    const { code, expires_in_ms } = await scope.ask("device_link", {});
    const text = t(
      "Scan this there, or open the link. It works once, for {count, plural, one {# minute} other {# minutes}}. Whoever uses it plays as you.",
      { count: Number(expires_in_ms) / 60_000 },
    );
    const dialog = secretSheet(
      t("Add a device"),
      h("p", {}, text),
      invite(`/link/${code}`, { label: t("Device link") }),
    );
    // The link outlives its sheet, and so does the wait for it.
    awaitedDevice = { before: account.devices, dialog };
  }

  async function signOutOthers() {
    await refresh();
    const consequence = !account.recovery_made_at
      ? t("You have no recovery code, so this browser will be your only way in.")
      : account.recovery_is_mine
        ? t("Your recovery code goes on working.")
        : t("Your recovery code was made or last used on one of them, so it stops working too.");
    const passkeys = account.passkeys_of_others
      ? ` ${t("A passkey that was made or last used on one of them stops working.")}`
      : "";
    const hasOwnPasskey = account.passkeys > account.passkeys_of_others;
    const told =
      (hasOwnPasskey && !account.recovery_made_at ? t("Your passkey goes on working.") : consequence) + passkeys;
    if (!(await confirmed(t("Sign the others out?"), told, t("Sign them out"), t("Cancel")))) return;
    account = await scope.ask("sign_out_others", {});
    draw();
    if (account.recovery_made_at || account.passkeys_synced) return;
    const risk = t("Without one, your player is lost if this browser is cleared.");
    if (await confirmed(t("Make a recovery code?"), risk, t("Make a code"), t("Not now"))) await makeCode();
  }

  async function makeCode() {
    if (
      account.recovery_made_at &&
      !(await confirmed(t("Replace your code?"), t("The old one will stop working."), t("Replace"), t("Cancel")))
    )
      return;
    recoverySheet((await scope.ask("recovery_code", {})).code);
    await refresh();
  }

  function draw() {
    const { devices: total, recovery_made_at: madeAt } = account;
    if (awaitedDevice && total > awaitedDevice.before) {
      awaitedDevice.dialog.close();
      awaitedDevice = undefined;
      toast(t("The device has been added"));
    }
    for (const input of privacy.querySelectorAll("input")) input.checked = account.unlisted;
    standing.hidden = !(account.banned || account.moderator);
    fill(
      standing,
      account.banned &&
        h("p", "note", t("The operator has banned this player. You can play alone, but are on no board.")),
      account.moderator && h("p", {}, button(t("Moderate this site"), "/admin", { icon: "flag" })),
    );
    fill(
      devices,
      h(
        "p",
        "quiet",
        total > 1
          ? t("Your player is on {count, plural, one {# device} other {# devices}}.", { count: total })
          : t("Your player is on this device only."),
      ),
      account.passkeys > 0 && h("p", "quiet", whatItDoes(account.passkeys_synced > 0, Boolean(madeAt))),
      h(
        "div",
        "row",
        hasPasskeys() &&
          button(t("Make a passkey"), () => addPasskey().then(refresh), {
            kind: account.passkeys ? "" : "primary",
            icon: "key",
          }),
        button(t("Add a device"), addDevice, { kind: hasPasskeys() ? "" : "primary", icon: "phone" }),
        total > 1 && button(t("Sign others out"), signOutOthers),
      ),
    );
    fill(
      recovery,
      h(
        "p",
        "quiet",
        madeAt
          ? t("You made one on {date}.", { date: shortDay(madeAt) })
          : t("It brings your player back if this browser is cleared or lost."),
      ),
      h(
        "div",
        "row",
        button(madeAt ? t("Replace my code") : t("Make a code"), makeCode, {
          kind: madeAt ? "" : "primary",
          icon: "key",
        }),
        button(t("Sign in"), "/recover"),
      ),
    );
  }

  /** @param {{target: HTMLInputElement}} event */
  async function unlist({ target }) {
    await scope.ask("account", { unlisted: target.checked });
    toast(t("Saved"));
  }

  showPage(
    t("My account"),
    h("div", "hero", h("h1", {}, t("My account")), h("p", "quiet", t("There is no sign-up and no password."))),
    standing,
    h("div", "columns", panel(t("Devices"), devices), panel(t("Recovery code"), recovery)),
    remindersPanel(scope),
    h(
      "div",
      "columns",
      panel(
        t("Privacy"),
        h("form", { onchange: unlist }, privacy),
        h(
          "p",
          "quiet",
          t(
            "They leave the live list and your public profile, and are not offered as recordings to race. In a race, only its players see your name. Boards, events and links to your own games still show it.",
          ),
        ),
      ),
      panel(
        t("My data"),
        h("p", "quiet", t("Your results, ratings, clubs and games, as one JSON file.")),
        h(
          "div",
          "row",
          button(t("Download"), downloadData, { icon: "save" }),
          button(t("Delete my player"), deletePlayer, { kind: "danger" }),
        ),
        h(
          "p",
          "quiet small",
          t(
            "A deleted player is gone at once. The site’s own backups go after {count, plural, one {# day} other {# days}}, once there is a newer one.",
            { count: account.backup_days },
          ),
        ),
      ),
    ),
    h("p", "quiet small centred", `${t("Your id")}: `, h("code", {}, account.player.id)),
  );
  draw();
  scope.listen(server, "account", ({ detail }) => {
    account = detail;
    draw();
  });
  scope.onReconnect(refresh);
}

async function downloadData() {
  const { type: _type, re: _re, next, ...data } = await server.ask("my_data", {});
  for (let after = next; after; ) {
    toast(t("Gathering your games: {count} so far", { count: data.games.length }));
    const page = await server.ask("my_data", { after });
    data.games.push(...page.games);
    after = page.next;
  }
  download("samedeal-data.json", JSON.stringify(data));
}

async function deletePlayer() {
  const consequence = t("Your name, games, streak and ratings go for good, from every device, board and club.");
  if (!(await confirmed(t("Delete your player?"), consequence, t("Delete for good"), t("Keep my player"), "danger")))
    return;
  await server.ask("delete_account", { player: server.player.id });
  await server.become(null);
  showProblem(
    t("Your player is deleted"),
    t("Your name is on no board any more. If you play again, it will be as a new guest."),
  );
}
