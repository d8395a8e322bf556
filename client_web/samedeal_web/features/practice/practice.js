// /play/GAME starts a practice game.

import { GAMES } from "../../games/index.js";
import { button, h } from "../../ui/dom.js";
import { go } from "../../ui/navigation.js";
import { sheet, toast } from "../../ui/notices.js";
import { rulesAndDeal, strayDeal } from "../deals/link.js";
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
  const stray = strayDeal(which, query);
  if (stray) askWhichDeal(which, query, stray);
}

/** @param {string} game @param {URLSearchParams} query @param {[string, string]} stray */
function askWhichDeal(game, query, [name, value]) {
  const meant = (value || name).trim();

  /** @param {string} label @param {string} parameter */
  function offer(label, parameter) {
    const options = [...query].filter(([other]) => GAMES[game].options.includes(other));
    const link = `/play/${game}?${new URLSearchParams([...options, [parameter, meant]])}`;
    return button(label, () => go(link, { replace: true }));
  }

  const numberings = /^\d+$/.test(meant) ? Object.entries(GAMES[game].numberings ?? {}) : [];
  const written = (value ? `${name}=${value}` : name).slice(0, 80);
  const dialog = sheet(
    "Which deal is meant?",
    h("p", {}, `This site doesn’t understand “${written}” in the link, so it played no part in this deal.`),
    numberings.map(([label, parameter]) => offer(`${label} deal ${meant}`, parameter)),
    offer("Use it as a seed", "seed"),
    button("Keep this deal", () => dialog.close(), { kind: "plain" }),
  );
}
