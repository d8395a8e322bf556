// Practice and lessons on the home screen.

import { GAMES, USUAL_RULES } from "../../games/index.js";
import { button, h, icon } from "../../ui/dom.js";
import { CHALLENGES, playLink } from "../../ui/format.js";
import { listRow, panel } from "../../ui/page.js";
import { practiceSheet } from "./sheet.js";

export function practicePanel() {
  return panel(
    "Practice",
    h("p", "quiet", "Hints, and all the undo you like. Nothing is ranked."),
    h(
      "div",
      "challenge-buttons",
      Object.values(CHALLENGES).map(({ short, rules }) => button(short, playLink(rules))),
    ),
    h("div", "row", button("Winnable deals and options", practiceSheet, { icon: "settings" })),
  );
}

export const learnPanel = () =>
  panel(
    "Learn",
    h(
      "ul",
      "list",
      Object.entries(GAMES).map(([key, { title, blurb }]) =>
        listRow(`/learn/${key}`, icon("play"), `${title} in a minute`, blurb),
      ),
      listRow(`/rules/${USUAL_RULES.game}`, icon("help"), "Rules and tips", "For every game"),
      listRow("/mat", icon("print"), "A mat to print", "Calculation with real cards"),
    ),
  );
