// The records of mine that a win has set.

import { server } from "../../net/connection.js";
import { t } from "../../ui/language.js";

/** @param {string} game */
export async function bestLines(game) {
  const { bests, run } = await server.ask("bests", { game });
  const words = {
    first_win: t("Your first win in this game!"),
    time: t("Your best time yet!"),
    moves: t("Your fewest moves yet!"),
    run: t("{count, plural, other {# wins}} in a row, your longest run yet!", { count: run }),
  };
  return bests.map((best) => words[best]);
}
