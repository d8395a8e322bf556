// Form fields.

import { Refusal } from "../net/connection.js";
import { h } from "./dom.js";
import { t } from "./language.js";

/** @param {string} legend @param {string} name @param {string[][]} choices Each a label and its value. @param {string} [chosen] */
export function choice(legend, name, choices, chosen = choices[0][1]) {
  const options = choices.map(([label, value]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label),
  );
  return h("fieldset", { name: `${name}-choice` }, h("legend", {}, legend), h("div", "segments", options));
}

/** @param {string} label @param {string} name @param {boolean} checked */
export const tick = (label, name, checked) =>
  h("label", "tick", h("span", {}, label), h("input", { type: "checkbox", name, checked }));

/** A refusal as it reads under its own field, which need not be named. @param {Refusal} refusal */
export const problemWith = (refusal) =>
  refusal.message.replace(/^[\w.]+: (.)(.*)/, (_, first, rest) =>
    t("{problem}.", { problem: first.toUpperCase() + rest }),
  );

/** A form's listener, which runs once at a time and puts a refusal into `problem`. @param {HTMLElement} problem @param {() => unknown} submit */
export function onSubmit(problem, submit) {
  let isBusy = false;
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await submit();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = problemWith(error);
      problem.scrollIntoView({ block: "center" });
    } finally {
      isBusy = false;
    }
  };
}

/**
 * One line of text. A refusal shows under it, and what was typed stays.
 * @param {string} label @param {string} value @param {string} action @param {(text: string) => Promise<unknown>} submit
 */
export function textForm(label, value, action, submit) {
  const field = h("input", { value, dir: "auto", autocomplete: "off", spellcheck: "false", required: true });
  const problem = h("p", { class: "problem", role: "alert" });
  const send = onSubmit(problem, () => submit(field.value));
  return h(
    "form",
    { class: "stack", onsubmit: send },
    h("label", "field", label, field),
    problem,
    h("button", "button primary", action),
  );
}
