// Pausing a practice game, by a button or by leaving the page. The cards are covered meanwhile.

import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 * @import { TableController } from "../../table/controller.js"
 */

// A reload hides the page too, and must not pause. Its `pagehide` comes within this time.
const HIDDEN_FOR_MS = 100;

/** @param {Scope} scope @param {TableController} controller */
export function pauseControls(scope, controller) {
  const resume = button(t("Resume"), () => setCovered(false), { kind: "gold large", icon: "play" });
  const words = h("p", {}, t("The clock stands until your next move."));
  const cover = h("div", { class: "cover", hidden: true }, h("h2", {}, t("Paused")), words, resume);
  const control = button(t("Pause"), pause, { kind: "bare", icon: "pause" });
  let seenAt = -1;
  let isUnloading = false;

  /** @param {boolean} covered */
  function setCovered(covered) {
    cover.hidden = !covered;
    controller.table.element.inert = covered;
    if (covered) resume.focus();
  }

  function pause() {
    controller.whenReady(() => {
      setCovered(true);
      if (controller.game.seq > 0 && !controller.game.paused) controller.act("pause");
    });
  }

  /** Another tab may pause, or play on. */
  function follow() {
    const { seq, paused, status } = controller.game;
    control.hidden = status !== "playing";
    if (seq !== seenAt) setCovered(Boolean(paused));
    seenAt = seq;
  }

  scope.listen(controller, "change", follow);
  scope.listen(controller, "pause", () => (cover.hidden ? pause() : setCovered(false)));
  scope.listen(document, "visibilitychange", () =>
    scope.after(HIDDEN_FOR_MS, () => document.hidden && !isUnloading && controller.game.seq > 0 && pause()),
  );
  for (const type of ["pagehide", "pageshow"])
    scope.listen(window, type, () => {
      isUnloading = type === "pagehide";
    });
  follow();
  return { control, cover };
}
