// Restart and New deal. They ask nothing first, so they offer the way back instead.

import { server } from "../../net/connection.js";
import { tool } from "../../table/frame.js";
import { button, DOUBLE_TAP_MS } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { toast } from "../../ui/notices.js";

/**
 * @import { Game } from "../../protocol"
 * @import { TableController } from "../../table/controller.js"
 */

/** Kept across screens, because a double tap's second tap can land on the new table. */
let lastPressedAt = -Infinity;

/** The link to another deal of the same rules and grade. @param {Game} game */
export function newDealLink({ rules, difficulty, winnable }) {
  return playLink(rules, difficulty ? { difficulty: String(difficulty) } : winnable ? { winnable: "true" } : {});
}

/** @param {TableController} controller */
export function restartTools(controller) {
  /** @param {string} link @param {string} said */
  function leaveFor(link, said) {
    if (performance.now() - lastPressedAt < DOUBLE_TAP_MS) return;
    lastPressedAt = performance.now();
    if (controller.game.status !== "playing") return go(link, { replace: true });
    controller.whenReady(() => {
      const { game, seq, moves, rules } = controller.game;
      server.ask("resign", { game, seq }).catch(() => {}); // if another tab has moved, it stays open there
      go(link, { replace: true });
      const back = playLink(rules, { again: game, seq: String(seq + 1) });
      if (moves > 0)
        toast(
          said,
          button(t("Go back"), () => go(back, { replace: true }), { kind: "small" }),
        );
    });
  }
  const { game } = controller;
  return [
    tool(t("Restart"), "again", () => leaveFor(playLink(game.rules, { again: game.game }), t("Restarted."))),
    tool(t("New deal"), "plus", () => leaveFor(newDealLink(game), t("A new deal."))),
  ];
}
