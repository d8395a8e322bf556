// The options of a practice game.

import { server } from "../../net/connection.js";
import { t, tAs } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { rulesAndDeal } from "../deals/link.js";
import { optionsSheet } from "../deals/options.js";

/** It is dealt from here, so that a refusal leaves what was typed. @param {string} game @param {URLSearchParams} chosen */
const deal = async (game, chosen) => go(`/game/${(await server.ask("play", rulesAndDeal(game, chosen))).game}`);

export const practiceSheet = () => optionsSheet("practice", t("Play solo"), tAs("a verb", "Deal"), "free", [], deal);
