// A link to pass on: as a QR code, by the clipboard or the share sheet, and as text.

import { button, h } from "./dom.js";
import { t } from "./language.js";
import { copy, hasShareSheet, publicLink, share } from "./share.js";

/** @param {string} path @param {{label?: string, pitch?: string, code?: string, qr?: boolean}} options */
export function invite(path, { label = t("Invite link"), pitch, code, qr = true }) {
  const link = publicLink(path);
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": label,
    onfocus: (event) => event.target.select(),
  });
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  const shares = Boolean(pitch) && hasShareSheet();
  const ways = [
    code && h("p", "code", h("span", "unseen", t("Code"), " "), code),
    button(t("Copy link"), () => copy(link), { kind: shares ? "" : "primary", icon: "copy" }),
    shares && button(t("Share"), () => share(`${pitch}: ${link}`), { kind: "primary", icon: "share" }),
  ];
  const picture = qr && h("img", { src: `${path}/qr.svg`, alt: t("The link as a QR code"), width: 132, height: 132 });
  return [
    picture ? h("div", "invite", picture, h("div", "stack", ways)) : h("div", "row", ways),
    field,
    isLocal &&
      h("p", "quiet small", t("This link opens on this computer only. Start the server with --lan to let phones in.")),
  ];
}
