// Every solitaire, by its name in the protocol.

import { CALCULATION } from "./calculation.js";
import { KLONDIKE } from "./klondike.js";

/** @import { Solitaire } from "./description.js" */

/** @type {Record<string, Solitaire>} */
export const GAMES = { klondike: KLONDIKE, calculation: CALCULATION };
