// My clubs, and the way to start one.

import { button, h, icon, name } from "../../ui/dom.js";
import { counted } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { listOr, listRow, panel } from "../../ui/page.js";
import { newClubSheet } from "./sheets.js";

/**
 * @import { Home } from "../../protocol"
 */

/** @param {Home} home */
export function clubsPanel({ clubs }) {
  const rows = clubs.map((club) =>
    listRow(`/club/${club.club}`, icon("people"), name(club.name), counted.members(club.size)),
  );
  return panel(
    t("Clubs"),
    listOr(rows, t("One table for your family, class or office. They join by a link.")),
    h("div", "row", button(t("Start a club"), newClubSheet, { icon: "plus" })),
  );
}
