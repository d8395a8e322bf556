// A race's code, typed by hand.

import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { emptyState, showPage } from "../../ui/page.js";

export function codeForm(value = "") {
  const code = h("input", {
    value,
    "aria-label": t("Race code"),
    placeholder: t("Have a code?"),
    autocapitalize: "characters",
    autocomplete: "off",
    required: true,
  });
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    // A whole invite link may be pasted too.
    const typed = code.value
      .normalize("NFKC")
      .split(/\/race\//i)
      .at(-1)
      ?.split(/[/?]/)[0]
      .replace(/[^a-z0-9]/gi, "");
    if (typed) go(`/race/${typed.slice(0, 64).toUpperCase()}`, { replace: Boolean(value) });
    else noSuchRace(code.value);
  }
  return h("form", { class: "row", onsubmit: join }, code, h("button", "button fixed", t("Join")));
}

/** @param {string} code */
export function noSuchRace(code) {
  const text = t("Check it and try again. A race that nobody starts is closed after a while.");
  const problem = emptyState("4S ?? 4H", h("h1", {}, t("No race has this code")), text);
  problem.append(h("div", "stack", codeForm(code), button(t("Today’s deals"), "/")));
  showPage(t("No such race"), problem);
}
