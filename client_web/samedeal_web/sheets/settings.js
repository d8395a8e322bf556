// The player's name, and how the table looks and sounds.

import { Refusal, server } from "../connection.js";
import { button, h } from "../lib/dom.js";
import { sheet } from "../lib/notices.js";
import { sound } from "../lib/sound.js";
import { applyPreferences, isOn, recall, remember } from "../lib/storage.js";
import { fan } from "../table/faces.js";
import { choice, tick } from "./fields.js";

export function nameSheet() {
  const field = h("input", { value: server.player.name, autocomplete: "nickname", required: true });
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    try {
      await server.rename(field.value);
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = error.message.replace(/^name: a (.*)/, "A $1.");
    }
  }
  const label = h("label", "field", "Others see it on boards and in races", field);
  const dialog = sheet(
    "Your name",
    h("form", { class: "stack", onsubmit: save }, label, problem, h("button", "button primary", "Save")),
  );
  field.select();
}

export function settingsSheet() {
  /** @param {{target: HTMLInputElement}} event */
  function change({ target }) {
    remember(target.name, target.type === "radio" ? target.value : target.checked ? "on" : null);
    applyPreferences();
    if (target.name === "sound") sound("home");
  }
  sheet(
    "Settings",
    fan("AC JD QH KS"),
    h(
      "form",
      { class: "stack", onchange: change },
      choice("Theme", "theme", { Automatic: "auto", Light: "light", Dark: "dark" }, recall("theme") ?? "auto"),
      tick("Four-colour deck", "fourColour", isOn("fourColour")),
      tick("Left-handed table", "leftHanded", isOn("leftHanded")),
      tick("Quiet sounds", "sound", isOn("sound")),
    ),
    button("Change my name", nameSheet, { icon: "pencil" }),
  );
}
