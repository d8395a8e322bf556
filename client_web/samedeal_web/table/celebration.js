// A win: the cards leave the foundations, fan out into a turning wheel, and burst over the table.

import { h, prefersReducedMotion } from "../ui/dom.js";
import { face, INDEX } from "../ui/faces.js";
import { feel } from "../ui/feel.js";

/** @import { Table } from "./table.js" */

const [LEAVING_MS, WHEEL_MS, BURST_MS] = [940, 2300, 1100];

/** Returns how long it is worth watching. @param {Table} table */
export function celebrate(table) {
  feel("win");
  if (prefersReducedMotion()) return 0;
  const sky = h("div", { class: "celebration", "aria-hidden": "true" });
  const cards = (table.foundations.length ? table.foundations : ["w"]).flatMap((name) => table.cards[name]);
  const duration = WHEEL_MS + BURST_MS;
  for (const [index, { card, element }] of cards.entries()) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const start = `translate(${x + width / 2 - innerWidth / 2}px, ${y + height / 2 - innerHeight / 2}px)`;
    const angle = (360 * index) / cards.length;
    const at = (/** @type {number} */ turn, /** @type {string} */ out, spin = 0) =>
      `translate(0, 0) rotate(${angle + turn}deg) translateY(-${out}) rotate(${spin}deg)`;
    const leaves = (LEAVING_MS * index) / cards.length / duration;
    const resting = `${start} rotate(0deg) translateY(0) rotate(0deg)`;
    const paper = h("span", "paper", face(card, INDEX.onSmallCards));
    paper.animate(
      [
        { offset: 0, transform: resting, opacity: 0 },
        { offset: leaves, transform: resting, opacity: 0 },
        { offset: leaves, transform: resting, opacity: 1, easing: "ease-out" },
        { offset: leaves + 0.15, transform: at(200 * (leaves + 0.15), "32vmin") },
        { offset: (WHEEL_MS - 300) / duration, transform: at(118, "32vmin"), easing: "ease-in-out" },
        { offset: WHEEL_MS / duration, transform: at(150, "14vmin"), easing: "ease-out" },
        { offset: 1, transform: at(190, `${75 + 45 * Math.random()}vmax`, 720 * Math.random() - 360), opacity: 1 },
      ],
      { duration, fill: "forwards" },
    );
    sky.append(paper);
  }
  document.body.append(sky);
  setTimeout(() => sky.remove(), duration);
  return WHEEL_MS + BURST_MS / 3;
}
