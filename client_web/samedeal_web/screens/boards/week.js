// The week's standings.

import { button, fill, h } from "../../lib/dom.js";
import { shifted, shortDay } from "../../lib/format.js";
import { emptyState, panel } from "../page.js";
import { PAGE, paging, ranking, showBoard, stepper, today } from "./frame.js";

/**
 * @import { Standing, Standings, Today } from "../../protocol"
 * @import { Scope } from "../../scope.js"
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
  const ask = (offset = 0) => scope.ask("standings", { challenge, date, offset, limit: PAGE });
  let week = await ask();
  const { monday } = week;
  const isOver = shifted(monday, 7) <= today();
  const results = h("div", "panel results");

  function draw() {
    const play = !isOver && button("Play today’s deal", `/daily/${challenge}`, { kind: "primary" });
    const pages = paging(week, async (move) => {
      week = await ask(move(week.offset));
      draw();
    });
    fill(
      results,
      week.total
        ? [weekTable(week), pages]
        : emptyState("?? ?? ??", h("h2", {}, "No points"), "Every daily that is played scores some.", play),
    );
  }

  const link = (/** @type {number} */ days) => `/week/${challenge}/${shifted(monday, days)}`;
  const when = stepper(`${shortDay(monday)} to ${shortDay(shifted(monday, 6))}`, "week", link(-7), isOver && link(7));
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
  draw();
}
