// The parts of the strip above my table, in a race or a round: a chip for each player, and the time left.

import { h, icon, meter } from "../../ui/dom.js";
import { clock } from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { CLOSING_MS } from "../spectating/commentary.js";

/** @import { Racer } from "../../protocol" */

const CHIP_PX = 105;
const URGENT_MS = 30_000;

export const chipsThatFit = () => Math.max(2, Math.floor((innerWidth - 40) / CHIP_PX));

/**
 * The bar is their progress, and the figure their cards home. The place shows in the last minute.
 * @param {Pick<Racer, "place" | "home" | "progress" | "status">} racer
 * @param {{id: string, label: Node, mine: boolean, away?: boolean, leftMs: number}} player
 */
export const playerChip = ({ place, home, progress, status }, { id, label, mine, away, leftMs }) =>
  h(
    "li",
    { class: `${mine ? "mine" : ""} ${away ? "away" : ""}`, "data-player": id },
    h("span", "place", leftMs <= CLOSING_MS && place),
    label,
    h("strong", {}, status === "won" && icon("check"), status === "lost" && icon("flag"), home),
    meter(progress),
  );

/** @param {number} ms @param {boolean} [showsPlaces] Whether the order beside it goes by cards in the last minute. */
export const countdown = (ms, showsPlaces = true) => [
  h("span", ms < URGENT_MS ? "urgent" : "", clock(ms + 999)),
  h("small", {}, showsPlaces && ms <= CLOSING_MS ? t("cards count") : tAs("under the time that remains", "left")),
];
