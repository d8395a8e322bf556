// Moves that need no thought: the finish, and with the setting on, cards that the server calls safe.

import { sendsSafeCardsHome } from "../ui/settings.js";

/**
 * @import { Scope } from "../ui/scope.js"
 * @import { TableController } from "./controller.js"
 */

const SAFE_CARD_MS = 120;

/** @param {Scope} scope @param {TableController} controller */
export function playAutomaticMoves(scope, controller) {
  /** Each position gets one try, so that a refusal cannot loop. */
  let triedAt = -1;
  const mayPlay = () => controller.isIdle && !controller.game.paused && triedAt !== controller.game.seq;

  function sendSafeCardHome() {
    const { seq, safe } = controller.game;
    // A card that the player has just taken back must not fly home again.
    if (
      !mayPlay() ||
      !sendsSafeCardsHome(String(controller.game.rules.game)) ||
      controller.tookBack ||
      seq === 0 ||
      !safe?.length
    )
      return;
    triedAt = seq;
    controller.play(safe[0]);
  }

  function consider() {
    if (!mayPlay()) return;
    if (!controller.game.can_finish) return scope.after(SAFE_CARD_MS, sendSafeCardHome);
    triedAt = controller.game.seq;
    controller.act("finish");
  }

  scope.listen(controller, "change", consider);
  scope.listen(window, "preferences", consider);
  consider();
}
