// After my game of a match: whether it waits or is decided, and the next one.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { clock, exactTime, outcome, signed } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, sheet } from "../../ui/notices.js";
import { stat } from "../../ui/page.js";
import { MATCH_LIMIT_MS, matchDetail, matchVerdict } from "./rows.js";

/** @import { Game } from "../../protocol" */

/** Returns false for a match that is too old to be among my latest. @param {Game} game */
export async function matchResultSheet(game) {
  const screen = location.href;
  const match = (await server.ask("matches", { limit: 100 })).matches.find((one) => one.game === game.game);
  if (!match) return false;
  if (location.href !== screen) return true;
  const result = game.result ?? game;
  // Its result may not have reached the database yet.
  const shown = match.status === "playing" ? { ...match, status: /** @type {const} */ ("waiting") } : match;
  const isLost = shown.status === "lost";
  closeSheets();
  sheet(
    isLost ? outcome(result) : (h("span", {}, matchVerdict(shown)).textContent ?? ""),
    h(
      "dl",
      "stats summary",
      stat(t("Cards"), result.home),
      result.elapsed_ms > 0 && stat(game.status === "won" ? t("Time") : t("Last card at"), exactTime(result)),
      match.rating_change !== null && stat(t("Rating"), signed(match.rating_change)),
    ),
    game.elapsed_ms + game.refunded_ms >= MATCH_LIMIT_MS &&
      h("p", "note", t("The time limit of {time} ended your game.", { time: clock(MATCH_LIMIT_MS) })),
    isLost && h("p", "centred", matchVerdict(shown)),
    h("p", "centred", matchDetail(shown)),
    button(t("Next match"), () => go(`/match/${match.challenge}`, { replace: true }), {
      kind: "primary",
      icon: "bolt",
    }),
    shown.status !== "waiting" &&
      h(
        "div",
        "row",
        match.rival_game && button(t("Their game"), `/game/${match.rival_game}`, { icon: "play" }),
        button(
          game.status === "won" ? t("Shortest win") : t("Could I have won?"),
          () => go(`/game/${game.game}?review`, { replace: true }),
          { icon: "bulb" },
        ),
      ),
  );
  return true;
}
