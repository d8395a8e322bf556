// The club's one table, for a week, a month or all time.

import { fill, h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { shifted } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { downloadLink } from "../../ui/share.js";
import { PAGE, pageButtons, stepper, today } from "../leaderboards/ranking.js";
import { howItIsScored, periodName, seasonTable } from "../seasons/table.js";

/**
 * @import { Club, Season } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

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
    fill(
      table,
      period !== "all" &&
        stepper(periodName(season), period, to(shifted(first, -1)), last < today() && to(shifted(last, 1))),
      seasonTable(season),
      pageButtons(season, (offset) => turn({ ...view, offset })),
    );
    // A link to a file gets passed around, so it carries the code that lets nobody join.
    const reader = club().read_only ? club().club : club().read_only_link;
    const path = (/** @type {string | null} */ code) =>
      `/club/${code}/season/${period}/${period === "all" ? last : first}/table.xlsx`;
    const shareFirst = async () => path((await scope.ask("club_share", { club: club().club })).read_only_link);
    const file = total > 0 && downloadLink(t("Spreadsheet"), reader ? path(reader) : shareFirst);
    fill(scoring, h("summary", {}, t("How it is scored")), howItIsScored(season), file);
  }

  return { element, load };
}
