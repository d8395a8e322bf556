// The ways of telling the player something: a toast, the banner, a sheet, and the screen reader.

import { button, DOUBLE_TAP_MS, fill, h } from "./dom.js";
import { t } from "./language.js";

/** @import { Child } from "./dom.js" */

const TOAST_MS = 3200;

/** @param {string} id */
const region = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {...Child} content */
export function toast(...content) {
  setTimeout(lastingToast(...content), TOAST_MS);
}

/** It stays until the function that this returns is called, or another takes its place. @param {...Child} content */
export function lastingToast(...content) {
  // An open sheet covers everything outside it.
  const toasts = document.querySelector("dialog[open]:last-of-type > .toasts") ?? region("toasts");
  const note = h("p", "toast", content);
  toasts.replaceChildren(note);
  return () => note.remove();
}

/** A state that lasts. No content clears it. @param {...Child} content */
export const banner = (...content) => fill(region("banner"), content);

/** Something that happened on another screen. It stays until it is cleared. @param {...(Child | Child[])} content */
export const news = (...content) => fill(region("news"), ...content);

/** @param {string} text */
export function announce(text) {
  const announcer = region("announcer");
  announcer.append(h("p", {}, text));
  while (announcer.children.length > 5) announcer.firstElementChild?.remove();
}

/**
 * Opens a modal sheet. It is removed when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function sheet(title, ...content) {
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  const close = button(t("Close"), () => dialog.close(), { kind: "bare", icon: "close" });
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("div", "sheet", h("div", "sheet-head", heading, close), ...content),
    h("div", { class: "toasts", role: "status" }),
  );
  dialog.addEventListener("close", () => dialog.remove());
  closeOnBackdropClick(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For what is shown only once. A tap beside it, such as the second of a double tap, leaves it open. @type {typeof sheet} */
export function secretSheet(title, ...content) {
  const dialog = sheet(title, ...content);
  dialog.toggleAttribute("data-secret");
  return dialog;
}

/** On the click, because after `pointerdown` the same tap would press what lay below. @param {HTMLDialogElement} dialog */
function closeOnBackdropClick(dialog) {
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => {
    if (!beganOutside || event.target !== dialog || "secret" in dialog.dataset) return;
    dialog.close();
    shieldFromSecondTap();
  });
}

/** For a tap that changes what lies under the finger. */
export function shieldFromSecondTap() {
  const shield = h("div", "shield");
  document.body.append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} title
 * @param {string} consequence
 * @param {string} yes
 * @param {string} [no]
 * @param {string} [kind]
 * @returns {Promise<boolean>}
 */
export function confirmed(title, consequence, yes, no = t("Keep playing"), kind = "primary") {
  const agree = button(yes, () => dialog.close("yes"), { kind });
  // It can come up under the second tap of a double tap.
  agree.toggleAttribute("disabled", true);
  setTimeout(() => agree.toggleAttribute("disabled", false), DOUBLE_TAP_MS);
  const choices = [button(no, () => dialog.close()), agree];
  const dialog = sheet(title, h("p", {}, consequence), h("div", "row", choices));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
