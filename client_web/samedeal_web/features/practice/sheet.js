// The options of a practice game.

import { go } from "../../ui/navigation.js";
import { optionsSheet } from "../deals/options.js";

export const practiceSheet = () =>
  optionsSheet("Practice", "Deal", "free", [], (game, chosen) => go(`/play/${game}?${chosen}`));
