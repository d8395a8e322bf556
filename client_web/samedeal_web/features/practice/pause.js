// Pausing a practice game: by a button, by leaving it, or by losing the connection. The cards are covered meanwhile.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { recall, remember } from "../../ui/storage.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 * @import { TableController } from "../../table/controller.js"
 */

// A reload hides the page too, and must not pause. Its `pagehide` comes within this time.
const HIDDEN_FOR_MS = 100;
const LONGEST_RELOAD_MS = 10_000;
const CUT_OFF_AFTER_MS = 1000;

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
      controller.pause();
    });
  }

  /** A page that closes cannot tell that from a reload, so the clock is put right when the game is opened again. */
  function pauseIfItWasClosed() {
    const [game, seq, at] = recall("closedAt")?.split(" ") ?? [];
    const awayMs = Date.now() - Number(at);
    if (`${game} ${seq}` === `${controller.game.game} ${controller.game.seq}` && awayMs > LONGEST_RELOAD_MS)
      controller.pause(awayMs);
    if (game === controller.game.game) remember("closedAt", null);
  }

  /** Another tab may pause, or play on. */
  function follow() {
    const { seq, paused, status } = controller.game;
    control.hidden = status !== "playing";
    if (seq !== seenAt) setCovered(Boolean(paused));
    seenAt = seq;
  }

  scope.listen(controller, "change", follow);
  scope.listen(controller, "resume", () => setCovered(false));
  // A move that is on its way takes the lost time off the clock by itself.
  scope.listen(server, "offline", () =>
    scope.after(CUT_OFF_AFTER_MS, () => server.online || controller.waitingSince || controller.pause()),
  );
  scope.onEnd(() => controller.pause());
  scope.listen(controller, "pause", () => (cover.hidden ? pause() : setCovered(false)));
  scope.listen(document, "visibilitychange", () =>
    scope.after(HIDDEN_FOR_MS, () => document.hidden && !isUnloading && controller.game.seq > 0 && pause()),
  );
  for (const type of ["pagehide", "pageshow"])
    scope.listen(window, type, () => {
      isUnloading = type === "pagehide";
      if (isUnloading) remember("closedAt", `${controller.game.game} ${controller.nextSeq} ${Date.now()}`);
    });
  follow();
  pauseIfItWasClosed();
  return { control, cover };
}
