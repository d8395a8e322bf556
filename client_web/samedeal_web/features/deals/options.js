// Choosing the rules and the deal, for practice or for a race.

import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { sheet } from "../../ui/notices.js";

/**
 * @param {string} title
 * @param {string} action
 * @param {string} undo
 * @param {HTMLElement[]} extraFields
 * @param {(game: string, chosen: URLSearchParams) => unknown} submit
 */
export function optionsSheet(title, action, undo, extraFields, submit) {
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
  const seed = h("input", {
    name: "seed",
    maxlength: 128,
    placeholder: "Any words",
    autocomplete: "off",
  });
  const form = h(
    "form",
    { class: "stack", onchange: showFields, onsubmit: send },
    choice("Game", "game", { Klondike: "klondike", Calculation: "calculation" }),
    klondike,
    calculation,
    choice("Undo", "undo", { Free: "free", Safe: "safe", Off: "off" }, undo),
    choice("Deal", "deal", { Random: "", Winnable: "winnable", Easy: "2", Tricky: "4", Fiendish: "7" }),
    h("label", "field", "Or a seed", seed),
    extraFields,
    h("button", "button primary pinned", action),
  );

  function showFields() {
    klondike.hidden = klondike.disabled = new FormData(form).get("game") !== "klondike";
    calculation.hidden = calculation.disabled = !klondike.hidden;
  }

  /** @param {Event} event */
  function send(event) {
    event.preventDefault();
    const chosen = new URLSearchParams(
      [...new FormData(form)].filter(([, value]) => value).map(([key, value]) => [key, String(value)]),
    );
    const game = String(chosen.get("game"));
    chosen.delete("game");
    const deal = chosen.get("deal");
    chosen.delete("deal");
    if (deal) chosen.set(deal === "winnable" ? "winnable" : "difficulty", deal === "winnable" ? "true" : deal);
    if (chosen.get("scoring") === "timed") {
      chosen.delete("scoring");
      chosen.set("timed", "true");
    }
    return submit(game, chosen);
  }

  showFields();
  sheet(title, form);
}
