// The ways to start something from the home screen.

import { button, h, icon, name } from "../../lib/dom.js";
import { CHALLENGE_NAMES, CHALLENGES, count, playLink, rating } from "../../lib/format.js";
import { go } from "../../navigation.js";
import { newClubSheet } from "../../sheets/club.js";
import { practiceSheet, raceSheet } from "../../sheets/options.js";
import { listOr, listRow, panel } from "../page.js";
import { createRace } from "../race.js";

/** @import { Home } from "../../protocol" */

/** @param {Home} home */
export function matchPanel({ ratings, provisional }) {
  const choices = CHALLENGE_NAMES.map((key) =>
    h(
      "a",
      {
        class: "button primary two-lines",
        href: `/match/${key}`,
        "aria-label": `Quick match: ${CHALLENGES[key].short}`,
      },
      CHALLENGES[key].short,
      key in ratings && h("small", {}, rating(ratings[key], provisional.includes(key))),
    ),
  );
  return panel(
    "Quick match",
    h("p", "quiet", "A rated race against whoever is near your level, or else a bot or a ghost."),
    h("div", "row tight", choices),
    h(
      "div",
      "row",
      button("Ladder", "/ladder/klondike-1", { icon: "trophy" }),
      button("The week", "/week/klondike-1", { icon: "clock" }),
    ),
  );
}

/** @param {Home} home */
export function clubsPanel({ clubs }) {
  const rows = clubs.map((club) =>
    listRow(`/club/${club.club}`, icon("people"), name(club.name), count(club.size, "member")),
  );
  return panel(
    "Clubs",
    listOr(rows, "A daily board and weekly standings for your family, class or office. They join by one link."),
    h("div", "row", button("Start a club", newClubSheet, { icon: "plus" })),
  );
}

export function racePanel() {
  const code = h("input", {
    "aria-label": "Race code",
    placeholder: "Have a code?",
    autocapitalize: "characters",
    autocomplete: "off",
    required: true,
  });
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    // A whole invite link may be pasted too.
    go(`/race/${code.value.split("/race/").at(-1)?.split(/[/?]/)[0].replace(/\W/g, "").toUpperCase()}`);
  }
  const quickRace = () => createRace({ rules: { game: "klondike" }, open_table: true });
  return panel(
    "Race",
    h("p", "quiet", "The same cards at the same moment, for up to 50. Just send a link."),
    h(
      "div",
      "row",
      button("Race a friend", quickRace, { kind: "primary", icon: "people" }),
      button("Custom race", raceSheet),
    ),
    h("form", { class: "row", onsubmit: join }, code, h("button", "button fixed", "Join")),
  );
}

export function practicePanel() {
  return panel(
    "Practice",
    h("p", "quiet", "Hints, and all the undo you like. Nothing is ranked."),
    h(
      "div",
      "row tight",
      button("Draw 1", playLink({ game: "klondike" })),
      button("Draw 3", playLink({ game: "klondike", draw: 3 })),
      button("Calculation", playLink({ game: "calculation" })),
    ),
    h("div", "row", button("Winnable deals and options", practiceSheet, { icon: "settings" })),
  );
}

export const learnPanel = () =>
  panel(
    "Learn",
    h(
      "ul",
      "list",
      listRow("/learn/klondike", icon("play"), "Klondike in a minute", "The solitaire that everyone knows"),
      listRow("/learn/calculation", icon("play"), "Calculation in a minute", "Nearly all skill"),
      listRow("/rules/klondike", icon("help"), "Rules and tips", "For both games"),
      listRow("/mat", icon("print"), "A mat to print", "Calculation with real cards"),
    ),
  );
