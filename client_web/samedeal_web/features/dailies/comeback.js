// Going back into my own lost daily, to play on from any earlier point of it.

import { button, fill, h } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";

/** @import { Frame, Game } from "../../protocol" */

/** @param {Game} game */
export const mayGoBack = (game) => Boolean(game.kind === "daily" || game.retries) && !game.archived;

/** @param {Game} game */
export const goBack = (game) => go(`/game/${game.game}?back`, { replace: true });

/** @param {Game} game */
export const goBackButton = (game) =>
  button(t("Go back and play on"), () => goBack(game), { kind: "primary large", icon: "undo" });

/** Returns the strip above the replay, and what to tell it of each frame that is shown. @param {Game} game */
export function comebackStrip(game) {
  const reward = game.seed
    ? t("A win without hints still marks the day, while its month lasts.")
    : t("A win still marks your day, and is worth 70 points until the day closes.");
  const [where, choice] = [h("span", "where"), h("div", "row")];
  const words = h("p", "words", h("strong", {}, t("Slide to any earlier point, and try another way.")), " ", reward);

  /** @param {Frame} frame */
  function onFrame({ seq, moves }) {
    const link = playLink({ ...game.rules, undo: "free" }, { again: game.game, seq: String(seq) });
    fill(where, t("After move {number} of {total}", { number: moves, total: game.moves }));
    fill(choice, button(t("Play on from here"), link, { kind: "primary" }));
  }

  return { strip: h("div", "coach review comeback", where, words, choice), onFrame };
}
