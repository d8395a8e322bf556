// Events on the home screen.

import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { listOr, panel } from "../../ui/page.js";
import { eventRow } from "./list.js";
import { newEventSheet } from "./plan.js";

/** @import { EventSummary, Home } from "../../protocol" */

/** @param {EventSummary} summary */
const isFeatured = (summary) => summary.featured && ["scheduled", "running"].includes(summary.status);

/** @param {EventSummary[]} events */
export const featuredPanel = (events) =>
  events.some(isFeatured) && panel(t("Featured event"), h("ul", "list", events.filter(isFeatured).map(eventRow)));

/** @param {EventSummary[]} events @param {Home} home */
export const eventsPanel = (events, home) =>
  panel(
    t("Events"),
    listOr(
      events.filter((summary) => !isFeatured(summary)).map(eventRow),
      t("A cup over several rounds for up to 1,000, with one link, a start time and a big screen."),
    ),
    h(
      "div",
      "row",
      button(t("Run an event"), () => newEventSheet(home.clubs), { icon: "trophy" }),
    ),
  );
