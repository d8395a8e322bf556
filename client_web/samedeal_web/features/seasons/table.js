// What the site's table and a club's share: the rows, the champion, and how it is scored.

import { h, name } from "../../ui/dom.js";
import { monthOf, shortDay, someOf, weekday, weekFrom } from "../../ui/format.js";
import { rich, t } from "../../ui/language.js";
import { trophy } from "../dailies/month.js";
import { ranking } from "../leaderboards/ranking.js";

/** @import { Season, SeasonEntry } from "../../protocol" */

/** @param {Season} season */
export const periodName = ({ period, first }) => (period === "week" ? weekFrom(first) : monthOf(first));

/** Each day's points, from Monday. @param {SeasonEntry} entry */
function dayPoints({ days = [] }) {
  const words = days.flatMap((points, day) => (points ? `${weekday(day, "long")} ${points}` : []));
  const cells = days.map((points, day) => h("span", points ? "scored" : "", points || weekday(day, "narrow")));
  return days.length > 0 && h("span", { class: "day-points", role: "img", "aria-label": words.join("; ") }, cells);
}

/** @param {Season} season */
function championLine({ champions, finished, period }) {
  const names = name(someOf(champions.slice(0, 3), champions.length));
  const text = finished
    ? rich("Champion: {names}", { names })
    : period === "week"
      ? rich("Last week’s champion: {names}", { names })
      : rich("Last month’s champion: {names}", { names });
  return champions.length > 0 && h("p", "champion", trophy("gold"), h("span", {}, text));
}

/** @param {Season} season */
export function seasonTable(season) {
  const cells = (/** @type {SeasonEntry} */ entry) => [h("strong", {}, entry.points)];
  return [
    championLine(season),
    season.total
      ? ranking(season, { kind: "week", columns: [t("Points")], cells, below: dayPoints })
      : h("p", "quiet", t("Play any one daily a day, and you are in the table.")),
  ];
}

/** @param {Season} season */
export const howItIsScored = ({ time_counts, switched_on }) =>
  [
    t("Your best daily of each day counts, whichever it is."),
    time_counts
      ? t("A win is worth 100, less up to 4 for each who won that deal faster, and never under 80.")
      : t("A win is worth 100, less up to 4 for each who won that deal in fewer moves, and never under 80."),
    switched_on &&
      t("That holds from {date}. Earlier days kept the rule that they had.", { date: shortDay(switched_on) }),
    t(
      "If you lose, go back and win before the day closes, that is worth 70. Any other result is worth up to 60, by its cards.",
    ),
  ].map((sentence) => sentence && h("p", "quiet", sentence));
