// Asks for a hint, and points it out on the table.

import { tool } from "../../table/frame.js";
import { moveInWords } from "../../table/words.js";
import { toast } from "../../ui/notices.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 * @import { TableController } from "../../table/controller.js"
 */

const SAY_THINKING_AFTER_MS = 700;

/** @param {Scope} scope @param {TableController} controller */
export function hintTool(scope, controller) {
  const { table } = controller;
  let asking = false;
  let shownAt = -1;

  async function ask() {
    if (asking) return;
    asking = true;
    scope.after(SAY_THINKING_AFTER_MS, () => asking && toast("Thinking…"));
    const { seq, move, reason } = await scope
      .ask("hint", { game: controller.game.game, seq: controller.game.seq })
      .finally(() => {
        asking = false;
      });
    if (seq !== controller.game.seq || controller.waitingSince) return;
    shownAt = seq;
    controller.letGo();
    controller.suggested = move;
    table.pointOut(move);
    const words = move ? `${moveInWords(table.piles, move, table.layout.columnWord)}: it ${reason}.` : `${reason}.`;
    toast(words[0].toUpperCase() + words.slice(1));
  }

  scope.listen(controller, "hint", () => controller.whenReady(ask));
  scope.listen(controller, "change", () => {
    if (shownAt < 0 || shownAt === controller.game.seq) return;
    shownAt = -1;
    controller.suggested = null;
    table.pointOut(null);
  });
  return tool("Hint", "bulb", () => controller.whenReady(ask));
}
