// After a second day of play, the one offer of a daily reminder.

import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { panel } from "../../ui/page.js";
import { recall, remember } from "../../ui/storage.js";
import { canPush, HOME_SCREEN, isBlocked, needsHomeScreen, turnOn } from "./subscription.js";

/** It stays for the day on which it was first shown, unless it is answered. @param {import("../../protocol").Home} home @param {() => unknown} redraw */
export function reminderOffer({ days_played, date }, redraw) {
  const isPossible = needsHomeScreen() || (canPush() && !isBlocked() && !recall("pushed"));
  if (!isPossible || days_played < 2 || (recall("reminderOffered") ?? date) !== date) return null;
  remember("reminderOffered", date);

  function close() {
    remember("reminderOffered", "answered");
    redraw();
  }

  const what = t("Once a day if you have not played, and when a club mate beats you. Choose the hour in your account.");
  const accept = button(t("Remind me"), () => turnOn().then((isOn) => (isOn ? close() : redraw())), {
    kind: "primary",
    icon: "clock",
  });
  return panel(
    t("A daily reminder?"),
    h("p", "quiet", canPush() ? what : HOME_SCREEN),
    h("div", "row", canPush() ? [accept, button(t("No thanks"), close)] : button(t("Dismiss"), close)),
  );
}
