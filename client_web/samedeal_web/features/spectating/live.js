// What others are playing now.

import { server } from "../../net/connection.js";
import { avatar, button, h, icon, localName, meter, name } from "../../ui/dom.js";
import { gameTitle } from "../../ui/format.js";
import { listed, t } from "../../ui/language.js";
import { listOr, listRow } from "../../ui/page.js";

/** @import { Live } from "../../protocol" */

/** @param {Live} live */
export function liveList({ games, races }) {
  const rows = [
    ...races.slice(0, 3).map((race) => {
      const [names, count] = [race.players.map((player) => localName(player.name)), race.seats - race.players.length];
      const who = listed(count ? [...names, t("{count, plural, other {# more}}", { count })] : names);
      return listRow(`/race/${race.race}/watch`, icon("people"), who, `${t("Race")} · ${gameTitle(race.rules)}`);
    }),
    ...games
      .filter((game) => game.player.id !== server.player.id)
      .slice(0, 5)
      .map((game) =>
        listRow(
          `/game/${game.game}`,
          avatar(game.player),
          name(game.player.name),
          gameTitle(game.rules),
          meter(game.home),
        ),
      ),
  ];
  const tv = h("div", "row", button(t("Watch TV"), "/tv", { icon: "tv" }));
  return [listOr(rows, t("Nobody else is playing just now. Their games will show here.")), tv];
}
