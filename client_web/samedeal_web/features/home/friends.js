// /friends: races, clubs and events.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { showPage } from "../../ui/page.js";
import { clubsPanel } from "../clubs/panel.js";
import { eventsPanel } from "../events/panel.js";
import { racePanel } from "../races/panel.js";

/** @import { Scope } from "../../ui/scope.js" */

/** @param {Scope} scope */
export async function friendsScreen(scope) {
  const [home, { events }] = await Promise.all([scope.ask("home", {}), scope.ask("events", {})]);
  showPage(
    t("Friends"),
    h("div", "hero", h("h1", {}, t("Friends"))),
    h("div", "columns start", h("div", "aside", clubsPanel(home), racePanel()), eventsPanel(events, home)),
  );
}
