// Whole games by keyboard: shortcuts for speed, and arrows for those who explore.

import { FACE_DOWN } from "../ui/faces.js";
import { hasSolver } from "../ui/format.js";
import { t, tAs } from "../ui/language.js";
import { announce } from "../ui/notices.js";
import { cardName } from "./words.js";

/**
 * @import { Scope } from "../ui/scope.js"
 * @import { TableController } from "./controller.js"
 */

const CELL_KEYS = ["q", "w", "e", "r"];

/** @param {import("../protocol").Game} game */
export const keysFor = ({ rules, stock_pass, ...game }, piles = Object.keys(game.piles ?? {})) => [
  ...(piles.includes("w")
    ? [
        ["D", "passes" in rules || stock_pass ? t("Draw, or turn the waste over") : t("Draw a card")],
        ["W", t("Pick up the turned card")],
      ]
    : piles.includes("s")
      ? [["D", t("Deal a row")]]
      : []),
  ...(piles.includes("p1") ? [["1 – 0", t("Play a card that nothing covers, counted from the left")]] : []),
  ...(piles.includes("c1")
    ? [
        ["Q W E R", t("Pick up from a cell, or put down in it")],
        ["C", t("Send the picked card to a free cell")],
      ]
    : []),
  ...(piles.includes("t1")
    ? [
        [
          `1 – ${piles.filter((pile) => pile[0] === "t").length % 10}`,
          t("Pick up from a column, or put down on it. Twice plays the best move"),
        ],
      ]
    : []),
  ...(piles.includes("f4")
    ? [
        [`${tAs("a key", "Shift")} 1 – 4`, t("The same for the foundations")],
        ["F", t("Send the picked card to a foundation, or any that can go")],
      ]
    : []),
  ["← →", t("Go from pile to pile")],
  ["↑ ↓", piles.includes("t1") ? t("Choose a card in a column") : t("Go from row to row")],
  [tAs("a key", "Enter"), t("Play the chosen card")],
  [tAs("a key", "Space"), t("Pick it up, or put it down")],
  [tAs("a key", "Esc"), t("Let go")],
  ["U", t("Undo")],
  ...(hasSolver(rules) ? [["H", t("A hint, in a solo game")]] : []),
  ["P", t("Pause, in a solo game")],
  ["?", t("This sheet")],
];

