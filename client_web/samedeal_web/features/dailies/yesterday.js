// What opens once a daily has closed: the move that lost mine, and the best game.

import { avatar, icon, name } from "../../ui/dom.js";
import { CHALLENGES, outcome } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { listRow } from "../../ui/page.js";

/** @import { BestGame, Loss } from "../../protocol" */

/** @param {Loss} loss */
export const lossRow = ({ challenge, game }) =>
  listRow(`/game/${game}?review`, icon("bulb"), t("See where it turned, and how to win"), CHALLENGES[challenge].title);

/** @param {BestGame} best */
export const bestRow = ({ challenge, game, player, result }) =>
  listRow(
    `/game/${game}?replay`,
    avatar(player),
    name(player.name),
    `${CHALLENGES[challenge].title} · ${outcome(result)}`,
  );
