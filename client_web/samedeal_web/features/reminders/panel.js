// In my account: whether this device gets reminders, which ones, and when.

import { button, fill, h } from "../../ui/dom.js";
import { tick } from "../../ui/fields.js";
import { dateText, t } from "../../ui/language.js";
import { toast } from "../../ui/notices.js";
import { panel } from "../../ui/page.js";
import {
  canPush,
  HOME_SCREEN,
  isBlocked,
  keepSubscription,
  needsHomeScreen,
  subscription,
  turnOff,
  turnOn,
} from "./subscription.js";

/**
 * @import { PushSettings } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const HOURS = Array.from({ length: 15 }, (_, index) => 7 + index);
/** @type {[PushSettings["kinds"][number], string][]} */
const KINDS = [
  ["daily", t("If I have not played today")],
  ["beaten", t("When a club mate beats my result")],
  ["match", t("When my match is decided")],
  ["start", t("When my race or event is about to start")],
];

/** Where reminders cannot work, there is none. @param {Scope} scope */
export function remindersPanel(scope) {
  if (!canPush()) return needsHomeScreen() && panel(t("Reminders"), h("p", "quiet", HOME_SCREEN));
  const body = h("div", "stack");

  /** @returns {Promise<unknown>} */
  async function draw() {
    await keepSubscription(true); // The server may have dropped it.
    const [mine, settings] = await Promise.all([subscription(), scope.ask("push_settings", {})]);
    const about = h("p", "quiet", t("At most three a day, apart from starts, and none at night."));
    if (isBlocked())
      return fill(
        body,
        h("p", "quiet", t("This browser blocks notifications from this site. You can allow them in its settings.")),
      );
    if (!mine || !settings.devices)
      return fill(
        body,
        about,
        h(
          "div",
          "row",
          button(t("Remind me"), () => turnOn().then(draw), { icon: "clock" }),
        ),
      );
    const test = () =>
      scope.ask("push_test", {}).then(
        () => toast(t("Sent")),
        (refusal) => draw().then(() => toast(refusal.message)),
      );
    fill(
      body,
      about,
      choices(settings),
      h(
        "div",
        "row",
        button(t("Send a test"), test),
        button(t("Turn off on this device"), () => turnOff().then(draw)),
      ),
    );
  }

  /** @param {PushSettings} settings */
  function choices({ kinds, hour, time_zone }) {
    const label = (/** @type {number} */ one) =>
      dateText(Date.UTC(2000, 0, 1, one), { hour: "numeric", minute: "2-digit", timeZone: "UTC" });
    const hours = h(
      "select",
      { name: "hour" },
      HOURS.map((one) => h("option", { value: one, selected: one === hour }, label(one))),
    );
    const [daily, ...others] = KINDS.map(([kind, words]) => tick(words, kind, kinds.includes(kind)));
    return h(
      "form",
      { class: "stack", onchange: save },
      daily,
      h("label", "field", `${t("Time of that reminder")} (${time_zone})`, hours),
      others,
    );
  }

  /** Only what was touched is sent, since another device may have changed the rest. @param {{target: any}} event */
  async function save({ target: { name, value, checked } }) {
    if (name === "hour") await scope.ask("push_settings", { hour: Number(value) });
    else {
      const others = (await scope.ask("push_settings", {})).kinds.filter((kind) => kind !== name);
      await scope.ask("push_settings", { kinds: checked ? [...others, name] : others });
    }
    toast(t("Saved"));
  }

  draw();
  return panel(t("Reminders"), body);
}
