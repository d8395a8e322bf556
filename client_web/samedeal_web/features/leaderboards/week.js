// The week's standings.

import { button, h } from "../../ui/dom.js";
import { shifted, shortDay } from "../../ui/format.js";
import { emptyState, panel } from "../../ui/page.js";
import { PAGE, pagedPanel, ranking, showBoard, stepper, today } from "./ranking.js";

/**
 * @import { Standing, Standings, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** @param {Standing} standing */
function dayBars({ days, dropped }) {
  const words = days.flatMap((points, day) =>
    points ? `${DAYS[day]} ${points}${day === dropped ? ", dropped" : ""}` : [],
  );
  const bars = days.map((points, day) =>
    h("span", { class: day === dropped ? "dropped" : points ? "scored" : "", "--share": points / 100 }),
  );
  return h("span", { class: "day-bars", role: "img", "aria-label": words.join("; "), title: words.join("\n") }, bars);
}

/** @param {Standings} week */
export const weekTable = (week) =>
  ranking(week, {
    kind: "week",
    columns: ["Mon–Sun", "Points"],
    cells: (row) => [dayBars(row), h("strong", {}, row.points)],
  });

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string | undefined} date */
export async function weekScreen(scope, challenge, date) {
  const isOver = (/** @type {Standings} */ week) => shifted(week.monday, 7) <= today();
  const play = () => button("Play today’s deal", `/daily/${challenge}`, { kind: "primary" });
  const { element: results, page: first } = await pagedPanel(
    scope,
    (offset) => scope.ask("standings", { challenge, date, offset, limit: PAGE }),
    (week, buttons) =>
      week.total
        ? [weekTable(week), buttons()]
        : emptyState(
            "?? ?? ??",
            h("h2", {}, "No points"),
            "Every daily in which a card is moved scores some.",
            !isOver(week) && play(),
          ),
  );
  const { monday } = first;

  const link = (/** @type {number} */ days) => `/week/${challenge}/${shifted(monday, days)}`;
  const when = stepper(
    `${shortDay(monday)} to ${shortDay(shifted(monday, 6))}`,
    "week",
    link(-7),
    isOver(first) && link(7),
  );
  const aside = panel(
    "How it is scored",
    h(
      "p",
      "quiet",
      "Each day’s place earns points: 100 for first, then 79, 69, 63 and so on, down to 10 for the thousandth.",
    ),
    h("p", "quiet", "Your best six days count, so you can miss one."),
  );
  showBoard({ title: "The week", kind: "week", challenge, date, when, results, aside });
}
