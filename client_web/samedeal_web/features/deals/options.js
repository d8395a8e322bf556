// Choosing the rules and the deal, for practice or for a race.

import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { sheet } from "../../ui/notices.js";
import { recall, remember } from "../../ui/storage.js";
import { chosenIn, ruleFields } from "./rule-fields.js";

const LONGEST_SEED = 64;

/**
 * @param {string} title
 * @param {string} action
 * @param {string} undo
 * @param {HTMLElement[]} extraFields
 * @param {(game: string, chosen: URLSearchParams) => unknown} submit
 */
export function optionsSheet(title, action, undo, extraFields, submit) {
  const rules = ruleFields(undo);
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
    rules.element,
    deals,
    h("label", "field", "Or a seed", seed),
    aboutSeed,
    extraFields,
    h("button", "button primary pinned", action),
  );

  function showFields() {
    rules.update();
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
    const { game, chosen } = chosenIn(form);
    const radios = [...form.querySelectorAll("input")].filter((input) => input.type === "radio" && input.checked);
    remember(memory, String(new URLSearchParams(radios.map((input) => [input.name, input.value]))));
    const deal = chosen.get("deal");
    chosen.delete("deal");
    if (deal) chosen.set(deal === "winnable" ? "winnable" : "difficulty", deal === "winnable" ? "true" : deal);
    return submit(game, chosen);
  }

  const last = new URLSearchParams(recall(memory) ?? "");
  for (const input of form.querySelectorAll("input")) input.checked ||= last.get(input.name) === input.value;
  showFields();
  sheet(title, form);
}
