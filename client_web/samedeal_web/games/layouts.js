// Loads a game's table when it is first needed.

import { loadPatiently } from "../net/modules.js";
import { GAMES } from "./index.js";

/** Those that have been loaded, by their game. @type {Record<string, import("./description.js").Layout>} */
export const LAYOUTS = {};
/** @type {Record<string, Promise<void>>} */
const loading = {};

/** There is nothing to wait for if it is here, or is no game. @param {string} game */
export function loadLayout(game) {
  if (LAYOUTS[game] || !Object.hasOwn(GAMES, game)) return;
  loading[game] ??= loadPatiently(GAMES[game].table).then(({ LAYOUT }) => {
    LAYOUTS[game] = LAYOUT;
  });
  return loading[game];
}
