// Reporting a name to the operator.

import { button } from "../../ui/dom.js";
import { confirmed, toast } from "../../ui/notices.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string} player */
export function reportButton(scope, player) {
  async function report() {
    const consequence = "The operator will look at it. Its player is not told who asked.";
    if (!(await confirmed("Report this name?", consequence, "Report", "Cancel"))) return;
    await scope.ask("report", { player });
    toast("Reported. Thank you.");
  }

  return button("Report name", report, { kind: "small", icon: "flag" });
}
