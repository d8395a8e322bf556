// My events and the featured ones, and the way to run one.

import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { listOr, panel } from "../../ui/page.js";
import { eventRow } from "./list.js";
import { startParty } from "./party.js";
import { newEventSheet } from "./plan.js";

/** @import { EventSummary, Home } from "../../protocol" */

/** @param {EventSummary[]} events @param {Home} home */
export const eventsPanel = (events, home) =>
  panel(
    t("Events"),
    listOr(
      events.map(eventRow),
      t("A cup over several rounds for up to 1,000, with one link, a start time and a big screen."),
    ),
    h(
      "div",
      "row",
      button(t("Start a party"), startParty, { icon: "people" }),
      button(t("Run an event"), () => newEventSheet(home.clubs), { icon: "trophy" }),
    ),
  );
