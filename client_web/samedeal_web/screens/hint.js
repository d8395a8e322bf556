// Asks for a hint, and points it out on the table.

import { toast } from "../lib/notices.js";
import { moveInWords } from "../table/words.js";
import { tool } from "./felt.js";

/**
 * @import { Scope } from "../scope.js"
 * @import { Player } from "../table/player.js"
 */

const SAY_THINKING_AFTER_MS = 700;

/** @param {Scope} scope @param {Player} player */
export function hintTool(scope, player) {
  const { table } = player;
  let asking = false;
  let shownAt = -1;

  async function ask() {
    if (asking) return;
    asking = true;
    scope.after(SAY_THINKING_AFTER_MS, () => asking && toast("Thinking…"));
    const { seq, move, reason } = await scope
      .ask("hint", { game: player.game.game, seq: player.game.seq })
      .finally(() => {
        asking = false;
      });
    if (seq !== player.game.seq || player.waitingSince) return;
    shownAt = seq;
    table.pointOut(move);
    const words = move ? `${moveInWords(table.piles, move, table.layout.columnWord)}: it ${reason}.` : `${reason}.`;
    toast(words[0].toUpperCase() + words.slice(1));
  }

  scope.listen(player, "hint", () => player.whenReady(ask));
  scope.listen(player, "change", () => {
    if (shownAt < 0 || shownAt === player.game.seq) return;
    shownAt = -1;
    table.pointOut(null);
  });
  return tool("Hint", "bulb", () => player.whenReady(ask));
}
