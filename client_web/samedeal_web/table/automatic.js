// Moves that need no thought: the finish, and with the setting on, cards that the server calls safe.

import { sendsSafeCardsHome } from "../ui/settings.js";
import { recall, remember } from "../ui/storage.js";

/**
 * @import { Scope } from "../ui/scope.js"
 * @import { TableController } from "./controller.js"
 */

/** The player's own card lands first. On all but the slowest lines, its answer has come by then. */
const FIRST_CARD_MS = 260;
const NEXT_CARD_MS = 120;
const GAMES_REMEMBERED = 8;

/** For each of the latest games, the numbers of the moves that made themselves. @returns {[string, number[]][]} */
const stored = () => JSON.parse(recall("automatic") ?? "[]");

/** @param {string} id @param {number[]} moves */
function store(id, moves) {
  const others = stored().filter(([game]) => game !== id);
  remember("automatic", JSON.stringify([[id, moves], ...others].slice(0, GAMES_REMEMBERED)));
}

/** For a game that begins after some moves of another. @param {string} earlier @param {string} id @param {number} opening */
export function inheritAutomaticMoves(earlier, id, opening) {
  const inherited = new Map(stored()).get(earlier)?.filter((move) => move <= opening);
  if (inherited?.length) store(id, inherited);
}

/** @param {Scope} scope @param {TableController} controller */
export function playAutomaticMoves(scope, controller) {
  const id = controller.game.game;
  const automatic = new Set(new Map(stored()).get(id));
  /** Each position gets one try, so that a refusal cannot loop. */
  let triedAt = -1;
  let isRunning = false;

  const save = () => store(id, [...automatic]);

  /** The cards follow each other without waiting for answers. @param {string[]} run @param {number} seq */
  function sendHome([move, ...rest], seq) {
    isRunning = Boolean(move) && controller.nextSeq === seq && controller.isAtRest;
    if (!isRunning) return consider();
    triedAt = seq;
    controller.playAhead(move);
    automatic.add(controller.moves);
    save();
    scope.after(NEXT_CARD_MS, () => sendHome(rest, seq + 1));
  }

  function consider() {
    const { seq, paused, can_finish, safe_run, rules } = controller.game;
    if (isRunning || controller.waitingSince || !controller.isAtRest || paused || triedAt === seq) return;
    if (can_finish) {
      triedAt = seq;
      controller.act("finish");
    } else if (safe_run && seq > 0 && sendsSafeCardsHome(String(rules.game))) {
      isRunning = true;
      scope.after(controller.movedAt + FIRST_CARD_MS - performance.now(), () => sendHome(safe_run, seq));
    }
  }

  controller.undoDepth = () => {
    let depth = 1;
    while (automatic.has(controller.moves - depth + 1)) depth++;
    return depth;
  };
  scope.listen(controller, "move", () => automatic.delete(controller.moves) && save());
  scope.listen(controller, "change", consider);
  scope.listen(window, "preferences", consider);
  consider();
}
