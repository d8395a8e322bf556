// Follows the best live game, and moves on when it ends or goes quiet.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { gameTitle, toldApart } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { emptyState, showPage } from "../../ui/page.js";
import { headline, standings, steps, whyItEnded } from "../races/standings.js";
import { viewRace } from "../seats/seats.js";
import { watchScreen } from "./game.js";

/**
 * @import { Game, Race } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LOOK_EVERY_MS = 3000;
const PATIENCE_MS = 30_000;
const RESULT_MS = 8000;

/** @param {Scope} scope */
export async function tvScreen(scope) {
  /** @type {{id: string | undefined, scope: Scope} | undefined} */
  let showing;
  let holdUntil = 0;
  /** The last race that was on. Its games leave the live list before it has a winner. @type {{code: string, scope: Scope} | undefined} */
  let awaited;

  /** @param {string} code */
  async function awaitResult(code) {
    if (awaited?.code === code) return;
    awaited?.scope.end();
    const following = scope.child();
    awaited = { code, scope: following };
    /** @param {Race} race */
    function accept(race) {
      if (race.race !== code || race.status !== "finished") return;
      following.end();
      showing?.scope.end();
      showing = { id: code, scope: following };
      holdUntil = performance.now() + RESULT_MS;
      showResult({ ...race, players: toldApart(race.players) });
    }
    const watch = async () => accept(/** @type {Race} */ (await following.ask("watch", { race: code })));
    following.onPush("race", accept);
    following.onReconnect(watch);
    viewRace(following, code);
    await watch();
  }

  async function tune() {
    const { games } = await scope.ask("live", {});
    const best = (games.find((game) => game.table) ?? games[0])?.game;
    if (showing && (best === showing.id || performance.now() < holdUntil)) return;
    showing?.scope.end();
    const programme = scope.child();
    showing = { id: best, scope: programme };
    if (!best) {
      const play = button(t("Play today’s deals"), "/", { kind: "primary" });
      return showPage(
        t("TV"),
        emptyState(
          "?? ?? ??",
          h("h1", {}, t("Nothing on just now")),
          t("The next game to start will show here by itself."),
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
    if (game.race) awaitResult(game.race);
  }

  await tune();
  scope.every(LOOK_EVERY_MS, () => server.online && tune());
}

/** @param {Race} race */
function showResult(race) {
  const eyebrow = h("p", "eyebrow", `${t("Race")} · ${gameTitle(race.rules)}`);
  const hero = h("div", "hero centred", eyebrow, h("h1", {}, headline(race)), whyItEnded(race));
  showPage(
    t("TV"),
    h("div", "columns finish", h("div", "stack", hero, steps(race)), h("section", "panel", standings(race))),
  );
}
