// My own game: the table, its controls, and what the game has to say to me.

import { server } from "../connection.js";
import { button, fill, h } from "../lib/dom.js";
import { promise } from "../lib/format.js";
import { announce, confirmed } from "../lib/notices.js";
import { helpSheet } from "../sheets/help.js";
import { settingsSheet } from "../sheets/settings.js";
import { celebrate } from "../table/celebration.js";
import { listenToKeyboard } from "../table/keyboard.js";
import { Player } from "../table/player.js";
import { listenToPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { kindOf, liveStats, showFelt, titleOf, tool, watcherCount } from "./felt.js";
import { hintTool } from "./hint.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Game } from "../protocol"
 * @import { Scope } from "../scope.js"
 */

const SLOW_MS = 2000;
const CELEBRATION_MS = 1800;

/**
 * @param {Scope} scope
 * @param {Game} game
 * @param {{onEnd: (game: Game) => void, strip?: Child, tools?: Child[], subtitle?: string, hints?: boolean}} extras
 */
export function showStage(
  scope,
  game,
  { onEnd, strip, tools = [], subtitle = [kindOf(game), promise(game)].filter(Boolean).join(" · "), hints = false },
) {
  const table = new Table(scope, game, { deal: game.seq === 0 });
  const player = new Player(scope, table, game);
  const figures = liveStats(scope, game);
  const notice = h("div", { class: "notice", role: "status" });
  const undo = tool("Undo", "undo", () => player.act("undo"));
  const help = () => helpSheet(String(game.rules.game));
  let hasEnded = false;
  let stuckDismissed = false;

  async function end() {
    if (hasEnded) return onEnd(player.game);
    const isFinal = game.ranked || game.race || game.ghost;
    const consequence = game.ranked
      ? "This is your one attempt at this daily. It will be ranked as it stands."
      : isFinal
        ? `Your result ${game.ghost ? "against this ghost" : "in this race"} will stand as it is now.`
        : "You can play the same deal again afterwards.";
    const isSlight = !isFinal && (player.game.stuck || player.game.seq === 0);
    if (isSlight || (await confirmed("End this game?", consequence, "End game"))) player.act("resign");
  }

  function noticeNow() {
    const { can_finish, stuck, can_undo } = player.game;
    if (player.waitingSince && performance.now() - player.waitingSince > SLOW_MS) {
      return [h("span", "spinner"), h("p", {}, "Waiting for the server. The clock is running.")];
    }
    if (can_finish) return [button("Finish", () => player.act("finish"), { kind: "gold", icon: "check" })];
    if (!stuck || stuckDismissed) return [];
    const dismiss = () => {
      stuckDismissed = true;
    };
    return [
      h("p", {}, "No move can help now."),
      can_undo && button("Undo", () => player.act("undo"), { kind: "small" }),
      button("End game", end, { kind: "small primary" }),
      button("Dismiss", dismiss, { kind: "bare", icon: "close" }),
    ];
  }

  function draw() {
    figures.update(player.game);
    undo.ariaDisabled = String(!player.game.can_undo);
    stuckDismissed &&= Boolean(player.game.stuck);
    fill(notice, noticeNow());
    if (hasEnded || player.game.status === "playing") return;
    hasEnded = true;
    const won = player.game.status === "won";
    announce(won ? "You won." : "The game has ended.");
    fill(endTool.children[1], "Result");
    const landing = Math.max(0, table.settlesAt - performance.now());
    if (won) scope.after(landing, celebrate);
    scope.after(won ? landing + CELEBRATION_MS : 0, () => onEnd(player.game));
  }

  const hint = hints && hintTool(scope, player);
  const endTool = tool("End", "flag", end);
  showFelt({
    title: titleOf(game),
    subtitle: h("span", {}, subtitle, watcherCount(scope, game)),
    stats: figures.element,
    strip,
    body: h("div", "playing", table.element, notice),
    tools: [endTool, tool("Help", "help", help), tool("Settings", "settings", settingsSheet), ...tools, hint, undo],
  });
  listenToPointer(scope, player);
  listenToKeyboard(scope, player, help);
  scope.listen(player, "change", draw);
  scope.every(250, () => fill(notice, noticeNow()));
  scope.onEnd(() => server.online && server.ask("unwatch", { game: game.game }));
  draw();
  return player;
}
