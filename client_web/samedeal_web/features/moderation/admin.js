// /admin: flagged results, reported names, the log with its undo, and the server's health.

import { server } from "../../net/connection.js";
import { button, fill, h, name } from "../../ui/dom.js";
import { textForm } from "../../ui/fields.js";
import { clock, count, moment } from "../../ui/format.js";
import { closeSheets, confirmed, sheet, shieldFromSecondTap, toast } from "../../ui/notices.js";
import { listOr, panel, showPage, stat } from "../../ui/page.js";

/**
 * @import { Admin, AdminAction, AskAdminAct, Flagged, Health, Player, Reported } from "../../protocol"
 * @import { Child } from "../../ui/dom.js"
 * @import { Scope } from "../../ui/scope.js"
 */

const DONE = {
  approve: "Approved a result of",
  hide: "Hid a result of",
  rename: "Renamed",
  dismiss: "Dismissed reports on",
  ban: "Banned",
  grant: "Made a moderator:",
  revoke: "No longer a moderator:",
};

/** @param {Scope} scope */
export async function adminScreen(scope) {
  const first = await scope.ask("admin", {});
  const content = h("div", "stack moderation");

  /** A refusal, as when another moderator was first, still brings the lists up to date. @param {Promise<Admin>} asking */
  async function apply(asking) {
    try {
      draw(await asking);
    } catch (error) {
      scope.ask("admin", {}).then(draw, () => {});
      throw error;
    } finally {
      shieldFromSecondTap(); // the next row's button may now lie under the finger
    }
  }

  /** @param {AskAdminAct["verb"]} verb @param {string} subject @param {string} news @param {string} [newName] */
  async function act(verb, subject, news, newName) {
    await apply(scope.ask("admin_act", { verb, subject, name: newName }));
    closeSheets();
    toast(news);
  }

  /** @param {Player} player */
  async function ban(player) {
    const consequence = "They leave every board and ladder, and can only play alone. You can undo it.";
    if (await confirmed(`Ban ${player.name}?`, consequence, "Ban", "Cancel", "danger"))
      await act("ban", player.id, "Banned");
  }

  /** @param {Player} player */
  const rename = (player) =>
    sheet(
      `Rename ${player.name}`,
      h("p", "quiet", "They cannot change it for 30 days."),
      textForm("New name", "", "Rename", (typed) => act("rename", player.id, "Renamed", typed)),
      button("Give a random name", () => act("rename", player.id, "Renamed")),
    );

  /** @param {Flagged} flag */
  const flagRow = ({ game, player, event, result, moves }) =>
    row(
      who(player),
      `${event} · ${count(result.home, "card")} in ${clock(result.elapsed_ms)} · ${count(moves, "move")}`,
      [
        button("Replay", `/game/${game}?replay`, { kind: "small" }),
        button("Approve", () => act("approve", game, "Approved"), { kind: "small" }),
        button("Hide", () => act("hide", game, "Hidden"), { kind: "small" }),
        button("Ban", () => ban(player), { kind: "small danger" }),
      ],
    );

  /** @param {Reported} report */
  const reportRow = ({ player, reports, names, banned }) =>
    row(
      who(player),
      [`${count(reports, "report")}, of `, ...names.flatMap((seen, n) => [n > 0 && ", ", name(seen)])],
      [
        button("Rename", () => void rename(player), { kind: "small" }),
        button("Dismiss", () => act("dismiss", player.id, "Dismissed"), { kind: "small" }),
        !banned && button("Ban", () => ban(player), { kind: "small danger" }),
      ],
    );

  /** @param {AdminAction} action */
  function actionRow({ number, at, verb, player, game, former_name, by, undone, undone_by, can_undo }) {
    const undo = () => apply(scope.ask("admin_undo", { number })).then(() => toast("Undone"));
    const detail = [`No. ${number} · ${moment(at)} · by `, actor(by)];
    if (former_name) detail.push(" · was ", name(former_name));
    if (undone) detail.push(" · undone by ", actor(undone_by));
    return row([`${DONE[verb]} `, who(player)], detail, [
      game && button("Replay", `/game/${game}?replay`, { kind: "small" }),
      can_undo && button("Undo", undo, { kind: "small" }),
    ]);
  }

  /** @param {Admin} admin */
  function draw({ flags, total_flags, reports, total_reports, actions, total_actions, health }, offset = 0) {
    const turn = (/** @type {number} */ to) => async () => draw(await scope.ask("admin", { offset: to }), to);
    const next = offset + actions.length;
    fill(
      content,
      panel(
        `Flagged results (${total_flags})`,
        listOr(flags.map(flagRow), "No result is flagged."),
        flags.length > 0 &&
          h("p", "quiet small", "A replay of an open daily shows its cards once you have played that daily."),
      ),
      panel(`Reported names (${total_reports})`, listOr(reports.map(reportRow), "No name is reported.")),
      panel(
        "Log",
        listOr(actions.map(actionRow), "Nothing has been done yet."),
        actions.length < total_actions &&
          h("div", "row", offset > 0 && button("Newest", turn(0)), next < total_actions && button("Older", turn(next))),
      ),
      healthPanel(health),
    );
  }

  const refresh = async () => draw(await scope.ask("admin", {}));
  showPage(
    "Moderation",
    h(
      "div",
      "moderation-head",
      h("h1", {}, "Moderation"),
      button("Refresh", refresh, { kind: "small", icon: "again" }),
    ),
    content,
  );
  draw(first);
  scope.listen(server, "online", refresh);
}

/** @param {Player} player */
const who = (player) => h("a", { href: `/player/${player.id}` }, name(player.name));

/** @param {Player | null} moderator */
const actor = (moderator) => (moderator ? name(moderator.name) : "the operator");

/** @param {Child | Child[]} title @param {Child | Child[]} detail @param {Child[]} actions */
const row = (title, detail, actions) =>
  h(
    "li",
    "case",
    h("strong", {}, title),
    h("p", "quiet small", detail),
    actions.some(Boolean) && h("div", "choices", actions),
  );

/** @param {Health} health */
function healthPanel({ sockets, solver_queue, takes_writes, memory_percent, uptime_s }) {
  const hours = Math.floor(uptime_s / 3600);
  return panel(
    "This node",
    h(
      "dl",
      "figures",
      stat("Connected", sockets),
      stat("Store", takes_writes ? "Working" : "Refusing writes"),
      stat("Store’s memory", memory_percent === null ? "No cap" : `${memory_percent}%`),
      stat("Waiting for the solver", solver_queue),
      stat(
        "Up for",
        hours >= 48 ? count(Math.floor(hours / 24), "day") : `${hours} h ${Math.floor(uptime_s / 60) % 60} min`,
      ),
    ),
  );
}
