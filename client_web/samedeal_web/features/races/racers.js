// Pieces that several parts of a race share.

import { server } from "../../net/connection.js";
import { h, name } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { sheet } from "../../ui/notices.js";

/** @import { Race, Racer, Reaction } from "../../protocol" */

/** @type {Reaction["emoji"][]} */
export const EMOJI = ["👍", "👏", "😮", "😅", "🔥", "🐢"];

/** @param {{id: string}} racer */
export const isMe = (racer) => racer.id === server.player.id;

/** @param {Racer} racer */
export const racerName = (racer) => name(racer.declared_bot ? t("Bot: {name}", { name: racer.name }) : racer.name);

/** @param {Race} race */
export const byPlace = (race) => [...race.players].sort((one, other) => (one.place ?? 0) - (other.place ?? 0));

/** The running tally over rematches. @param {Race} race @param {Racer} racer */
export const tally = (race, racer) =>
  race.round > 1 && h("span", "tally", t("{count, plural, one {# win} other {# wins}}", { count: racer.wins }));

/** @param {string} race @param {() => void} [afterwards] */
export function reactions(race, afterwards = () => {}) {
  /** @param {Reaction["emoji"]} emoji */
  function react(emoji) {
    afterwards();
    if (server.online) server.ask("race_react", { race, emoji });
  }
  const buttons = EMOJI.map((emoji) => h("button", { type: "button", onclick: () => react(emoji) }, emoji));
  return h("div", { class: "reactions", role: "group", "aria-label": t("React") }, buttons);
}

/** @param {string} race */
export function reactSheet(race) {
  const dialog = sheet(
    t("React"),
    reactions(race, () => dialog.close()),
  );
}
