// Form fields.

import { h } from "../lib/dom.js";

/** @param {string} legend @param {string} name @param {Record<string, string>} choices Each label, with its value. @param {string} [chosen] */
export function choice(legend, name, choices, chosen = Object.values(choices)[0]) {
  const options = Object.entries(choices).map(([label, value]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", { name: `${name}-choice` }, h("legend", {}, legend), h("div", "segments", options));
}

/** @param {string} label @param {string} name @param {boolean} checked */
export const tick = (label, name, checked) =>
  h("label", "tick", h("span", {}, label), h("input", { type: "checkbox", name, checked }));
