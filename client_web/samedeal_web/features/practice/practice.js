// /play/GAME starts a practice game.

import { toast } from "../../ui/notices.js";
import { rulesAndDeal } from "../deals/link.js";
import { playAlone } from "../play/alone.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string} which */
export async function practiceScreen(scope, which) {
  const query = new URLSearchParams(location.search);
  playAlone(scope, await scope.ask("play", rulesAndDeal(which, query)));
  if (query.get("seed") && (query.has("winnable") || query.has("difficulty")))
    toast("The seed fixes this deal, so it may not be winnable.");
}
