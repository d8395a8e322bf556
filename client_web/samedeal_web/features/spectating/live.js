// /live: what others are playing now.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, icon, meter, name } from "../../ui/dom.js";
import { gameTitle, someOf } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { listOr, listRow, showPage } from "../../ui/page.js";

/**
 * @import { Live } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LOOK_EVERY_MS = 4000;

/** @param {Scope} scope */
export async function liveScreen(scope) {
  const list = h("section", "panel");
  const look = async () => fill(list, liveList(await scope.ask("live", {})));
  await look();
  showPage(t("Live now"), h("div", "one-column", h("div", "hero", h("h1", {}, t("Live now"))), list));
  scope.every(LOOK_EVERY_MS, () => server.online && !document.hidden && look());
}

/** @param {Live} live */
function liveList({ games, races }) {
  const rows = [
    ...races.map((race) => {
      const who = someOf(race.players, race.seats);
      return listRow(`/race/${race.race}/watch`, icon("people"), who, `${t("Race")} · ${gameTitle(race.rules)}`);
    }),
    ...games
      .filter((game) => game.player.id !== server.player.id)
      .map((game) =>
        listRow(
          `/game/${game.game}`,
          avatar(game.player),
          name(game.player.name),
          gameTitle(game.rules),
          meter(game.progress),
        ),
      ),
  ];
  const tv = h("div", "row", button(t("Watch TV"), "/tv", { icon: "tv" }));
  return [listOr(rows, t("Nobody else is playing just now. Their games will show here.")), tv];
}
