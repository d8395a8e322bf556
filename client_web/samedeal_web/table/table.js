// Draws the piles that it is handed. It knows no rule, and serves players, watchers and replays alike.

import { RANKS } from "../games/description.js";
import { LAYOUTS } from "../games/layouts.js";
import { fill, h, icon, svg } from "../ui/dom.js";
import { FACE_DOWN, rankLabel } from "../ui/faces.js";
import { t, tAs } from "../ui/language.js";
import { isOn, recall } from "../ui/storage.js";
import { textScale } from "../ui/text-size.js";
import { Card } from "./card.js";
import { arrange, overlap } from "./geometry.js";
import { isDraw, parse } from "./moves.js";
import { contents, pileName, rankName } from "./words.js";

/**
 * @import { Game } from "../protocol"
 * @import { Scope } from "../ui/scope.js"
 * @import { Box, Geometry, Point } from "./geometry.js"
 * @import { Grip, Piles } from "./moves.js"
 */

const DEAL_STEP_MS = 14;
const BARS_PX = 100; // above and below my own table
const FINISH_STEP_MS = 45;
const REST_MS = 450;

export class Table {
  element = h("div", { class: "table", role: "group", "aria-label": t("Table"), translate: "no" });
  /** @type {Piles} */
  piles = {};
  /** @type {Geometry | undefined} */
  geometry;
  /** @type {Record<string, Card[]>} */
  cards = {};
  /** @type {Record<string, HTMLElement>} */
  pileElements = {};
  /** In a puzzle, so many cards of each pile, from its bottom. @type {Record<string, number>} */
  outOfPlay = {};
  /** When the cards now in the air will have landed. */
  settlesAt = 0;
  #sequences;
  #dealt;
  /** What each pile was last drawn from, so that a move redraws only those that it changes. @type {Record<string, string>} */
  #drawn = {};
  #passes;
  #pass = 1;

  /** @param {Scope} scope @param {Game} game @param {{deal?: boolean}} [options] */
  constructor(scope, game, { deal = false } = {}) {
    this.layout = LAYOUTS[String(game.rules.game)];
    this.draw = Number(game.rules.draw ?? 1);
    this.#sequences = game.sequences ?? {};
    this.#passes = Number(game.rules.passes ?? this.layout.passes ?? 0);
    this.#dealt = !deal;
    this.foundations = Object.keys(game.piles ?? {}).filter((name) => name[0] === "f");
    for (const name of Object.keys(game.piles ?? {})) {
      this.pileElements[name] = h("div", { class: "pile", role: "group", "data-pile": name }, h("div", "slot"));
      this.element.append(this.pileElements[name]);
    }
    const observer = new ResizeObserver(() => this.redraw(false));
    observer.observe(this.element);
    scope.onEnd(() => observer.disconnect());
    scope.listen(window, "preferences", () => this.redraw());
  }

  /**
   * @param {Pick<Game, "seq" | "status" | "legal" | "piles" | "stock_pass" | "out_of_play">} game
   * @param {boolean} [isAhead] The piles have moves in them that the rest of `game` does not.
   */
  show({ seq, status, legal, piles, stock_pass, out_of_play }, isAhead = false) {
    const empty = isAhead ? "unknown" : legal.includes("w-s") ? "turn-over" : "spent";
    if (piles?.s) this.element.dataset.stock = piles.s.length ? "ready" : empty;
    this.#pass = stock_pass ?? 1;
    this.piles = piles ?? {};
    this.outOfPlay = out_of_play ?? {};
    this.redraw();
    Object.assign(this.element.dataset, { seq, status });
  }

  redraw(animate = true) {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height || !Object.keys(this.piles).length) return;
    const room = {
      width,
      height,
      usualHeight: this.element.closest(".playing, .felt:has(.comeback)") ? innerHeight - BARS_PX : height,
      mirrored: isOn("leftHanded"),
      wasteShown: this.draw,
      stock: recall("stock") ?? "auto",
      largeFaces: isOn("largeFaces"),
      textScale: textScale(),
    };
    const [geometry, earlier] = [arrange(this.layout, this.piles, room), this.geometry];
    this.geometry = geometry;
    this.element.style.setProperty("--card", `${geometry.width}px`);

