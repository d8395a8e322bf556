// Who won a duel, in words and in rows.

import { server } from "../../net/connection.js";
import { avatar, h, icon, name } from "../../ui/dom.js";
import { fullOutcome, outcome, shortDay } from "../../ui/format.js";
import { rich, t, tAs } from "../../ui/language.js";
import { listRow } from "../../ui/page.js";

/**
 * @import { Game, Ghost, PastDuel, Result, Taker } from "../../protocol"
 */

const WORDS = { win: tAs("against a rival", "Won"), loss: t("Lost"), tie: t("Tied") };

/** @param {Taker["outcome"]} outcome */
export const badge = (outcome) => h("span", `badge ${outcome}`, WORDS[outcome]);

/** More cards win, and then less time. @param {Result} mine @param {Ghost} ghost */
export function verdict(mine, { result, player }) {
  const lead = mine.home - result.home || result.elapsed_ms - mine.elapsed_ms;
  if (lead > 0) return rich("You beat {name}", { name: name(player.name) });
  return lead < 0
    ? rich("You lost to {name}", { name: name(player.name) })
    : rich("A tie with {name}", { name: name(player.name) });
}

/** @param {PastDuel} duel */
export const duelRow = ({ ghost, rival, outcome, as_ghost, at }) =>
  listRow(
    `/ghost/${ghost}`,
    avatar(rival),
    h("span", {}, rich("Against {name}", { name: name(rival.name) })),
    `${as_ghost ? t("Challenge sent") : t("Challenge taken")} · ${shortDay(at)}`,
    badge(outcome),
  );

/** @param {Game} game */
export async function duelRows(game) {
  const { ghosts } = await server.ask("ghosts", { game: game.game });
  return ghosts
    .filter((ghost) => ghost.role === "duel")
    .map((ghost) =>
      listRow(
        `/ghost/${ghost.game}`,
        icon("ghost"),
        h("span", {}, verdict(game.result ?? game, ghost)),
        t("Their result: {result}", { result: fullOutcome(ghost.result, [game.result]) }),
      ),
    );
}
