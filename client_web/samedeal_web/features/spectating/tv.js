// Follows the best live game, and moves on when it ends or goes quiet.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { emptyState, showPage } from "../../ui/page.js";
import { watchScreen } from "./game.js";

/**
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LOOK_EVERY_MS = 3000;
const PATIENCE_MS = 30_000;

/** @param {Scope} scope */
export async function tvScreen(scope) {
  /** @type {{id: string | undefined, scope: Scope} | undefined} */
  let showing;
  let holdUntil = 0;

  async function tune() {
    const { games } = await scope.ask("live", {});
    const best = (games.find((game) => game.table) ?? games[0])?.game;
    if (showing && (best === showing.id || performance.now() < holdUntil)) return;
    showing?.scope.end();
    const programme = scope.child();
    showing = { id: best, scope: programme };
    if (!best) {
      const play = button("Play today’s deals", "/", { kind: "primary" });
      return showPage(
        "TV",
        emptyState(
          "?? ?? ??",
          h("h1", {}, "Nothing on just now"),
          "The next game to start will show here by itself.",
          play,
        ),
      );
    }
    const game = /** @type {Game} */ (await programme.ask("watch", { game: best }));
    // A game whose cards show keeps the screen for as long as it keeps moving.
    programme.onPush("game", (pushed) => {
      if (pushed.game === best && pushed.piles) holdUntil = performance.now() + PATIENCE_MS;
    });
    watchScreen(programme, game, () => {
      holdUntil = 0;
    });
  }

  await tune();
  scope.every(LOOK_EVERY_MS, () => server.online && tune());
}
