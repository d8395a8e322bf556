// Each game's rules and tips.

import { button, h } from "../lib/dom.js";
import { playLink } from "../lib/format.js";
import { rankLabel } from "../table/words.js";
import { panel, showPage } from "./page.js";

/** @import { Scope } from "../scope.js" */

export const SEQUENCES = ["A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"];

/** @type {Record<string, {title: string, rules: string[], tips: [string, string][]}>} */
export const GUIDES = {
  klondike: {
    title: "Klondike",
    rules: [
      "Bring all 52 cards home to the four foundations, one suit each, from ace to king.",
      "In the columns, a card goes on one of the next higher rank and the other colour. It takes along whatever lies on it.",
      "A face-down card turns up as soon as it is uncovered. Only a king may start an empty column.",
      "Tap the stock to turn one card, or three. The top one can be played. When the stock is empty, tap it to turn the waste over.",
      "A card may come back down from a foundation.",
    ],
    tips: [
      [
        "Turn cards first.",
        "A move that uncovers a face-down card beats almost any other. Given a choice, dig into the longest column.",
      ],
      [
        "Value an empty column.",
        "It is worth most when a king is waiting. Choose the king whose colour suits the queen and jack that you need to move.",
      ],
      [
        "Don’t rush low cards home.",
        "Aces and twos are always safe, but a 4 that has gone home can no longer carry a 3.",
      ],
      ["In draw 3, count.", "Each card that you play from the waste changes which ones come up on the next pass."],
    ],
  },
  calculation: {
    title: "Calculation",
    rules: [
      "An ace, a 2, a 3 and a 4 start the foundations. They count on in ones, twos, threes and fours, wrapping round after the king. Suits don’t matter.",
      "Turn one card at a time. If a foundation needs it, it must go there (unless your game lets you hold cards back).",
      "Otherwise, put it on any of the four waste piles.",
      "The top card of a waste pile can go to a foundation at any time, and nowhere else.",
      "There is one pass through the stock. You win when every foundation reaches its king.",
    ],
    tips: [
      [
        "Keep a pile for kings.",
        "Every sequence ends with one, so whatever lies under a king waits until a foundation is complete.",
      ],
      [
        "Build descending runs.",
        "Lay a card on one that follows it in some sequence, such as a 9 on a queen for the threes. They will then come off in order.",
      ],
      [
        "Late cards go low.",
        "Tens and jacks are needed late, so put them at the bottom of a pile, and don’t let them cover early cards.",
      ],
      [
        "Choose with care.",
        "When two foundations want a card, pick the one whose next cards already lie on top of your piles.",
      ],
    ],
  },
};

export const sequenceRows = () =>
  SEQUENCES.map((ranks, index) =>
    h(
      "p",
      "ranks",
      h("strong", {}, `+${index + 1}`),
      [...ranks].map((rank) => h("span", {}, rankLabel(rank))),
    ),
  );

/** @param {Scope} _scope @param {string} which */
export function rulesScreen(_scope, which) {
  const { title, rules, tips } = GUIDES[which];
  const tabs = Object.entries(GUIDES).map(([key, guide]) =>
    h("a", { href: `/rules/${key}`, "aria-current": key === which && "page" }, guide.title),
  );
  showPage(
    `How to play ${title}`,
    h("div", "hero", h("p", "eyebrow", "How to play"), h("h1", {}, title)),
    h("div", "board-controls", h("nav", { class: "segments", "aria-label": "Game" }, tabs)),
    h(
      "div",
      "columns",
      panel(
        "Rules",
        h(
          "ol",
          "prose",
          rules.map((rule) => h("li", {}, rule)),
        ),
        which === "calculation" && h("div", {}, sequenceRows()),
      ),
      panel(
        "Tips",
        tips.map(([lead, text]) => h("p", {}, h("strong", {}, lead), ` ${text}`)),
      ),
    ),
    panel(
      "Dailies and races",
      h(
        "p",
        {},
        "The most cards home ranks highest, and then the least time taken to get them there. The score is only for fun.",
      ),
      h("p", {}, "Undo is safe: it takes back a slip, but never a move that showed you a new card."),
      h(
        "div",
        "row",
        button("One-minute lesson", `/learn/${which}`, { kind: "primary", icon: "play" }),
        button("Practise", playLink({ game: which })),
        which === "calculation" && button("Print a mat", "/mat", { icon: "print" }),
      ),
    ),
  );
}
