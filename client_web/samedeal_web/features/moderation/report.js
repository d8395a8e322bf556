// Reporting a name or a result to the operator.

import { server } from "../../net/connection.js";
import { tool } from "../../table/frame.js";
import { button } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { confirmed, toast } from "../../ui/notices.js";

/**
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {string} question @param {{player?: string, game?: string}} subject */
async function report(scope, question, subject) {
  const consequence = t("The operator will look at it. Its player is not told who asked.");
  if (!(await confirmed(question, consequence, t("Report"), t("Cancel")))) return;
  await scope.ask("report", subject);
  toast(t("Reported. Thank you."));
}

/** @param {Scope} scope @param {string} player */
export const reportButton = (scope, player) =>
  button(t("Report name"), () => report(scope, t("Report this name?"), { player }), { kind: "small", icon: "flag" });

/** Only another person's result among rivals can be reported. @param {Scope} scope @param {Game} game */
export function reportResultTool(scope, { game, kind, owner }) {
  if (owner === server.player.id || owner.startsWith("bot-") || kind === "practice" || kind === "duel") return null;
  return tool(t("Report"), "flag", () => report(scope, t("Report this result?"), { game }));
}
