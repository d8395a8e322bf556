// A recovery code, as it is shown once.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { secretSheet } from "../../ui/notices.js";
import { copy, download, publicLink } from "../../ui/share.js";
import { SITE_NAME } from "../../ui/site.js";

/** @param {string} code */
export function recoverySheet(code) {
  const written = code.toUpperCase().replace(/(.{4})(?!$)/g, "$1 ");
  const heading = t("{site} recovery code for {name}", { site: SITE_NAME, name: server.player.name });
  const note = `${heading}\n\n${written}\n\n${t("Enter it at {link}", { link: publicLink("/recover") })}\n`;
  secretSheet(
    t("Your recovery code"),
    h("p", "code recovery", written),
    h("p", {}, t("Keep it somewhere safe: it is shown only now, and whoever has it can play as you.")),
    h(
      "div",
      "row",
      button(t("Copy"), () => copy(written), { kind: "primary", icon: "copy" }),
      button(t("Save as a file"), () => download("samedeal-recovery.txt", note), { icon: "save" }),
    ),
  );
}
