// The week's standings.

import { button, h } from "../../ui/dom.js";
import { shifted, weekday, weekFrom } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { emptyState, panel } from "../../ui/page.js";
import { PAGE, pagedPanel, ranking, showBoard, stepper, today } from "./ranking.js";

/**
 * @import { Standings, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** Each day's points, from Monday. @param {{days?: number[], dropped?: number | null}} standing */
export function dayPoints({ days = [], dropped }) {
  const words = days.flatMap((points, index) => {
    const day = weekday(index, "long");
    return !points ? [] : index === dropped ? t("{day} {points}, dropped", { day, points }) : `${day} ${points}`;
  });
  const cells = days.map((points, day) =>
    h(day === dropped ? "s" : "span", points ? "scored" : "", points || weekday(day, "narrow")),
  );
  return days.length > 0 && h("span", { class: "day-points", role: "img", "aria-label": words.join("; ") }, cells);
}

/** @param {Standings} week */
const weekTable = (week) =>
  ranking(week, {
    kind: "week",
    columns: [t("Points")],
    cells: (row) => [h("strong", {}, row.points)],
    below: dayPoints,
  });

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string | undefined} date */
export async function weekScreen(scope, challenge, date) {
  const isOver = (/** @type {Standings} */ week) => shifted(week.monday, 7) <= today();
  const play = () => button(t("Play today’s deal"), `/daily/${challenge}`, { kind: "primary" });
  const { element: results, page: first } = await pagedPanel(
    scope,
    (offset) => scope.ask("standings", { challenge, date, offset, limit: PAGE }),
    (week, buttons) =>
      week.total
        ? [weekTable(week), buttons()]
        : emptyState(
            "?? ?? ??",
            h("h2", {}, t("No points")),
            t("Every daily in which a card is moved scores some."),
            !isOver(week) && play(),
          ),
  );
  const { monday } = first;

  const link = (/** @type {number} */ days) => `/week/${challenge}/${shifted(monday, days)}`;
  const when = stepper(weekFrom(monday), "week", link(-7), isOver(first) && link(7));
  const aside = panel(
    t("How it is scored"),
    h(
      "p",
      "quiet",
      t("Each day’s place earns points: 100 for first, then 79, 69, 63 and so on, down to 10 for the thousandth."),
    ),
    h("p", "quiet", t("Your best six days count, so you can miss one.")),
  );
  showBoard({ title: t("The week"), kind: "week", challenge, date, when, results, aside });
}
