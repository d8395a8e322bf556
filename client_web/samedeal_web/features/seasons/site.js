// /week and /month: the whole site's table.

import { shifted } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { relink } from "../../ui/navigation.js";
import { panel } from "../../ui/page.js";
import { PAGE, pagedPanel, showBoard, stepper, today, turnOverAtMidnight } from "../leaderboards/ranking.js";
import { howItIsScored, periodName, seasonTable } from "./table.js";

/** @import { Scope } from "../../ui/scope.js" */

/** Its link once named a challenge too. @param {Scope} scope @param {string | undefined} _challenge @param {string | undefined} date */
export const weekScreen = (scope, _challenge, date) => tableScreen(scope, "week", date);

/** @param {Scope} scope @param {string | undefined} date */
export const monthScreen = (scope, date) => tableScreen(scope, "month", date);

/** @param {Scope} scope @param {"week" | "month"} period @param {string | undefined} date */
async function tableScreen(scope, period, date) {
  relink(`/${period}${date ? `/${date}` : ""}${location.search}`);
  const { element: results, page: season } = await pagedPanel(
    scope,
    (offset) => scope.ask("season", { period, date, offset, limit: PAGE }),
    (page, buttons) => [...seasonTable(page), buttons()],
  );
  const [before, after] = [shifted(season.first, -1), shifted(season.last, 1)];
  const when = stepper(periodName(season), period, `/${period}/${before}`, after <= today() && `/${period}/${after}`);
  const aside = panel(t("How it is scored"), howItIsScored(season));
  await showBoard(scope, { kind: period, date, when, results, aside });
  turnOverAtMidnight(scope);
}
