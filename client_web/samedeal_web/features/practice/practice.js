// /play/GAME starts a practice game.

import { rulesAndDeal } from "../deals/link.js";
import { playAlone } from "../play/alone.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string} which */
export async function practiceScreen(scope, which) {
  playAlone(scope, await scope.ask("play", rulesAndDeal(which, new URLSearchParams(location.search))));
}