/** A letter of another alphabet counts as the Latin one in its place. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  const isOtherLetter = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (isOtherLetter ? code.slice(3) : key).toLowerCase();
}

/** @param {Scope} scope @param {TableController} controller @param {() => void} showHelp */
export function listenToKeyboard(scope, controller, showHelp) {
  const { table } = controller;
  const order = Object.keys(table.pileElements);
  let [pile] = order;
  /** How many cards down from the top the cursor is. */
  let depth = 0;

  const grip = () => {
    const cards = table.piles[pile];
    const faceUp = pile[0] === "t" ? cards.filter((card) => card !== FACE_DOWN).length : 1;
    depth = Math.max(0, Math.min(depth, faceUp - 1));
    return { pile, index: cards.length - 1 - depth, card: cards.at(-1 - depth) };
  };

  /** The piles to walk through, in reading order. The places that are in play count as one row. */
  function inPlay() {
    const boxes = table.geometry?.piles ?? {};
    const row = (/** @type {string} */ name) => (name[0] === "p" ? -1 : boxes[name].y);
    const shown = Object.keys(boxes).filter((name) => !table.pileElements[name].hidden && !table.isCovered(name));
    return shown.sort((one, other) => row(one) - row(other) || boxes[one].x - boxes[other].x);
  }

  /** Those with a card, so many rows below the cursor's. @param {number} step */
  function placesInRow(step) {
    const boxes = table.geometry?.piles ?? {};
    const places = order.filter((name) => name[0] === "p" && table.piles[name].length);
    const rows = [...new Set(places.map((name) => boxes[name].y))];
    return places.filter((name) => boxes[name].y === rows[rows.indexOf(boxes[pile].y) + step]);
  }

  /** A place goes with its card, and the focus would go with it. */
  function leaveEmptyPlace() {
    const boxes = table.geometry?.piles;
    if (!boxes || !table.pileElements[pile].hidden) return;
    const hadFocus = [document.body, table.pileElements[pile]].includes(
      /** @type {HTMLElement} */ (document.activeElement),
    );
    const far = (/** @type {string} */ name) =>
      Math.abs(boxes[name].x - boxes[pile].x) + Number(name[0] !== "p") * innerWidth;
    [pile] = inPlay().sort((one, other) => far(one) - far(other));
    if (hadFocus) table.pileElements[pile].focus();
  }

  function drawCursor() {
    leaveEmptyPlace();
    table.element.querySelector(".cursor")?.classList.remove("cursor");
    table.gripped(grip())[0]?.element.classList.add("cursor");
    for (const name of order) table.pileElements[name].tabIndex = name === pile ? 0 : -1;
  }

  /** @param {number} step */
  function walk(step) {
    const reading = table.isCovered(pile) ? placesInRow(0) : inPlay();
    const isInside = table.element.contains(document.activeElement);
    table.pileElements[isInside ? (reading.at((reading.indexOf(pile) + step) % reading.length) ?? pile) : pile].focus();
  }

  /** @param {number} step */
  function dig(step) {
    const boxes = table.geometry?.piles;
    if (boxes && pile[0] === "p") {
      const far = (/** @type {string} */ name) => Math.abs(boxes[name].x - boxes[pile].x);
      const [nearest] = placesInRow(-step).sort((one, other) => far(one) - far(other));
      return table.pileElements[nearest]?.focus();
    }
    depth += step;
    announce(cardName(grip().card ?? FACE_DOWN));
    drawCursor();
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function actionFor(event) {
    const key = keyOf(event);
    if (table.element.inert && !["p", "h", "u", "z"].includes(key)) return;
    if (event.ctrlKey || event.metaKey || event.altKey)
      return key === "z" && !event.altKey && !event.shiftKey ? () => controller.undo() : undefined;
    // By the key's place, because Shift turns digits into other signs.
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    const numbered = digit ? `${event.shiftKey ? "f" : "t"}${Number(digit) || 10}` : `c${CELL_KEYS.indexOf(key) + 1}`;
    if (order.includes(numbered)) return () => controller.pickOrPut(numbered);
    const place = digit && !event.shiftKey && inPlay().filter((name) => name[0] === "p")[(Number(digit) || 10) - 1];
    if (place) return () => controller.tap({ pile: place, index: 0, card: table.piles[place][0] });
    const onTable = table.element.contains(document.activeElement);
    return {
      ...(order.includes("s") && { d: () => controller.draw() }),
      ...(order.includes("w") && { w: () => controller.pickOrPut("w") }),
      ...(order.includes("c1") && { c: () => controller.sendToCell() }),
      ...(table.foundations.length > 1 && { f: () => controller.sendHome() }),
      u: () => controller.undo(),
      a: () => controller.act("finish"),
      h: () => controller.dispatchEvent(new Event("hint")),
      p: () => controller.dispatchEvent(new Event("pause")),
      "?": showHelp,
      escape: () => controller.letGo(),
      arrowleft: () => walk(-1),
      arrowright: () => walk(1),
      ...(onTable && {
        arrowup: () => dig(1),
        arrowdown: () => dig(-1),
        enter: () => controller.tap(grip()),
        " ": () => controller.pickOrPut(pile, depth ? grip().index : undefined),
      }),
    }[key];
  }

  scope.listen(document, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const action = !document.querySelector("dialog[open]") && actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  });
  scope.listen(table.element, "focusin", (event) => {
    pile = event.target.dataset.pile ?? pile;
    depth = 0;
    drawCursor();
  });
  for (const type of ["move", "change"]) scope.listen(controller, type, drawCursor);
  drawCursor();
}
