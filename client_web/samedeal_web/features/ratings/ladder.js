// The best ratings.

import { button, h } from "../../ui/dom.js";
import { count, rating } from "../../ui/format.js";
import { emptyState, panel } from "../../ui/page.js";
import { PAGE, pagedPanel, ranking, showBoard } from "../leaderboards/ranking.js";

/**
 * @import { Rung, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {Today["challenge"]} challenge */
export async function ladderScreen(scope, challenge) {
  const cells = (/** @type {Rung} */ rung) => [rung.races, h("strong", {}, rating(rung.rating, !rung.rank))];
  const { element: results, page: ladder } = await pagedPanel(
    scope,
    (offset) => scope.ask("ladder", { challenge, offset, limit: PAGE }),
    (page, buttons) =>
      page.total
        ? [ranking(page, { kind: "ladder", columns: ["Races", "Rating"], cells }), buttons()]
        : emptyState("?? AS ??", h("h2", {}, "The top is free"), "Nobody has played a rated race yet."),
  );

  const toGo = ladder.provisional_races - (ladder.me?.races ?? 0);
  const aside = panel(
    "Ratings",
    h(
      "p",
      "quiet",
      `Everyone starts at 1500. For the first ${ladder.provisional_races} races a rating is provisional: it has a ? and no rank.`,
    ),
    ladder.me && toGo > 0 && h("p", {}, `You have ${count(toGo, "race")} to go.`),
    h("p", "quiet", "Wins over new players, or over one rival again and again, earn next to nothing."),
    button("Quick match", `/match/${challenge}`, { kind: "primary", icon: "bolt" }),
  );
  showBoard({ title: "Ladder", kind: "ladder", challenge, results, aside });
}
