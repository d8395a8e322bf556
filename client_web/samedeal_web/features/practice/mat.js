// A Calculation mat that prints on one sheet of A4 or Letter, lying sideways.

import { SEQUENCES } from "../../games/calculation/guide.js";
import { button, h } from "../../ui/dom.js";
import { rankLabel } from "../../ui/faces.js";
import { t } from "../../ui/language.js";
import { showPage } from "../../ui/page.js";

const QUICK_RULES = [
  t("Start the foundations with an ace, a 2, a 3 and a 4. Suits don’t matter."),
  t("Turn one card at a time. Play it to a foundation that needs it, or else onto any waste pile."),
  t("The top of a waste pile goes only to a foundation. One pass: reach all four kings to win."),
];

export function matScreen() {
  const columns = SEQUENCES.map((ranks, index) =>
    h(
      "div",
      "mat-column",
      h(
        "p",
        "mat-sequence",
        [...ranks].map((rank) => h("span", {}, rankLabel(rank))),
      ),
      h("div", "mat-place", h("strong", {}, rankLabel(ranks[0])), t("Foundation: add {step}", { step: index + 1 })),
      h(
        "div",
        "mat-place waste",
        t("Waste pile {number}", { number: index + 1 }),
        index === 3 && h("small", {}, t("Keep it for kings")),
      ),
    ),
  );
  const rules = h(
    "div",
    "mat-rules",
    h("h2", {}, t("Calculation")),
    QUICK_RULES.map((rule) => h("p", {}, rule)),
  );
  showPage(
    t("A mat for Calculation"),
    h(
      "div",
      "hero no-print",
      h("h1", {}, t("A mat for Calculation")),
      h("p", "quiet", t("One sheet of A4 or Letter. Let the waste piles fan off its lower edge.")),
      button(t("Print"), () => print(), { kind: "primary", icon: "print" }),
    ),
    h("div", "mat-frame", h("div", "mat", rules, columns)),
  );
}
