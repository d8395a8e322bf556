// The first three on their steps. It is a picture, so the same places must stand beside it as text.

import { avatar, h } from "./dom.js";

/** @param {{place: number | null | undefined, player: {id: string, name: string}, label: import("./dom.js").Child[]}[]} inOrder */
export function podiumSteps([first, second, third]) {
  const steps = [second, first, third]
    .filter(Boolean)
    .map(({ place, player, label }) =>
      h("div", `step place-${place}`, avatar(player), label, h("span", "block", place)),
    );
  return h("div", { class: "podium", "aria-hidden": "true" }, steps);
}
