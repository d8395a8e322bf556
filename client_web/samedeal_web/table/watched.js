// Someone else's game as it goes on: their table, or their progress while the cards are secret.

import { fill, h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { toast } from "../ui/notices.js";
import { closedTable } from "./frame.js";
import { Table } from "./table.js";

/**
 * @import { Game } from "../protocol"
 * @import { Scope } from "../ui/scope.js"
 */

/**
 * @param {Scope} scope
 * @param {Game} first The answer to `watch`.
 * @param {{onChange?: (game: Game) => void, onGone?: () => void}} [listeners]
 */
export function watchedTable(scope, first, listeners = {}) {
  const element = h("div", "watched");
  const sayItIsGone = () => element.replaceChildren(h("p", "closed", t("This game has been deleted.")));
  const { onChange = () => {}, onGone = sayItIsGone } = listeners;
  const subject = { game: first.game };
  /** @type {Table | undefined} */
  let table;
  let seq = -1;

  /** @param {Game} game */
  function draw(game) {
    if (game.game !== first.game) return;
    if (game.seq < seq) toast(t("The server lost the last moves of this game."));
    seq = game.seq;
    if (game.piles && !table) {
      table = new Table(scope, game);
      element.replaceChildren(table.element);
    }
    if (table && game.piles) table.show(game);
    else {
      if (table) element.replaceChildren(); // Or the table would be updated into the notice.
      table = undefined;
      fill(element, closedTable(game));
    }
    onChange(game);
  }

  scope.onPush("game", draw);
  scope.onPush("gone", ({ game }) => game === first.game && onGone());
  scope.onReconnect(() =>
    scope.ask("watch", subject).then(
      (game) => draw(/** @type {Game} */ (game)),
      (refusal) => (refusal.code === "not_found" ? onGone() : Promise.reject(refusal)),
    ),
  );
  scope.unwatchAtEnd(subject);
  draw(first);
  return element;
}
