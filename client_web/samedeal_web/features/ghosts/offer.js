// A control that leads to a game's ghost, offered only where that link would work.

import { server } from "../../net/connection.js";

/** @import { Game } from "../../protocol" */

/** @param {Game} game @param {HTMLElement} control */
export function ifChallengeable(game, control) {
  // A ghost must start from the deal, and another try at today's daily would give its cards away.
  const isSecondTry = game.challenge && game.kind !== "daily" && !game.seed;
  const isUndecided = game.kind === "match" && !game.seed;
  if (game.archived || game.opening || isSecondTry || isUndecided) return null;
  if (game.race || game.event) {
    control.hidden = true; // until its race or round is known to be over
    server.ask("duel", { game: game.game }).then(
      () => control.toggleAttribute("hidden", false),
      () => control.remove(),
    );
  }
  return control;
}
