// What others are playing now.

import { server } from "../../net/connection.js";
import { avatar, button, h, icon, meter, name } from "../../ui/dom.js";
import { gameTitle } from "../../ui/format.js";
import { listOr, listRow } from "../../ui/page.js";

/** @import { Live } from "../../protocol" */

/** @param {Live} live */
export function liveList({ games, races }) {
  const rows = [
    ...races.slice(0, 3).map((race) => {
      const others = race.seats > race.players.length ? ` and ${race.seats - race.players.length} more` : "";
      const who = h(
        "span",
        {},
        race.players.flatMap((player, index) => [index > 0 && ", ", name(player.name)]),
        others,
      );
      return listRow(`/race/${race.race}/watch`, icon("people"), who, `Race · ${gameTitle(race.rules)}`);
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
  const tv = h("div", "row", button("Watch TV", "/tv", { icon: "tv" }));
  return [listOr(rows, "Nobody else is playing just now. Their games will show here."), tv];
}
