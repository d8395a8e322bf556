// Every solitaire, by its name in the protocol.

import { CALCULATION } from "./calculation/game.js";
import { FREECELL } from "./freecell/game.js";
import { KLONDIKE } from "./klondike/game.js";
import { PYRAMID } from "./pyramid/game.js";
import { SPIDER } from "./spider/game.js";
import { TRIPEAKS } from "./tripeaks/game.js";

/** @import { Solitaire } from "./description.js" */

/** @type {Record<string, Solitaire>} */
export const GAMES = {
  klondike: KLONDIKE,
  calculation: CALCULATION,
  freecell: FREECELL,
  tripeaks: TRIPEAKS,
  pyramid: PYRAMID,
  spider: SPIDER,
};

/** What a race is when nobody chooses. */
export const USUAL_RULES = /** @type {import("../protocol").AskPlay["rules"]} */ ({ game: Object.keys(GAMES)[0] });
