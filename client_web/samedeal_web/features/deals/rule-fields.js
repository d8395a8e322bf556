// The fields that choose a game and its rules.

import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";

/** Call `update` after setting any of them from code. @param {string} undo */
export function ruleFields(undo) {
  const game = choice("Game", "game", { Klondike: "klondike", Calculation: "calculation" });
  const klondike = h(
    "fieldset",
    { "aria-label": "Klondike options", class: "stack" },
    h(
      "div",
      "pair",
      choice("Draw", "draw", { One: "1", Three: "3" }),
      choice("Passes", "passes", { Any: "", One: "1", Three: "3" }),
    ),
    choice("Scoring", "scoring", { Standard: "standard", Timed: "timed", Vegas: "vegas", "Per card": "cards" }),
  );
  const calculation = h(
    "fieldset",
    { "aria-label": "Calculation options" },
    choice("A card that fits a foundation", "must_play", { "Must go there": "true", "May be held back": "false" }),
  );

  function update() {
    klondike.hidden = klondike.disabled = !game.querySelector("[value=klondike]:checked");
    calculation.hidden = calculation.disabled = !klondike.hidden;
  }

  const undos = choice("Undo", "undo", { Free: "free", Safe: "safe", Off: "off" }, undo);
  return {
    element: h("div", { class: "stack rule-fields", oninput: update }, game, klondike, calculation, undos),
    update,
  };
}

/** A form's game, and its other fields as a link's parameters. @param {HTMLFormElement} form */
export function chosenIn(form) {
  const chosen = new URLSearchParams(
    [...new FormData(form)].filter(([, value]) => value).map(([key, value]) => [key, String(value)]),
  );
  const game = String(chosen.get("game"));
  chosen.delete("game");
  if (chosen.get("scoring") === "timed") {
    chosen.delete("scoring");
    chosen.set("timed", "true");
  }
  return { game, chosen };
}
