// Practice and lessons on the home screen.

import { button, h, icon } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";
import { listRow, panel } from "../../ui/page.js";
import { practiceSheet } from "./sheet.js";

export function practicePanel() {
  return panel(
    "Practice",
    h("p", "quiet", "Hints, and all the undo you like. Nothing is ranked."),
    h(
      "div",
      "row tight",
      button("Draw 1", playLink({ game: "klondike" })),
      button("Draw 3", playLink({ game: "klondike", draw: 3 })),
      button("Calculation", playLink({ game: "calculation" })),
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
      listRow("/learn/klondike", icon("play"), "Klondike in a minute", "The solitaire that everyone knows"),
      listRow("/learn/calculation", icon("play"), "Calculation in a minute", "Nearly all skill"),
      listRow("/rules/klondike", icon("help"), "Rules and tips", "For both games"),
      listRow("/mat", icon("print"), "A mat to print", "Calculation with real cards"),
    ),
  );
