// /play: the ways to play alone, or against whoever is there.

import { h } from "../../ui/dom.js";
import { tAs } from "../../ui/language.js";
import { showPage } from "../../ui/page.js";
import { matchPanel } from "../matchmaking/panel.js";
import { learnPanel, practicePanel } from "../practice/panels.js";
import { puzzlePanel } from "../puzzles/panel.js";

/** @import { Scope } from "../../ui/scope.js" */

/** @param {Scope} scope */
export async function gamesScreen(scope) {
  const [home, title] = [await scope.ask("home", {}), tAs("a section with the ways to play", "Play")];
  showPage(
    title,
    h("div", "hero", h("h1", {}, title)),
    h("div", "columns start", h("div", "aside", puzzlePanel(), practicePanel(), matchPanel(home)), learnPanel()),
  );
}
