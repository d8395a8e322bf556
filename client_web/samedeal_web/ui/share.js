// Copying and sharing. Over plain HTTP browsers offer neither API, so both have a way round.

import { server } from "../net/connection.js";
import { button, h } from "./dom.js";
import { t } from "./language.js";
import { sheet, toast } from "./notices.js";
import { address } from "./site.js";

/** A link that works for other people, wherever this page was opened. @param {string} path */
export const publicLink = (path) => (server.publicUrl ?? location.origin) + path;

export const hasShareSheet = () => "share" in navigator;

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) {
      const field = h("textarea", { readonly: true, rows: 4, "aria-label": t("Text to copy") }, text);
      sheet(t("Copy this"), field);
      return field.select();
    }
  }
  toast(t("Copied"));
}

/** @param {string} text */
export async function share(text) {
  if (!hasShareSheet()) return copy(text);
  await navigator.share({ text }).catch((error) => (error.name === "AbortError" ? undefined : copy(text)));
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = h("textarea", { class: "unseen", readonly: true }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/** @param {string} filename @param {string | Blob} text */
export function download(filename, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A link to a file that the server makes.
 * @param {string} label @param {string | (() => Promise<string>)} path @param {string} [icon]
 */
export function downloadLink(label, path, icon = "save") {
  // On a private site the file is for players only, and a plain link could not say who is asking.
  async function save() {
    const answer = await fetch(address(typeof path === "string" ? path : await path()), {
      headers: { "X-Samedeal-Token": server.token },
    });
    if (!answer.ok) return toast((await answer.json()).message);
    const [, name = ""] = answer.headers.get("Content-Disposition")?.split("''") ?? [];
    download(decodeURIComponent(name), await answer.blob());
  }
  const isPlain = typeof path === "string" && !server.isPrivate;
  const link = button(label, isPlain ? path : save, { icon });
  link.toggleAttribute("download", isPlain);
  return link;
}
