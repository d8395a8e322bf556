// My own game: the table, its controls, and what the game has to say to me.

import { server } from "../../net/connection.js";
import { celebrate } from "../../table/celebration.js";
import { TableController } from "../../table/controller.js";
import { liveStats, showTableFrame, tool, watcherCount } from "../../table/frame.js";
import { listenToKeyboard } from "../../table/keyboard.js";
import { listenToPointer } from "../../table/pointer.js";
import { Table } from "../../table/table.js";
import { button, fill, h } from "../../ui/dom.js";
import { dealLabel, kindOf, titleOf } from "../../ui/format.js";
import { announce, confirmed } from "../../ui/notices.js";
import { settingsSheet } from "../../ui/settings.js";
import { hintTool } from "../coaching/hint.js";
import { helpSheet } from "./help.js";

/**
 * @import { Child } from "../../ui/dom.js"
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const ENDING = {
  practice: "You can play the same deal again afterwards.",
  daily: "This is your one attempt at this daily. It will be ranked as it stands.",
  race: "Your result in this race will stand as it is now.",
  duel: "Your result against this ghost will stand as it is now.",
};
const SLOW_MS = 2000;
const CELEBRATION_MS = 1800;

/**
 * @param {Scope} scope
 * @param {Game} game
 * @param {{onEnd: (game: Game) => void, strip?: Child, tools?: Child[], subtitle?: string, hints?: boolean}} extras
 */
export function showOwnTable(
  scope,
  game,
  { onEnd, strip, tools = [], subtitle = [kindOf(game), dealLabel(game)].filter(Boolean).join(" · "), hints = false },
) {
  const table = new Table(scope, game, { deal: game.seq === 0 });
  const controller = new TableController(scope, table, game);
  const figures = liveStats(scope, game);
  const notice = h("div", { class: "notice", role: "status" });
  const undo = tool("Undo", "undo", () => controller.act("undo"));
  const help = () => helpSheet(String(game.rules.game));
  let hasEnded = false;
  let stuckDismissed = false;

  async function end() {
    if (hasEnded) return onEnd(controller.game);
    const isSlight = game.kind === "practice" && (controller.game.stuck || controller.game.seq === 0);
    if (isSlight || (await confirmed("End this game?", ENDING[game.kind], "End game"))) controller.act("resign");
  }

  function noticeNow() {
    const { can_finish, stuck, can_undo } = controller.game;
    if (controller.waitingSince && performance.now() - controller.waitingSince > SLOW_MS) {
      return [h("span", "spinner"), h("p", {}, "Waiting for the server. The clock is running.")];
    }
    if (can_finish) return [button("Finish", () => controller.act("finish"), { kind: "gold", icon: "check" })];
    if (!stuck || stuckDismissed) return [];
    const dismiss = () => {
      stuckDismissed = true;
    };
    return [
      h("p", {}, "No move can help now."),
      can_undo && button("Undo", () => controller.act("undo"), { kind: "small" }),
      button("End game", end, { kind: "small primary" }),
      button("Dismiss", dismiss, { kind: "bare", icon: "close" }),
    ];
  }

  function draw() {
    figures.update(controller.game);
    undo.ariaDisabled = String(!controller.game.can_undo);
    stuckDismissed &&= Boolean(controller.game.stuck);
    fill(notice, noticeNow());
    if (hasEnded || controller.game.status === "playing") return;
    hasEnded = true;
    const won = controller.game.status === "won";
    announce(won ? "You won." : "The game has ended.");
    fill(endTool.children[1], "Result");
    const landing = Math.max(0, table.settlesAt - performance.now());
    if (won) scope.after(landing, celebrate);
    scope.after(won ? landing + CELEBRATION_MS : 0, () => onEnd(controller.game));
  }

  const hint = hints && hintTool(scope, controller);
  const endTool = tool("End", "flag", end);
  showTableFrame({
    title: titleOf(game),
    subtitle: h("span", {}, subtitle, watcherCount(scope, game)),
    stats: figures.element,
    strip,
    body: h("div", "playing", table.element, notice),
    tools: [endTool, tool("Help", "help", help), tool("Settings", "settings", settingsSheet), ...tools, hint, undo],
  });
  listenToPointer(scope, controller);
  listenToKeyboard(scope, controller, help);
  scope.listen(controller, "change", draw);
  scope.every(250, () => fill(notice, noticeNow()));
  scope.onEnd(() => server.online && server.ask("unwatch", { game: game.game }));
  draw();
  return controller;
}
