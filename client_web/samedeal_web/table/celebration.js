// A fountain of cards for a win.

import { h, prefersReducedMotion } from "../ui/dom.js";
import { face, INDEX } from "../ui/faces.js";
import { sound } from "../ui/sound.js";

const FLIGHT_MS = 2200;
const STEP_MS = 26;

export function celebrate() {
  sound("win");
  if (prefersReducedMotion()) return;
  const sky = h("div", { class: "celebration", "aria-hidden": "true" });
  const cards = [..."KQJT98765432A"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  for (const [index, card] of cards.entries()) {
    const paper = h("span", "paper", face(card, INDEX.onSmallCards));
    const flight = h("span", {}, paper);
    const timing = { duration: FLIGHT_MS, delay: index * STEP_MS };
    const across = 62 * Math.sin(index * 0.9);
    const rise = [
      { translate: "0 0", easing: "cubic-bezier(.2, .7, .5, 1)" },
      { translate: `0 ${-65 - 45 * Math.random()}vh`, easing: "cubic-bezier(.5, 0, .8, .3)" },
      { translate: "0 0" },
    ];
    flight.animate(rise, timing);
    paper.animate({ translate: ["0 0", `${across}vw 0`], rotate: ["0deg", `${across * 9}deg`] }, timing);
    sky.append(flight);
  }
  document.body.append(sky);
  setTimeout(() => sky.remove(), FLIGHT_MS + cards.length * STEP_MS);
}
