// The ways into a race.

import { USUAL_RULES } from "../../games/index.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { panel } from "../../ui/page.js";
import { codeForm } from "./code.js";
import { createRace, raceSheet } from "./create.js";

export function racePanel() {
  const quickRace = () => createRace({ rules: USUAL_RULES, open_table: true });
  return panel(
    t("Race"),
    h("p", "quiet", t("The same cards at the same moment, for up to 50. Just send a link.")),
    h(
      "div",
      "row",
      button(t("Race a friend"), quickRace, { kind: "primary", icon: "people" }),
      button(t("Custom race"), raceSheet),
    ),
    codeForm(),
  );
}
