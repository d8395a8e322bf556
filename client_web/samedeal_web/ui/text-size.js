// How much larger than usual the player has set text, in the browser or the system.

import { h } from "./dom.js";

// The root's size is at least this share of the window, whatever was chosen. See base.css.
const ROOT_VMIN = 0.0175;
const USUAL_PX = 17; // Apple's, and a little over the others'

const probe = h("span", { class: "text-probe", hidden: true });

export function textScale() {
  if (!probe.isConnected) document.body.append(probe);
  const sizes = [probe, document.documentElement].map((one) => Number.parseFloat(getComputedStyle(one).fontSize));
  return Math.max(1, Math.max(...sizes) / Math.max(USUAL_PX, ROOT_VMIN * Math.min(innerWidth, innerHeight)));
}
