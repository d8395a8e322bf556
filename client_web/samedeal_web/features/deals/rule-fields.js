// The fields that choose a game and its rules.

import { DECLARED } from "../../games/declared.js";
import { GAMES } from "../../games/index.js";
import { h } from "../../ui/dom.js";
import { choice } from "../../ui/fields.js";
import { t, tAs } from "../../ui/language.js";

/** Call `update` after setting any of them from code. @param {string} undo */
export function ruleFields(undo, needsSolver = false) {
  const games = Object.entries(GAMES).filter(([key]) => DECLARED[key].hasSolver || !needsSolver);
  const titles = games.map(([key, { title }]) => [title, key]);
  const game = choice(t("Game"), "game", titles);
  const groups = games.map(([key, { title, choices = [] }]) => {
    // Only a solo game remembers that standard scoring was chosen.
    const isOffered = (/** @type {string[]} */ [, value]) => value !== "standard" || undo === "free";
    const rows = choices.map((row) =>
      row.map(([legend, option, all]) => choice(legend, option, all.filter(isOffered))),
    );
    const fields = rows.map((row) => (row.length > 1 ? h("div", "pair", row) : row[0]));
    return h(
      "fieldset",
      { "aria-label": t("{game} options", { game: title }), class: "stack", "data-game": key },
      fields,
    );
  });

  function update() {
    for (const group of groups) {
      const isChosen = game.querySelector(`[value=${group.dataset.game}]:checked`);
      group.hidden = group.disabled = !isChosen || !group.children.length;
    }
  }

  const undos = choice(
    t("Taking moves back"),
    "undo",
    [
      [t("Always"), "free"],
      [t("Until a new card shows"), "safe"],
      [tAs("when undo is allowed", "Never"), "off"],
    ],
    undo,
  );
  return {
    element: h("div", { class: "stack rule-fields", oninput: update }, game, groups, undos),
    update,
  };
}

/** A form's game, and its other fields as a link's parameters. @param {HTMLFormElement} form */
export function chosenIn(form) {
  const chosen = new URLSearchParams(
    [...new FormData(form)].filter(([, value]) => value).map(([key, value]) => [key, String(value)]),
  );
  const game = String(chosen.get("game"));
  chosen.delete("game");
  if (chosen.get("scoring") === "timed") {
    chosen.delete("scoring");
    chosen.set("timed", "true");
  }
  return { game, chosen };
}
