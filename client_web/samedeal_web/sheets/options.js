// Choosing the rules and the deal, for practice or for a race.

import { h } from "../lib/dom.js";
import { sheet } from "../lib/notices.js";
import { go } from "../navigation.js";
import { rulesAndDeal } from "../screens/game.js";
import { createRace } from "../screens/race.js";
import { choice, tick } from "./fields.js";

/**
 * @param {string} title
 * @param {string} action
 * @param {string} undo
 * @param {HTMLElement[]} extraFields
 * @param {(game: string, chosen: URLSearchParams) => unknown} submit
 */
function optionsSheet(title, action, undo, extraFields, submit) {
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

export const practiceSheet = () =>
  optionsSheet("Practice", "Deal", "free", [], (game, chosen) => go(`/play/${game}?${chosen}`));

export function raceSheet() {
  const fields = [
    choice(
      "Time limit in minutes",
      "limit",
      { 2: "120", 5: "300", 10: "600", 15: "900", 30: "1800", 60: "3600" },
      "900",
    ),
    tick("Let spectators see the cards", "open_table", true),
  ];
  optionsSheet("Custom race", "Create the race", "safe", fields, (game, chosen) =>
    createRace({
      ...rulesAndDeal(game, chosen),
      time_limit_s: Number(chosen.get("limit")),
      open_table: chosen.has("open_table"),
    }),
  );
}
