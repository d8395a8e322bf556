// Reporting a name to the operator.

import { button } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { confirmed, toast } from "../../ui/notices.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string} player */
export function reportButton(scope, player) {
  async function report() {
    const consequence = t("The operator will look at it. Its player is not told who asked.");
    if (!(await confirmed(t("Report this name?"), consequence, t("Report"), t("Cancel")))) return;
    await scope.ask("report", { player });
    toast(t("Reported. Thank you."));
  }

  return button(t("Report name"), report, { kind: "small", icon: "flag" });
}
