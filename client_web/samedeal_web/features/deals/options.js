// Choosing the rules and the deal, for practice or for a race.

import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { sheet } from "../../ui/notices.js";
import { recall, remember } from "../../ui/storage.js";

const LONGEST_SEED = 64;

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
    placeholder: "Any words",
    autocomplete: "off",
  });
  const deals = choice("Deal", "deal", { Random: "", Winnable: "winnable", Easy: "2", Tricky: "4", Fiendish: "7" });
  const aboutSeed = h("p", { role: "status" });
  const memory = `options.${title}`;
  const form = h(
    "form",
    { class: "stack", oninput: showFields, onsubmit: send },
    choice("Game", "game", { Klondike: "klondike", Calculation: "calculation" }),
    klondike,
    calculation,
    choice("Undo", "undo", { Free: "free", Safe: "safe", Off: "off" }, undo),
    deals,
    h("label", "field", "Or a seed", seed),
    aboutSeed,
    extraFields,
    h("button", "button primary pinned", action),
  );

  function showFields() {
    klondike.hidden = klondike.disabled = new FormData(form).get("game") !== "klondike";
    calculation.hidden = calculation.disabled = !klondike.hidden;
    // With few passes, a deal of a given difficulty can take half a minute to find.
    const [, winnable, ...graded] = deals.querySelectorAll("input");
    for (const input of graded) {
      input.disabled = Boolean(new FormData(form).get("passes"));
      winnable.checked ||= input.disabled && input.checked;
    }
    const length = [...seed.value.trim().normalize()].length;
    const problem = length > LONGEST_SEED ? `A seed has at most ${LONGEST_SEED} characters. This has ${length}.` : "";
    seed.setCustomValidity(problem);
    deals.disabled = length > 0;
    aboutSeed.hidden = length === 0;
    aboutSeed.className = problem ? "problem" : "quiet small";
    aboutSeed.textContent = problem || "A seed fixes the deal, which may not be winnable.";
  }

  /** @param {Event} event */
  function send(event) {
    event.preventDefault();
    const chosen = new URLSearchParams(
      [...new FormData(form)].filter(([, value]) => value).map(([key, value]) => [key, String(value)]),
    );
    const radios = [...form.querySelectorAll("input")].filter((input) => input.type === "radio" && input.checked);
    remember(memory, String(new URLSearchParams(radios.map((input) => [input.name, input.value]))));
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

  const last = new URLSearchParams(recall(memory) ?? "");
  for (const input of form.querySelectorAll("input")) input.checked ||= last.get(input.name) === input.value;
  showFields();
  sheet(title, form);
}
