// What opens once a daily has closed: its best game, and its shortest win.

import { avatar, button, h, name } from "../../ui/dom.js";
import { CHALLENGES, outcome } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { listRow, panel } from "../../ui/page.js";

/** @import { Home } from "../../protocol" */

/** @param {Home} home */
export function yesterdayPanel({ yesterday }) {
  const rows = yesterday.map(({ challenge, game, player, result }) => {
    const row = listRow(
      `/game/${game}?replay`,
      avatar(player),
      name(player.name),
      `${CHALLENGES[challenge].short} · ${outcome(result)}`,
      null,
    );
    row.append(button(t("Shortest win"), `/game/${game}?shortest`, { kind: "small" }));
    return row;
  });
  return rows.length > 0 && panel(t("Yesterday’s best"), h("ul", "list yesterday", rows));
}
