// Making a race.

import { server } from "../../net/connection.js";
import { choice, tick } from "../../ui/fields.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { rulesAndDeal } from "../deals/link.js";
import { optionsSheet } from "../deals/options.js";

/**
 * @import { AskRaceCreate } from "../../protocol"
 */

let creating = false;

/** @param {Omit<AskRaceCreate, "type">} settings */
export async function createRace(settings) {
  if (creating) return;
  creating = true;
  const race = await server.ask("race_create", settings).finally(() => {
    creating = false;
  });
  go(`/race/${race.race}`);
}

export function raceSheet() {
  const fields = [
    choice(
      t("Time limit in minutes"),
      "limit",
      [2, 5, 10, 15, 30, 60].map((minutes) => [String(minutes), String(60 * minutes)]),
      "900",
    ),
    tick(t("Let people who watch see the cards"), "open_table", true),
  ];
  optionsSheet("race", t("Custom race"), t("Create the race"), "safe", fields, (game, chosen) =>
    createRace({
      ...rulesAndDeal(game, chosen),
      time_limit_s: Number(chosen.get("limit")),
      open_table: chosen.has("open_table"),
    }),
  );
}
