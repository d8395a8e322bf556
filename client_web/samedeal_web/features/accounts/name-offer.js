// A name field for someone who still has the name that they were given.

import { Refusal, server } from "../../net/connection.js";
import { h } from "../../ui/dom.js";
import { problemWith } from "../../ui/fields.js";
import { t } from "../../ui/language.js";

/** @import { Scope } from "../../ui/scope.js" */

/** @param {Scope} scope @param {() => unknown} [goOn] The screen's own button does this, and needs the name. */
export function nameOffer(scope, goOn) {
  if (!server.nameIsGenerated) return null;
  const field = h("input", {
    dir: "auto",
    placeholder: goOn ? "" : server.player.name,
    autocomplete: "nickname",
    enterkeyhint: "done",
  });
  // Its line is always there, so that saving moves no button from under a finger.
  const status = h("p", { class: "quiet small", role: "status" }, t("So that the others know who you are."));
  /** @type {{typed: string, isTaken: Promise<boolean>} | undefined} */
  let sent;

  /** @param {string} text */
  function object(text) {
    Object.assign(status, { className: "problem small", textContent: text });
    return false;
  }

  /** @param {string} typed */
  async function rename(typed) {
    try {
      await server.rename(typed);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sent = undefined;
      return object(problemWith(error));
    }
    Object.assign(status, { className: "quiet small", textContent: t("Saved.") });
    return true;
  }

  /** Also when the player just goes on, or the race starts. Returns false if it is refused. @param {Event} [event] */
  async function save(event) {
    event?.preventDefault();
    const typed = field.value.trim();
    if (!typed) return true;
    if (typed !== sent?.typed) sent = { typed, isTaken: rename(typed) };
    return sent.isTaken;
  }

  /** As `save`, where a name is needed. */
  async function insist() {
    if (field.value.trim() || !server.nameIsGenerated) return save();
    field.focus();
    return object(t("Type your name first."));
  }

  scope.onEnd(save);
  const saveButton = !goOn && h("button", "button fixed", t("Save"));
  const row = h("div", "row", h("label", "field", t("Your name"), field), saveButton);
  const form = h("form", { class: "name-offer", onsubmit: save, onchange: save }, row, status);
  if (goOn) form.addEventListener("submit", goOn);
  return Object.assign(form, { save, insist });
}
