// The player's name, and how the table looks and sounds.

import { GAMES } from "../games/index.js";
import { server } from "../net/connection.js";
import { button, h } from "./dom.js";
import { fan } from "./faces.js";
import { choice, textForm, tick } from "./fields.js";
import { sheet } from "./notices.js";
import { sound } from "./sound.js";
import { applyPreferences, isOn, recall, remember } from "./storage.js";

/** @import { Child } from "./dom.js" */

/** @param {string} game */
export const sendsSafeCardsHome = (game) =>
  isOn("autoHome") || Boolean(GAMES[game].sendsSafeCardsHome && recall(`autoHome.${game}`) !== "off");

export function nameSheet() {
  const form = textForm("Others see it on boards and in races", server.player.name, "Save", async (name) => {
    await server.rename(name);
    dialog.close();
  });
  const pages = [button("My profile", "/me", { icon: "person" }), button("My account", "/account", { icon: "key" })];
  const dialog = sheet("Your name", form, h("div", "row", pages));
  form.querySelector("input")?.select();
}

/** @param {Child[]} [tools] Those of the table that its bar has no room for. */
export function settingsSheet(tools = []) {
  /** @param {{target: HTMLInputElement}} event */
  function change({ target }) {
    remember(target.name, target.type === "radio" ? target.value : target.checked ? "on" : "off");
    applyPreferences();
    if (target.name === "sound") sound("home");
  }
  sheet(
    "Settings",
    tools.length > 0 ? h("div", "row more-tools", tools) : fan("AC JD QH KS"),
    h(
      "form",
      { class: "stack", onchange: change },
      choice("Theme", "theme", { Automatic: "auto", Light: "light", Dark: "dark" }, recall("theme") ?? "auto"),
      choice(
        "Stock, on an upright screen",
        "stock",
        { Automatic: "auto", Top: "top", Bottom: "bottom" },
        recall("stock") ?? "auto",
      ),
      tick("Send safe cards home", "autoHome", isOn("autoHome")),
      Object.entries(GAMES).map(
        ([key, game]) =>
          game.sendsSafeCardsHome &&
          tick(`Always do so in ${game.title}`, `autoHome.${key}`, recall(`autoHome.${key}`) !== "off"),
      ),
      tick("Large card faces", "largeFaces", isOn("largeFaces")),
      tick("Four-colour deck", "fourColour", isOn("fourColour")),
      tick("Left-handed table", "leftHanded", isOn("leftHanded")),
      tick("Quiet sounds", "sound", isOn("sound")),
      tick("Hide ghosts in dailies", "hideGhosts", isOn("hideGhosts")),
    ),
    h(
      "div",
      "row",
      button("Change my name", nameSheet, { icon: "pencil" }),
      button("My account", "/account", { icon: "key" }),
    ),
  );
}
