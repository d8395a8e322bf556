// The club's one table, for a week, a month or all time.

import { fill, h, name } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { monthOf, shifted, someOf, weekFrom } from "../../ui/format.js";
import { rich, t } from "../../ui/language.js";
import { downloadLink } from "../../ui/share.js";
import { trophy } from "../dailies/month.js";
import { PAGE, pageButtons, ranking, stepper, today } from "../leaderboards/ranking.js";
import { dayPoints } from "../leaderboards/week.js";

/**
 * @import { Club, Season } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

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

/** @param {Club} club */
const howItIsScored = ({ time_counts }) => [
  h("summary", {}, t("How it is scored")),
  h(
    "p",
    "quiet",
    t(
      "Your best daily of each day counts, whichever it is. A win is worth 100. Any other result is worth up to 60, by its cards.",
    ),
  ),
  h(
    "p",
    "quiet",
    time_counts
      ? t("Each member who won the same deal faster costs you 4 points, down to 80.")
      : t("Each member who won the same deal in fewer moves costs you 4 points, down to 80."),
  ),
];

/** @param {Scope} scope @param {() => Club} club Its link can change. */
export function clubSeason(scope, club) {
  /** @type {{period: Season["period"], date?: string, offset: number}} */
  let view = { period: "week", offset: 0 };
  const periods = choice(t("Standings"), "period", [
    [t("Week"), "week"],
    [t("Month"), "month"],
    [t("All time"), "all"],
  ]);
  const [table, scoring] = [h("div", "stack"), h("details", "fine-print")];
  const form = h("form", { onchange: ({ target }) => turn({ period: target.value, offset: 0 }) }, periods);
  const element = h("section", "panel season", form, table, scoring);

  /** @param {typeof view} next */
  async function turn(next) {
    view = next;
    await load();
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  async function load() {
    const asked = view;
    const season = await scope.ask("season", { ...view, club: club().club, limit: PAGE });
    if (asked !== view) return;
    const { period, first, last, total } = season;
    const to = (/** @type {string} */ date) => () => turn({ period, date, offset: 0 });
    const cells = (/** @type {Season["entries"][number]} */ entry) => [h("strong", {}, entry.points)];
    fill(
      table,
      period !== "all" &&
        stepper(
          period === "week" ? weekFrom(first) : monthOf(first),
          period,
          to(shifted(first, -1)),
          last < today() && to(shifted(last, 1)),
        ),
      championLine(season),
      total
        ? ranking(season, { kind: "week", columns: [t("Points")], cells, below: dayPoints })
        : h("p", "quiet", t("Play any one daily a day, and you are in the table.")),
      pageButtons(season, (offset) => turn({ ...view, offset })),
    );
    // A link to a file gets passed around, so it carries the code that lets nobody join.
    const reader = club().read_only ? club().club : club().read_only_link;
    const path = (/** @type {string | null} */ code) =>
      `/club/${code}/season/${period}/${period === "all" ? last : first}/table.xlsx`;
    const shareFirst = async () => path((await scope.ask("club_share", { club: club().club })).read_only_link);
    const file = total > 0 && downloadLink(t("Spreadsheet"), reader ? path(reader) : shareFirst);
    fill(scoring, howItIsScored(club()), file);
  }

  return { element, load };
}
