// /admin: flagged results, reported names, the log with its undo, and the server's health.

import { server } from "../../net/connection.js";
import { button, fill, h, name } from "../../ui/dom.js";
import { textForm } from "../../ui/fields.js";
import { hoursAndMinutes, moment } from "../../ui/format.js";
import { listed, numeral, rich, t, tAs } from "../../ui/language.js";
import { closeSheets, sheet, shieldFromSecondTap, toast } from "../../ui/notices.js";
import { listOr, panel, showPage, stat } from "../../ui/page.js";
import { confirmBan, flagDetail, verdictButtons, whyFlagged } from "./flags.js";

/**
 * @import { Admin, AdminAction, AskAdminAct, Flagged, Health, Player, Reported } from "../../protocol"
 * @import { Child } from "../../ui/dom.js"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @type {Record<AdminAction["verb"], (name: Child) => Child[]>} */
const DONE = {
  approve: (name) => rich("Approved a result of {name}", { name }),
  hide: (name) => rich("Hid a result of {name}", { name }),
  rename: (name) => rich("Renamed {name}", { name }),
  dismiss: (name) => rich("Dismissed reports on {name}", { name }),
  ban: (name) => rich("Banned {name}", { name }),
  grant: (name) => rich("Made a moderator: {name}", { name }),
  revoke: (name) => rich("No longer a moderator: {name}", { name }),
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
  const ban = async (player) => (await confirmBan(player)) && act("ban", player.id, t("Banned"));

  /** @param {Player} player */
  const rename = (player) =>
    sheet(
      t("Rename {name}", { name: player.name }),
      h("p", "quiet", t("They cannot change it for 30 days.")),
      textForm(t("New name"), "", t("Rename"), (typed) => act("rename", player.id, t("Renamed"), typed)),
      button(t("Give a random name"), () => act("rename", player.id, t("Renamed"))),
    );

  /** @param {Flagged} flag */
  const flagRow = (flag) =>
    row(who(flag.player), `${whyFlagged(flag)} · ${flagDetail(flag)}`, [
      button(t("Look"), `/admin/${flag.game}`, { kind: "small primary" }),
      ...verdictButtons(flag, act),
    ]);

  /** @param {Reported} report */
  const reportRow = ({ player, reports, names, banned }) =>
    row(
      who(player),
      t("{count, plural, one {# report} other {# reports}}, of {names}", { count: reports, names: listed(names) }),
      [
        button(t("Rename"), () => void rename(player), { kind: "small" }),
        button(tAs("reject a report", "Dismiss"), () => act("dismiss", player.id, t("Dismissed")), { kind: "small" }),
        !banned && button(t("Ban"), () => ban(player), { kind: "small danger" }),
      ],
    );

  /** @param {AdminAction} action */
  function actionRow({ number, at, verb, player, game, former_name, by, undone, undone_by, can_undo }) {
    const undo = () => apply(scope.ask("admin_undo", { number })).then(() => toast(t("Undone")));
    const detail = [t("No. {number}", { number }), " · ", moment(at), " · ", ...rich("by {name}", { name: actor(by) })];
    if (former_name) detail.push(" · ", ...rich("was {name}", { name: name(former_name) }));
    if (undone) detail.push(" · ", ...rich("undone by {name}", { name: actor(undone_by) }));
    return row(DONE[verb](who(player)), detail, [
      game && button(t("Look"), `/admin/${game}`, { kind: "small" }),
      can_undo && button(tAs("a moderator’s action", "Undo"), undo, { kind: "small" }),
    ]);
  }

  /** @param {Admin} admin */
  function draw({ flags, total_flags, reports, total_reports, actions, total_actions, health }, offset = 0) {
    const turn = (/** @type {number} */ to) => async () => draw(await scope.ask("admin", { offset: to }), to);
    const next = offset + actions.length;
    fill(
      content,
      panel(
        t("Flagged results ({count})", { count: total_flags }),
        listOr(flags.map(flagRow), t("No result is flagged.")),
      ),
      panel(
        t("Reported names ({count})", { count: total_reports }),
        listOr(reports.map(reportRow), t("No name is reported.")),
      ),
      panel(
        t("Log"),
        listOr(actions.map(actionRow), t("Nothing has been done yet.")),
        actions.length < total_actions &&
          h(
            "div",
            "row",
            offset > 0 && button(t("Newest"), turn(0)),
            next < total_actions && button(t("Older"), turn(next)),
          ),
      ),
      healthPanel(health),
    );
  }

  const refresh = async () => draw(await scope.ask("admin", {}));
  showPage(
    t("Moderation"),
    h(
      "div",
      "moderation-head",
      h("h1", {}, t("Moderation")),
      button(t("Refresh"), refresh, { kind: "small", icon: "again" }),
    ),
    content,
  );
  draw(first);
  scope.listen(server, "online", refresh);
}

/** @param {Player} player */
const who = (player) => h("a", { href: `/player/${player.id}` }, name(player.name));

/** @param {Player | null} moderator */
const actor = (moderator) => (moderator ? name(moderator.name) : t("the operator"));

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
    t("This node"),
    h(
      "dl",
      "figures",
      stat(t("Connections"), sockets),
      stat(t("Store"), takes_writes ? t("Working") : t("Refusing writes")),
      stat(
        t("Store’s memory"),
        memory_percent === null ? t("No cap") : numeral(memory_percent / 100, { style: "percent" }),
      ),
      stat(t("Waiting for the solver"), solver_queue),
      stat(
        t("Up for"),
        hours >= 48
          ? t("{count, plural, one {# day} other {# days}}", { count: Math.floor(hours / 24) })
          : hoursAndMinutes(Math.floor(uptime_s / 60)),
      ),
    ),
  );
}
