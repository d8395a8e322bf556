// Races on the home screen.

import { button, h } from "../../ui/dom.js";
import { go } from "../../ui/navigation.js";
import { panel } from "../../ui/page.js";
import { createRace, raceSheet } from "./create.js";

export function racePanel() {
  const code = h("input", {
    "aria-label": "Race code",
    placeholder: "Have a code?",
    autocapitalize: "characters",
    autocomplete: "off",
    required: true,
  });
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    // A whole invite link may be pasted too.
    go(`/race/${code.value.split("/race/").at(-1)?.split(/[/?]/)[0].replace(/\W/g, "").toUpperCase()}`);
  }
  const quickRace = () => createRace({ rules: { game: "klondike" }, open_table: true });
  return panel(
    "Race",
    h("p", "quiet", "The same cards at the same moment, for up to 50. Just send a link."),
    h(
      "div",
      "row",
      button("Race a friend", quickRace, { kind: "primary", icon: "people" }),
      button("Custom race", raceSheet),
    ),
    h("form", { class: "row", onsubmit: join }, code, h("button", "button fixed", "Join")),
  );
}
