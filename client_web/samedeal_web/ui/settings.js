// The player's name, and how the table looks and sounds.

import { GAMES } from "../games/index.js";
import { server } from "../net/connection.js";
import { button, h } from "./dom.js";
import { fan } from "./faces.js";
import { canVibrate, feel, vibrates } from "./feel.js";
import { choice, textForm, tick } from "./fields.js";
import { LANGUAGE, t } from "./language.js";
import { languageName, languageSheet } from "./language-picker.js";
import { sheet } from "./notices.js";
import { applyPreferences, isOn, recall, remember } from "./storage.js";

/** @import { Child } from "./dom.js" */

/** @param {string} game */
export const sendsSafeCardsHome = (game) =>
  isOn("autoHome") || Boolean(GAMES[game].sendsSafeCardsHome && recall(`autoHome.${game}`) !== "off");

export function nameSheet() {
  const form = textForm(t("Others see it on boards and in races"), server.player.name, t("Save"), async (name) => {
    await server.rename(name);
    dialog.close();
  });
  const pages = [
    button(t("My profile"), "/me", { icon: "person" }),
    button(t("My account"), "/account", { icon: "key" }),
  ];
  const dialog = sheet(t("Your name"), form, h("div", "row", pages));
  form.querySelector("input")?.select();
}

/** Each choice shows as itself. @param {string} legend @param {"back" | "felt"} name @param {string[][]} choices */
function swatches(legend, name, choices) {
  const chosen = recall(name) ?? choices[0][1];
  const inputs = choices.map(([label, value]) =>
    h("input", { type: "radio", name, value, checked: value === chosen, "aria-label": label, [`data-${name}`]: value }),
  );
  return h("fieldset", {}, h("legend", {}, legend), h("div", "swatches", inputs));
}

/** @param {Child[]} [tools] Those of the table that its bar has no room for. */
export function settingsSheet(tools = []) {
  /** @param {{target: HTMLInputElement}} event */
  function change({ target }) {
    remember(target.name, target.type === "radio" ? target.value : target.checked ? "on" : "off");
    applyPreferences();
    if (target.name === "sound" || target.name === "vibration") feel("home");
  }
  sheet(
    t("Settings"),
    tools.length > 0 ? h("div", "row more-tools", tools) : fan("?? JD QH KS"),
    button(languageName(LANGUAGE), languageSheet, { icon: "globe" }),
    h(
      "form",
      { class: "stack", onchange: change },
      h(
        "div",
        "pair even",
        swatches(t("Card back"), "back", [
          [t("Blue"), "blue"],
          [t("Red"), "red"],
          [t("Garden"), "garden"],
          [t("Night"), "night"],
        ]),
        swatches(t("Cloth"), "felt", [
          [t("Green"), "green"],
          [t("Blue"), "blue"],
          [t("Red"), "red"],
          [t("Grey"), "grey"],
        ]),
      ),
      tick(t("Sound"), "sound", isOn("sound")),
      canVibrate() && tick(t("Vibration"), "vibration", vibrates()),
      choice(
        t("Theme"),
        "theme",
        [
          [t("Automatic"), "auto"],
          [t("Light"), "light"],
          [t("Dark"), "dark"],
        ],
        recall("theme") ?? "auto",
      ),
      choice(
        t("Stock, on an upright screen"),
        "stock",
        [
          [t("Automatic"), "auto"],
          [t("Top"), "top"],
          [t("Bottom"), "bottom"],
        ],
        recall("stock") ?? "auto",
      ),
      tick(t("Move cards to the foundations once nothing needs them"), "autoHome", isOn("autoHome")),
      Object.entries(GAMES).map(
        ([key, game]) =>
          game.sendsSafeCardsHome &&
          tick(
            t("Always do so in {game}", { game: game.title }),
            `autoHome.${key}`,
            recall(`autoHome.${key}`) !== "off",
          ),
      ),
      tick(t("Large card faces"), "largeFaces", isOn("largeFaces")),
      tick(t("Four-colour deck"), "fourColour", isOn("fourColour")),
      tick(t("Left-handed table"), "leftHanded", isOn("leftHanded")),
      tick(t("Hide others’ progress in dailies"), "hideGhosts", isOn("hideGhosts")),
    ),
    h(
      "div",
      "row",
      button(t("Change my name"), nameSheet, { icon: "pencil" }),
      button(t("My account"), "/account", { icon: "key" }),
    ),
  );
}
