// The ways into practice and the lessons.

import { GAMES, USUAL_RULES } from "../../games/index.js";
import { button, h, icon } from "../../ui/dom.js";
import { CHALLENGES, playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { listRow, panel } from "../../ui/page.js";
import { practiceSheet } from "./sheet.js";

export function practicePanel() {
  return panel(
    t("Play solo"),
    h("p", "quiet", t("As many games as you like, with hints and undo. Your best ones go on your profile.")),
    h(
      "div",
      "challenge-buttons",
      Object.entries(GAMES).flatMap(([game, { title }]) => {
        const challenges = Object.values(CHALLENGES).filter(({ rules }) => rules.game === game);
        return (challenges.length ? challenges : [{ title, rules: { game } }]).map((one) =>
          button(one.title, playLink(one.rules)),
        );
      }),
    ),
    h("div", "row", button(t("Winnable deals and options"), practiceSheet, { icon: "settings" })),
  );
}

export const learnPanel = () =>
  panel(
    t("Learn"),
    h(
      "ul",
      "list",
      Object.entries(GAMES).map(([key, { title, blurb }]) =>
        listRow(`/learn/${key}`, icon("play"), t("{game} in a minute", { game: title }), blurb),
      ),
      listRow(`/rules/${USUAL_RULES.game}`, icon("help"), t("Rules and tips"), t("For every game")),
      listRow("/mat", icon("print"), t("A mat to print"), t("Calculation with real cards")),
    ),
  );
