// A minute of a real game, on a prepared deal, one move at a time.

import { GAMES } from "../../games/index.js";
import { server } from "../../net/connection.js";
import { parse } from "../../table/moves.js";
import { button, fill, h } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { sheet } from "../../ui/notices.js";
import { recall, remember } from "../../ui/storage.js";
import { showOwnTable } from "../play/own-table.js";

/**
 * @import { AskPlay } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {AskPlay["rules"]["game"]} which */
export async function lessonScreen(scope, which) {
  const { deal, steps, summary } = (await GAMES[which].guide()).GUIDE.lesson;
  const [memory, begun] = [`lesson.${which}`, recall(`lesson.${which}`)];
  const earlier = begun && (await scope.ask("resume", { game: begun }).catch(() => null));
  const goesOn = earlier && earlier.status === "playing" && earlier.moves < steps.length;
  const game = goesOn ? earlier : await scope.ask("play", { rules: { game: which }, deal, lesson: true });
  remember(memory, game.game);
  const practice = playLink({ game: which });
  const words = h("p", { role: "status" });
  const strip = h("div", "coach", words, button(t("Skip"), practice, { kind: "small" }));
  const done = () =>
    sheet(
      controller.game.moves >= steps.length ? t("That’s the game") : t("The lesson has ended"),
      h("p", {}, summary),
      h(
        "div",
        "row",
        button(t("Rules and tips"), `/rules/${which}`),
        button(t("Play a game"), practice, { kind: "primary" }),
      ),
    );
  const controller = showOwnTable(scope, game, { strip, subtitle: t("Lesson"), onEnd: done, isLesson: true });
  let at = -1;

  function showStep() {
    if (at === controller.game.moves) return;
    at = controller.game.moves;
    const [move, text] = steps[at] ?? [];
    controller.only = move ? { moves: [move], otherwise: t("Try the glowing pile first.") } : null;
    controller.suggested = move ?? null;
    fill(words, move ? [h("strong", {}, `${at + 1}/${steps.length}`), text] : t("Carry on, or start a fresh game."));
    for (const [name, pile] of Object.entries(controller.table.pileElements)) {
      pile.classList.toggle("hinted", Boolean(move) && name === parse(move).source);
    }
    if (at === steps.length) done();
  }

  scope.listen(controller, "change", showStep);
  // A lesson outlasts a reload, but is not a game to come back to.
  scope.onEnd(() => server.ask("resign", { game: game.game, seq: controller.nextSeq }).catch(() => {}));
  showStep();
}
