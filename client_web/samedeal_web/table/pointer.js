// Taps and drags, by mouse, pen or finger.

import { FACE_DOWN } from "../ui/faces.js";
import { gripAt, isBelow } from "./targets.js";

/**
 * @import { Scope } from "../ui/scope.js"
 * @import { Card } from "./card.js"
 * @import { Point } from "./geometry.js"
 * @import { Grip, Piles } from "./moves.js"
 * @import { TableController } from "./controller.js"
 * @typedef {{id: number, grip: Grip, from: Point, at: number, piles: Piles, carried: {card: Card, from: Point}[]}} Touch
 */

const DRAG_AFTER_PX = 8;
// Two taps closer than this are one double tap. Four moves a second are still four moves.
// A mouse is slower: systems allow its double click up to half a second.
const DOUBLE_TAP = { ms: 225, mouseMs: 400, px: 24 };
// People who are used to tapping both cards of a pair go on to the second, even if it has gone with the first.
const PARTNER_MS = 900;

/** @param {Scope} scope @param {TableController} controller */
export function listenToPointer(scope, controller) {
  const { table } = controller;
  /** @type {Touch | null} */
  let touch = null;
  /** @type {Touch | null} */
  let lastTap = null;
  let lastMove = "";

  /** @param {PointerEvent} event */
  function pointOf(event) {
    const corner = table.element.getBoundingClientRect();
    return { x: event.clientX - corner.x, y: event.clientY - corner.y };
  }

  /** @param {Touch} ended */
  function release({ carried }) {
    for (const { card } of carried) card.held = false;
  }

  /**
   * Whether a tap was meant for a card that the tap before has just played: the same one, or its partner.
   * @param {Touch} tap @param {number} withinMs
   */
  function isSecondOfTwo({ grip, from, at }, withinMs) {
    const meant = lastTap && table.geometry && gripAt(table.geometry, lastTap.piles, from);
    if (!lastTap || !meant) return false;
    const [first, sinceMs] = [lastTap.grip, at - lastTap.at];
    // People drum through a stock that only draws. Where a tap on it deals a row or takes a pair, two are a slip.
    const isDrumming = grip.pile === "s" && "w" in table.piles && !table.layout.playsFromStock;
    if (meant.pile === first.pile)
      return !isDrumming && sinceMs < withinMs && distance(from, lastTap.from) < DOUBLE_TAP.px;
    return sinceMs < PARTNER_MS && lastMove.split("+").includes(meant.pile);
  }

  const lightTargets = () => touch?.carried.length && table.highlight(touch.grip, controller.targetsOf(touch.grip));

  scope.listen(table.element, "pointerdown", (/** @type {PointerEvent} */ event) => {
    if (touch?.carried.length || event.button !== 0 || !table.geometry || controller.game.status !== "playing") return;
    if (event.target instanceof Element && event.target.closest("button")) return;
    if (touch && touch.id !== event.pointerId) controller.tap(touch.grip); // the other thumb has not lifted yet
    const from = pointOf(event);
    const grip = gripAt(table.geometry, table.piles, from);
    touch = grip && { id: event.pointerId, grip, from, at: event.timeStamp, piles: table.piles, carried: [] };
    if (touch) table.element.setPointerCapture(event.pointerId);
    else controller.letGo();
  });

  scope.listen(table.element, "pointermove", (/** @type {PointerEvent} */ event) => {
    if (touch?.id !== event.pointerId || !table.geometry) return;
    const { grip, from } = touch;
    const point = pointOf(event);
    if (touch.carried.length === 0) {
      const card = table.piles[grip.pile][grip.index];
      const canLift = card && card !== FACE_DOWN && !isBelow(table.geometry, grip.pile, from);
      if (!canLift || distance(point, from) < DRAG_AFTER_PX) return;
      const places = table.geometry.piles[grip.pile].cards.slice(grip.index);
      touch.carried = table.gripped(grip).map((node, index) => ({ card: node, from: places[index] }));
      lightTargets();
    }
    for (const [depth, { card, from: start }] of touch.carried.entries()) {
      card.held = true;
      card.carry({ x: start.x + point.x - from.x, y: start.y + point.y - from.y }, depth);
    }
  });

  scope.listen(table.element, "pointerup", (/** @type {PointerEvent} */ event) => {
    if (touch?.id !== event.pointerId || !table.geometry) return;
    const ended = touch;
    const { grip, from, carried } = ended;
    const point = pointOf(event);
    const { width, height } = table.geometry;
    touch = null;
    if (carried.length > 0) {
      table.highlight(null, []);
      if (distance(point, from) > width / 3) {
        const box = { x: carried[0].from.x + point.x - from.x, y: carried[0].from.y + point.y - from.y, width, height };
        return controller.drop(grip, box, () => release(ended));
      }
      release(ended); // a tap that slid a little
      table.redraw();
    }
    const isSpare = isSecondOfTwo(ended, event.pointerType === "mouse" ? DOUBLE_TAP.mouseMs : DOUBLE_TAP.ms);
    lastTap = isSpare ? null : ended;
    if (isSpare) return;
    lastMove = "";
    controller.tap(grip, { asTargetOnly: isBelow(table.geometry, grip.pile, from) });
  });

  scope.listen(table.element, "pointercancel", (/** @type {PointerEvent} */ event) => {
    if (touch?.id !== event.pointerId) return;
    release(touch);
    touch = null;
    table.highlight(null, []);
    table.redraw();
  });

  // Otherwise a quick drag counts as a fling, and the browser takes the next tap as stopping it.
  table.element.addEventListener("touchmove", (event) => event.preventDefault(), {
    passive: false,
    signal: scope.signal,
  });
  scope.listen(table.element, "contextmenu", (event) => event.preventDefault());
  scope.listen(table.element, "click", (event) => event.target.closest(".draw") && controller.draw());
  scope.listen(controller, "change", lightTargets);
  scope.listen(controller, "move", (event) => {
    lastMove = event.detail;
  });
}

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
