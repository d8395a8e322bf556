// /play/GAME starts a practice game.

import { DECLARED } from "../../games/declared.js";
import { GAMES } from "../../games/index.js";
import { inheritAutomaticMoves } from "../../table/automatic.js";
import { button, h } from "../../ui/dom.js";
import { numberedDeal } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { sheet, toast } from "../../ui/notices.js";
import { isDealNumber, rulesAndDeal, strayDeal } from "../deals/link.js";
import { playAlone } from "../play/alone.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string} which */
export async function practiceScreen(scope, which) {
  const query = new URLSearchParams(location.search);
  const game = await scope.ask("play", rulesAndDeal(which, query));
  if (game.opening && !query.has("line")) inheritAutomaticMoves(String(query.get("again")), game.game, game.opening);
  playAlone(scope, game);
  if (query.get("seed") && (query.has("winnable") || query.has("difficulty")))
    toast(t("The seed fixes this deal, so it may not be winnable."));
  const stray = strayDeal(which, query);
  if (stray) askWhichDeal(which, query, stray);
}

/** @param {string} game @param {URLSearchParams} query @param {[string, string]} stray */
function askWhichDeal(game, query, [name, value]) {
  const meant = (value || name).trim();

  /** @param {string} label @param {string} parameter */
  function offer(label, parameter) {
    const options = [...query].filter(([other]) => DECLARED[game].options.includes(other));
    const link = `/play/${game}?${new URLSearchParams([...options, [parameter, meant]])}`;
    return button(label, () => go(link, { replace: true }));
  }

  const numberings = isDealNumber(meant) ? (GAMES[game].numberings ?? []) : [];
  const written = (value ? `${name}=${value}` : name).slice(0, 80);
  const dialog = sheet(
    t("Which deal is meant?"),
    h(
      "p",
      {},
      t("This site doesn’t understand “{text}” in the link, so it played no part in this deal.", { text: written }),
    ),
    numberings.map(([label, parameter]) => offer(numberedDeal(label, meant), parameter)),
    offer(t("Use it as a seed"), "seed"),
    button(t("Keep this deal"), () => dialog.close(), { kind: "plain" }),
  );
}
