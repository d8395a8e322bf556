// The best ratings.

import { button, h } from "../../ui/dom.js";
import { rating } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { emptyState, panel } from "../../ui/page.js";
import { PAGE, pagedPanel, ranking, showBoard } from "../leaderboards/ranking.js";
import { matchRow } from "../matches/rows.js";

/**
 * @import { Rung, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const MATCHES_SHOWN = 10;

/** @param {Scope} scope @param {Today["challenge"]} challenge */
export async function ladderScreen(scope, challenge) {
  const cells = (/** @type {Rung} */ rung) => [rung.races, h("strong", {}, rating(rung.rating, !rung.rank))];
  const { element: results, page: ladder } = await pagedPanel(
    scope,
    (offset) => scope.ask("ladder", { challenge, offset, limit: PAGE }),
    (page, buttons) =>
      page.total
        ? [ranking(page, { kind: "ladder", columns: [t("Races"), t("Rating")], cells }), buttons()]
        : emptyState("?? AS ??", h("h2", {}, t("The top is free")), t("Nobody has played a rated race yet.")),
  );

  const toGo = ladder.provisional_races - (ladder.me?.races ?? 0);
  const aside = panel(
    t("How it is scored"),
    h(
      "p",
      "quiet",
      t(
        "Everyone starts at 1500. For the first {count, plural, one {# race} other {# races}} a rating is only a guess: it has a ? and no rank.",
        { count: ladder.provisional_races },
      ),
    ),
    ladder.me &&
      toGo > 0 &&
      h("p", {}, t("You have {count, plural, one {# race} other {# races}} to go.", { count: toGo })),
    h("p", "quiet", t("A race that you gave up at once changes your rating, but is not counted as a race.")),
    h("p", "quiet", t("Wins over new players, or over one rival again and again, earn next to nothing.")),
    button(t("Quick match"), `/match/${challenge}`, { kind: "primary", icon: "bolt" }),
  );
  const mine = (await scope.ask("matches", { limit: 100 })).matches.filter((match) => match.challenge === challenge);
  const matches =
    mine.length > 0 && panel(t("My matches"), h("ul", "list", mine.slice(0, MATCHES_SHOWN).map(matchRow)));
  await showBoard(scope, { kind: "ladder", challenge, results, aside: h("div", "aside", aside, matches) });
}
