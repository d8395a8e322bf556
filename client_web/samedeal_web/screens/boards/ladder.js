// The best ratings.

import { button, fill, h } from "../../lib/dom.js";
import { count, rating } from "../../lib/format.js";
import { emptyState, panel } from "../page.js";
import { PAGE, paging, ranking, showBoard } from "./frame.js";

/**
 * @import { Rung, Today } from "../../protocol"
 * @import { Scope } from "../../scope.js"
 */

/** @param {Scope} scope @param {Today["challenge"]} challenge */
export async function ladderScreen(scope, challenge) {
  const ask = (offset = 0) => scope.ask("ladder", { challenge, offset, limit: PAGE });
  let ladder = await ask();
  const results = h("div", "panel results");

  function draw() {
    const cells = (/** @type {Rung} */ rung) => [rung.races, h("strong", {}, rating(rung.rating, !rung.rank))];
    const pages = paging(ladder, async (move) => {
      ladder = await ask(move(ladder.offset));
      draw();
    });
    fill(
      results,
      ladder.total
        ? [ranking(ladder, { kind: "ladder", columns: ["Races", "Rating"], cells }), pages]
        : emptyState("?? AS ??", h("h2", {}, "The top is free"), "Nobody has played a rated race yet."),
    );
  }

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
  draw();
}
