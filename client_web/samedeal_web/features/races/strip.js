// The parts of the strip above my table, in a race or a round: a chip for each player, and the time left.

import { h, icon, meter } from "../../ui/dom.js";
import { clock } from "../../ui/format.js";
import { tAs } from "../../ui/language.js";

/** @import { Racer } from "../../protocol" */

const CHIP_PX = 105;
const URGENT_MS = 30_000;

export const chipsThatFit = () => Math.max(2, Math.floor((innerWidth - 40) / CHIP_PX));

/**
 * @param {Pick<Racer, "place" | "home" | "status">} progress
 * @param {{id: string, label: Node, mine: boolean, away?: boolean}} player
 */
export const playerChip = ({ place, home, status }, { id, label, mine, away }) =>
  h(
    "li",
    { class: `${mine ? "mine" : ""} ${away ? "away" : ""}`, "data-player": id },
    h("span", "place", place),
    label,
    h("strong", {}, status === "won" && icon("check"), status === "lost" && icon("flag"), home),
    meter(home),
  );

/** @param {number} ms */
export const countdown = (ms) => [
  h("span", ms < URGENT_MS ? "urgent" : "", clock(ms + 999)),
  h("small", {}, tAs("under the time that remains", "left")),
];
