// Counts the cards that are played without a draw. Each sounds higher than the last.

import { isDraw } from "../../table/moves.js";
import { h, prefersReducedMotion } from "../../ui/dom.js";
import { feel } from "../../ui/feel.js";

const SHOWN_FROM = 3;
const HOT_FROM = 6;
const HIGHEST = 14;

/** @param {import("../../ui/scope.js").Scope} scope @param {import("../../table/controller.js").TableController} controller */
export function showStreaks(scope, controller) {
  const badge = h("span", { class: "streak", "aria-hidden": "true", hidden: true });
  controller.table.element.append(badge);
  /** The streak after each number of moves, so that an undo brings the earlier one back. @type {number[]} */
  const streaks = [];

  function draw() {
    const [streak, waste] = [streaks[controller.moves] ?? 0, controller.table.geometry?.piles.w];
    badge.hidden = streak < SHOWN_FROM || !waste;
    badge.textContent = `×${streak}`;
    badge.classList.toggle("hot", streak >= HOT_FROM);
    if (waste) Object.assign(badge.style, { left: `${waste.x + waste.width}px`, top: `${waste.y + waste.height}px` });
  }

  scope.listen(controller, "move", ({ detail: move }) => {
    const streak = isDraw(move) ? 0 : (streaks[controller.moves - 1] ?? 0) + 1;
    streaks[controller.moves] = streak;
    draw();
    if (streak < SHOWN_FROM) return;
    feel("streak", 1.09 ** Math.min(streak, HIGHEST));
    if (!prefersReducedMotion()) badge.animate({ scale: [1.7, 1] }, { duration: 220, easing: "ease-out" });
  });
  scope.listen(controller, "change", draw);
  scope.every(500, draw); // The waste moves when the phone is turned.
}