    const before = this.cards;
    const isFirst = !Object.keys(before).length;
    const deals = isFirst && !this.#dealt;
    this.cards = match(before, this.piles);
    const goingHome = this.foundations.flatMap((name) => (isFirst ? [] : this.cards[name].slice(before[name].length)));
    goingHome.sort((one, other) => this.#depthOf(one) - this.#depthOf(other));
    const rests = this.layout.joins && earlier ? gathered(goingHome, before, earlier) : new Map();
    if (rests.size) goingHome.reverse();
    const row = this.piles.w ? [] : (before.s ?? []).slice(this.piles.s?.length).reverse();
    const runLeavesMs = rests.size && REST_MS + row.length * FINISH_STEP_MS;

    let dealtSoFar = 0;
    for (const [name, pile] of Object.entries(this.pileElements)) {
      const box = geometry.piles[name];
      const stock = name === "s" && [this.element.dataset.stock, this.#pass];
      const firstInPlay = Math.max(this.#firstInPlay(name), this.outOfPlay[name] ?? 0);
      const drawn = JSON.stringify([box, this.piles[name], geometry.index, stock, firstInPlay]);
      const isAsItWas = this.cards[name].every((card, index) => card === before[name]?.[index] && !card.isLifted);
      if (drawn === this.#drawn[name] && isAsItWas) continue;
      this.#drawn[name] = drawn;
      this.#drawPile(name, geometry);
      for (const [index, card] of this.cards[name].entries()) {
        /** @type {number | null} */
        let delay = Math.max(0, goingHome.indexOf(card), rests.has(card) ? 0 : row.indexOf(card)) * FINISH_STEP_MS;
        delay = animate && !isFirst ? delay + (rests.has(card) ? runLeavesMs : 0) : null;
        if (deals && name !== "s") {
          card.place(geometry.piles.s ?? geometry.piles[this.foundations.at(-1) ?? name], box, index + 1, null);
          delay = 1 + DEAL_STEP_MS * dealtSoFar++;
        }
        if (card.held) card.stayHeldUnder(box);
        else card.place(box.cards[index], box, index + 1, delay, rests.get(card));
        if (pile.children[index + 1] !== card.element)
          pile.insertBefore(card.element, pile.children[index + 1] ?? null);
        card.turnTo(this.piles[name][index], geometry.index, delay && rests.has(card) ? 0 : delay);
        card.element.classList.toggle("shaded", index < firstInPlay);
        const next = box.cards[index + 1];
        card.element.classList.toggle(
          "buried",
          next?.x === box.cards[index].x && next.y === box.cards[index].y && index > 0,
        );
      }
    }
    this.settlesAt = Math.max(this.settlesAt, performance.now() + runLeavesMs + goingHome.length * FINISH_STEP_MS);
  }

  /** Whether it is a place on which one in a lower row lies. @param {string} name */
  isCovered(name) {
    const boxes = this.geometry?.piles ?? {};
    const liesOn = (/** @type {string} */ other) =>
      other[0] === "p" &&
      this.piles[other].length > 0 &&
      boxes[other].y > boxes[name].y &&
      isJustBelow(boxes[other], boxes[name]);
    return name[0] === "p" && Object.keys(boxes).some(liesOn);
  }

  /** The nodes of a gripped card and of those on it. @param {Grip} grip */
  gripped({ pile, index }) {
    return this.cards[pile]?.slice(Math.max(0, index)) ?? [];
  }

  /** Marks a picked card, and lights the piles that it may go to. @param {Grip | null} grip @param {string[]} targets */
  highlight(grip, targets) {
    const picked = grip ? this.gripped(grip) : [];
    for (const card of Object.values(this.cards).flat()) card.element.classList.toggle("picked", picked.includes(card));
    for (const [name, pile] of Object.entries(this.pileElements))
      pile.classList.toggle("target", targets.includes(name));
  }

  /** Points a move out, or with null stops doing so. @param {string | null} move */
  pointOut(move) {
    if (!move) return this.highlight(null, []);
    const { source, target, count } = parse(move);
    const isStock = isDraw(move);
    this.highlight(isStock ? null : { pile: source, index: this.piles[source].length - count }, [
      isStock ? "s" : target,
    ]);
  }

  /** The cards before it in a pile are shaded. @param {string} name */
  #firstInPlay(name) {
    const [cards, { joins }] = [this.piles[name], this.layout];
    if (name[0] === "f" && this.layout.playsFromStock) return cards.length;
    if (!joins || name[0] !== "t") return Number(this.isCovered(name));
    return cards.findLastIndex((card, index) => index > 0 && !joins(card, cards[index - 1]));
  }

  /** @param {Card} card */
  #depthOf(card) {
    return Math.max(...Object.values(this.cards).map((pile) => pile.indexOf(card)));
  }

  /** @param {string} name @param {Geometry} geometry */
  #drawPile(name, geometry) {
    const pile = this.pileElements[name];
    const { x, y, width, height, size } = geometry.piles[name];
    const cards = this.piles[name];
    Object.assign(pile.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    pile.style.setProperty("--card", `${size}px`);
    pile.classList.toggle("across", width > size);
    pile.hidden = name[0] === "p" && cards.length === 0;

    const stock = name === "s" ? this.element.dataset.stock : undefined;
    const sequence = [...(this.#sequences[name] ?? "")];
    const suit = name[0] === "f" && this.layout.marks?.[Number(name[1]) - 1];
    const state = { "turn-over": t("turn the waste over"), spent: t("no passes left") }[String(stock)];
    const covered = cards[0] !== FACE_DOWN && this.isCovered(name) && t("covered");
    const needs = sequence[cards.length] && t("needs {rank}", { rank: rankName(sequence[cards.length]) });
    const pass =
      stock && this.#passes > 1 && t("pass {number} of {total}", { number: this.#pass, total: this.#passes });
    pile.ariaLabel = [`${pileName(name, this.layout)}: ${contents(name, cards)}`, covered, state, pass, needs]
      .filter(Boolean)
      .join(", ");
    if (name === "w") pile.children[0].setAttribute("data-label", tAs("under the card that was drawn", "Turned"));
    const steps = sequence.map((rank, index) =>
      h("span", index < cards.length ? "done" : index === cards.length ? "next" : "", rankLabel(rank)),
    );
    fill(
      pile.children[0],
      suit && svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#suit-${suit}` })),
      state && icon(stock === "spent" ? "close" : "again"),
      stock === "ready" && h("span", { class: "left", "aria-hidden": "true" }, cards.length),
      pass &&
        h(
          "span",
          { class: "pass", "aria-hidden": "true" },
          t("Pass {number}/{total}", { number: this.#pass, total: this.#passes }),
        ),
      stock && this.layout.playsFromStock && drawButton(geometry, stock),
      needs && h("span", { class: "needs", "aria-hidden": "true" }, icon("next"), rankLabel(sequence[cards.length])),
      steps.length > 0 && h("span", { class: "sequence", "aria-hidden": "true" }, steps),
    );
  }
}

/** Rows that overlap by much reach further than the places that they cover. @param {Box} lower @param {Box} upper */
const isJustBelow = (lower, upper) => overlap(lower, upper) > 0 && Math.abs(lower.x - upper.x) < 0.75 * upper.width;

/** It lies between the stock and the waste, and points the way that the cards go. @param {Geometry} geometry @param {string} stock */
function drawButton({ piles: { s, w } }, stock) {
  const label = stock === "ready" ? t("Draw a card") : t("Turn the waste over");
  const picture = icon(stock !== "ready" ? "again" : w.x > s.x ? "next" : "back");
  const style = { "--between": `${(w.x - s.x) / 2}px` };
  return h(
    "button",
    { type: "button", class: "draw", tabindex: -1, "aria-label": label, disabled: stock === "spent", ...style },
    picture,
  );
}

/**
 * Where the cards of each finished run lie together for a moment, before they leave: down from its first one.
 * @param {Card[]} leaving @param {Record<string, Card[]>} before @param {Geometry} geometry As it was.
 */
function gathered(leaving, before, geometry) {
  /** @type {Map<Card, Point>} */
  const rests = new Map();
  for (const [name, cards] of Object.entries(before)) {
    const first = name[0] === "t" ? cards.findIndex((card) => card.card[0] === "K" && leaving.includes(card)) : -1;
    if (first < 0) continue;
    const [{ x, y }, at] = [geometry.piles[name].cards[first], leaving.indexOf(cards[first])];
    const step = Math.min(0.5 * geometry.width, (geometry.floor - y - geometry.height) / RANKS.length);
    for (const [index, card] of leaving.slice(at, at + RANKS.length).entries())
      rests.set(card, { x, y: y + index * step });
  }
  return rests;
}

/**
 * Gives each place in `piles` a node: a face-up card keeps its own, and the rest take the likeliest.
 * @param {Record<string, Card[]>} before
 * @param {Piles} piles
 */
function match(before, piles) {
  const free = new Set(Object.values(before).flatMap((cards) => [...cards].reverse()));
  const take = (/** @type {Card | undefined} */ node) => (node && free.delete(node) ? node : undefined);
  const showing = (/** @type {string} */ card, /** @type {Card[]} */ nodes) =>
    card === FACE_DOWN ? undefined : take(nodes.find((node) => node?.card === card));

  // Cards that have not moved go first, so that none of them loses its node to a twin.
  const known = Object.entries(piles).map(([name, cards]) => ({
    name,
    nodes: cards.map((card, index) => showing(card, [before[name]?.[index]])),
  }));
  for (const { name, nodes } of known)
    for (const [index, node] of nodes.entries()) nodes[index] = node ?? showing(piles[name][index], [...free]);
  for (const pile of known) pile.nodes = pile.nodes.map((node, index) => node ?? take(before[pile.name]?.[index]));
  return Object.fromEntries(
    known.map(({ name, nodes }) => [name, nodes.map((node) => node ?? take(free.values().next().value) ?? new Card())]),
  );
}
