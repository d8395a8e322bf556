// Restart and New deal. They ask nothing first, so they offer the way back instead.

import { tool } from "../../table/frame.js";
import { DOUBLE_TAP_MS } from "../../ui/dom.js";
import { playLink, retryLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { recall, remember } from "../../ui/storage.js";

/**
 * @import { Game } from "../../protocol"
 * @import { TableController } from "../../table/controller.js"
 */

/** Kept across screens, because a double tap's second tap can land on the new table. */
let lastPressedAt = -Infinity;

/** The link to another deal of the same rules and grade. @param {Game} game */
export function newDealLink({ rules, difficulty, winnable, shows_score }) {
  if (difficulty) return playLink(rules, { difficulty: String(difficulty) }, shows_score);
  return playLink(rules, winnable ? { winnable: "true" } : {}, shows_score);
}

/** The link to the game that has just been left, until the next one is dealt. */
let wayBack = "";

/** Until its first move, a game that replaced another has this in the place of Undo. @param {Game} game */
export function wayBackTool({ game }) {
  if (wayBack) remember("wayBack", `${game} ${wayBack}`);
  wayBack = "";
  const [owner, link] = recall("wayBack")?.split(" ") ?? [];
  if (owner !== game) return undefined;
  const control = tool(t("Go back"), "undo", () => go(link, { replace: true }));
  control.classList.add("way-back");
  return control;
}

/** @param {TableController} controller */
export function restartTools(controller) {
  /** @param {string} link */
  function leaveFor(link) {
    if (performance.now() - lastPressedAt < DOUBLE_TAP_MS) return;
    lastPressedAt = performance.now();
    if (controller.game.status !== "playing") return go(link, { replace: true });
    controller.whenReady(() => {
      const { game, seq, moves, rules, shows_score } = controller.game;
      // If another tab has moved, the game stays open there.
      controller.act("resign");
      // Someone who deals twice in a row can still go back to the last game that they played.
      const [owner, earlier] = recall("wayBack")?.split(" ") ?? [];
      wayBack =
        moves > 0 ? playLink(rules, { again: game, seq: String(seq + 1) }, shows_score) : owner === game ? earlier : "";
      go(link, { replace: true });
    });
  }
  const { game } = controller;
  return [
    tool(t("Restart"), "again", () => leaveFor(retryLink(game))),
    tool(t("New deal"), "plus", () => leaveFor(newDealLink(game))),
  ];
}
