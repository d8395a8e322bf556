// Asks for a hint, and points it out on the table until it has been followed or left.

import { Refusal } from "../../net/connection.js";
import { tool } from "../../table/frame.js";
import { isDraw } from "../../table/moves.js";
import { button, h } from "../../ui/dom.js";
import { FACE_DOWN } from "../../ui/faces.js";
import { t } from "../../ui/language.js";
import { lastingToast, toast } from "../../ui/notices.js";
import { recall, remember } from "../../ui/storage.js";

/**
 * @import { Hint } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { TableController } from "../../table/controller.js"
 */

const SAY_THINKING_AFTER_MS = 700;
const READING_MS = 8000;

/** The next game to be dealt plays on from a winning line. */
export const noteLineLeft = () => remember("lineLeft", "next");

/** @param {Scope} scope @param {TableController} controller */
export function hintTool(scope, controller) {
  if (recall("lineLeft") === "next") remember("lineLeft", controller.game.game);
  let asking = false;
  /** @type {Hint | undefined} */
  let hint;
  /** How many of its moves have been made. */
  let made = 0;
  let hideWords = () => {};

  async function ask() {
    if (asking) return;
    asking = true;
    controller.dispatchEvent(new Event("resume"));
    scope.after(SAY_THINKING_AFTER_MS, () => asking && toast(t("Thinking…")));
    try {
      const answer = await scope.ask("hint", { game: controller.game.game, seq: controller.game.seq });
      if (answer.seq === controller.game.seq && !controller.waitingSince) show(answer);
    } catch (error) {
      // They may have played on while it was thinking.
      if (!(error instanceof Refusal && error.code === "stale")) throw error;
    } finally {
      asking = false;
    }
  }

  /** @param {Hint} answer */
  function show(answer) {
    [hint, made] = [answer, 0];
    controller.letGo();
    point(answer.move);
    const isHidden = Object.values(controller.game.piles ?? {}).some((pile) => pile.includes(FACE_DOWN));
    const mayDiffer = isHidden && recall("lineLeft") === controller.game.game;
    if (mayDiffer) remember("lineLeft", null);
    const hasRow = answer.moves.filter(isDraw).length > 1;
    hideWords = lastingToast(
      h(
        "span",
        "hint",
        answer.message,
        mayDiffer && ` ${t("Unlike the winning line, a hint cannot see the hidden cards.")}`,
      ),
      hasRow && button(t("Draw to it"), drawAll, { kind: "small" }),
    );
    scope.after(READING_MS * (hasRow ? 2 : 1), hideWords);
  }

  /** @param {string | null} move */
  function point(move) {
    controller.suggested = move;
    controller.table.pointOut(move);
  }

  function drawAll() {
    const following = hint;
    let triedAt = -1;
    const next = () =>
      controller.whenReady(() => {
        follow();
        const move = following?.moves[made];
        if (hint !== following || !move || !isDraw(move) || controller.game.seq === triedAt) return;
        triedAt = controller.game.seq;
        controller.play(move);
        next();
      });
    next();
  }

  function follow() {
    if (!hint || controller.game.seq === hint.seq + made) return;
    const isOnCourse = controller.game.seq === hint.seq + made + 1 && controller.lastMove === hint.moves[made];
    made += 1;
    if (isOnCourse && made < hint.moves.length) return point(hint.moves[made]);
    hint = undefined;
    point(null);
    hideWords();
  }

  scope.listen(controller, "hint", () => controller.whenReady(ask));
  scope.listen(controller, "change", follow);
  scope.onEnd(() => hideWords());
  return tool(t("Hint"), "bulb", () => controller.whenReady(ask));
}
