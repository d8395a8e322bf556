// A name field for someone who still has the name that they were given. Nothing waits for it.

import { Refusal, server } from "../../net/connection.js";
import { h } from "../../ui/dom.js";
import { problemWith } from "../../ui/fields.js";
import { t } from "../../ui/language.js";

/** @import { Scope } from "../../ui/scope.js" */

/** @param {Scope} scope */
export function nameOffer(scope) {
  if (!server.nameIsGenerated) return null;
  const field = h("input", {
    dir: "auto",
    placeholder: server.player.name,
    autocomplete: "nickname",
    enterkeyhint: "done",
  });
  // Its line is always there, so that saving moves no button from under a finger.
  const status = h("p", { class: "quiet small", role: "status" }, t("So that the others know who you are."));
  let sent = "";

  /** Also when the player just goes on, or the race starts. @param {Event} [event] */
  async function save(event) {
    event?.preventDefault();
    const typed = field.value.trim();
    if (!typed || typed === sent) return;
    sent = typed;
    try {
      await server.rename(typed);
      Object.assign(status, { className: "quiet small", textContent: t("Saved.") });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sent = "";
      Object.assign(status, { className: "problem small", textContent: problemWith(error) });
    }
  }

  scope.onEnd(save);
  const row = h("div", "row", h("label", "field", t("Your name"), field), h("button", "button fixed", t("Save")));
  return h("form", { class: "name-offer", onsubmit: save, onchange: save }, row, status);
}
