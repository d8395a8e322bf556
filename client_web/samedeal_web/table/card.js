// One card's node. It lives as long as the table, and moves by transform.

import { h, prefersReducedMotion } from "../ui/dom.js";
import { FACE_DOWN, face } from "../ui/faces.js";
import { cardName } from "./words.js";

/** @import { Point } from "./geometry.js" */

const GLIDE = { duration: 220, easing: "cubic-bezier(.2, .7, .3, 1)" };
const ALOFT = 100;

export class Card {
  #paper = h("div", "paper down");
  element = h("div", { class: "card", role: "img", "aria-label": cardName(FACE_DOWN) }, this.#paper);
  card = FACE_DOWN;
  /** In the player's hand, so the table leaves it where it is. */
  held = false;
  /** @type {Point | null} */
  #at = null;
  /** @type {Point} The corner of the pile whose child this is. */
  #origin = { x: 0, y: 0 };
  #index = 0;
  /** @type {Animation | undefined} */
  #flight;

  /** @param {string} card @param {number} index @param {number | null} delay Null turns it with no animation. */
  turnTo(card, index, delay) {
    if (card === this.card && index === this.#index) return;
    if (card !== this.card && delay !== null && !prefersReducedMotion()) {
      const turning = { transform: ["perspective(40em) rotateY(-88deg)", "none"] };
      this.#paper.animate(turning, { duration: 180, easing: "ease-out", delay, fill: "backwards" });
    }
    this.card = card;
    this.#index = index;
    this.#paper.classList.toggle("down", card === FACE_DOWN);
    this.#paper.replaceChildren(...(card === FACE_DOWN ? [] : [face(card, index)]));
    this.element.ariaLabel = cardName(card);
    if (card === FACE_DOWN) delete this.element.dataset.card;
    else this.element.dataset.card = card;
  }

  /**
   * @param {Point} to @param {Point} origin @param {number} depth @param {number | null} delay Null jumps.
   * @param {Point} [rest] Where it spends the delay, if not where it is.
   */
  place(to, origin, depth, delay, rest) {
    const wasAt = this.#at;
    const moves = !wasAt || wasAt.x !== to.x || wasAt.y !== to.y;
    const from = moves && this.#whereItLooks();
    const changesPile = origin.x !== this.#origin.x || origin.y !== this.#origin.y || this.isLifted;
    this.#origin = origin;
    this.#at = to;
    this.element.style.zIndex = String(depth);
    this.element.classList.toggle("lifted", this.isLifted);
    this.element.style.transform = this.#translation(to);
    if (moves || changesPile) this.#flight?.cancel();
    if (!from || delay === null || prefersReducedMotion()) return;
    const zIndex = changesPile ? ALOFT + depth : depth;
    if (rest) {
      const duration = delay + GLIDE.duration;
      const stops = [from, rest, rest, to].map((point) => this.#translation(point));
      const offset = [0, GLIDE.duration / duration, delay / duration, 1];
      this.#flight = this.element.animate(
        { transform: stops, zIndex: offset.map(() => zIndex), offset, easing: GLIDE.easing },
        duration,
      );
      return;
    }
    const frames = [
      { transform: this.#translation(from), zIndex: delay ? 2 * ALOFT - depth : zIndex },
      { transform: this.#translation(to), zIndex },
    ];
    this.#flight = this.element.animate(frames, { ...GLIDE, delay, fill: "backwards" });
  }

  /** It is in the hand, or has been let go and is not back on a pile yet. */
  get isLifted() {
    return Number(this.element.style.zIndex) >= ALOFT;
  }

  /** @param {Point} to @param {number} depth */
  carry(to, depth) {
    this.place(to, this.#origin, 3 * ALOFT + depth, null);
  }

  /** @param {Point} origin */
  stayHeldUnder(origin) {
    if (this.#at) this.place(this.#at, origin, Number(this.element.style.zIndex), null);
  }

  shake() {
    const translate = prefersReducedMotion() ? [] : ["0", "-9%", "8%", "-5%", "3%", "0"];
    this.#paper.animate({ translate, filter: ["brightness(.85)", "none"] }, 320);
  }

  /** Where the card is drawn, which in flight is not yet where it belongs. */
  #whereItLooks() {
    if (this.#flight?.playState !== "running") return this.#at;
    const drawn = new DOMMatrix(getComputedStyle(this.element).transform);
    return { x: this.#origin.x + drawn.e, y: this.#origin.y + drawn.f };
  }

  /** @param {Point} point */
  #translation({ x, y }) {
    return `translate(${x - this.#origin.x}px, ${y - this.#origin.y}px)`;
  }
}
