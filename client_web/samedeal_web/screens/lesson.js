// A minute of a real game, on a prepared deal, one move at a time.

import { server } from "../connection.js";
import { button, fill, h } from "../lib/dom.js";
import { playLink } from "../lib/format.js";
import { sheet } from "../lib/notices.js";
import { parse } from "../table/moves.js";
import { showStage } from "./stage.js";

/**
 * @import { AskPlay } from "../protocol"
 * @import { Scope } from "../scope.js"
 */

/** Spells out a deck in which each "." is the next card not named. @param {string} written */
function deck(written) {
  const named = written.split(" ");
  const rest = [..."9Q3J5T864K72A"]
    .flatMap((rank) => [..."SDCH"].map((suit) => rank + suit))
    .filter((card) => !named.includes(card));
  return [...named.map((card) => (card === "." ? String(rest.shift()) : card)), ...rest];
}

const klondike = deck("AH . 7D . . 8C . . . 9H . . . . KS . . . . . 4C . . . . . . 4D 2H");
const calculation = deck("AC 2D 3H 4S 2C 4D KS 9D 6H");

/** @type {Record<string, {deal: AskPlay["deal"], steps: [string, string][], summary: string}>} */
const LESSONS = {
  klondike: {
    deal: {
      layout: {
        tableau: [0, 1, 2, 3, 4, 5, 6].map((n) => klondike.slice((n * (n + 1)) / 2).slice(0, n + 1)),
        stock: klondike.slice(28),
      },
    },
    steps: [
      ["t1-f3", "Bring all 52 cards home, from ace to king in each suit. Tap the ace."],
      ["t2-t3", "Columns go down, red on black and black on red. Tap or drag the red 7 to the black 8."],
      ["t3-t4x2", "That turned a card up. Runs move together: take the 8, with its 7, to the red 9."],
      ["t5-t1", "Only a king may fill an empty column. Move the king there."],
      ["s-w", "When the columns offer nothing, tap the stock for a new card."],
      ["w-f3", "The 2 of hearts follows its ace. Send it home."],
    ],
    summary: "Turn up every card, and bring them all home. When the stock runs out, tap it to go through it again.",
  },
  calculation: {
    deal: { layout: { foundations: calculation.slice(0, 4), stock: calculation.slice(4) } },
    steps: [
      ["s-w", "The foundations count in ones, twos, threes and fours. Suits don’t matter. Tap the stock."],
      ["w-f1", "Each foundation marks the rank that it needs next. The first needs a 2, so tap the 2."],
      ["s-w", "Turn the next card."],
      ["w-f2", "The second counts 2, 4, 6. Tap the 4."],
      ["s-w", "Turn another."],
      ["w-t4", "Kings come last in every sequence, so they get a pile of their own. Move the king to the fourth pile."],
      ["s-w", "Turn another."],
      ["w-t1", "The 9 fits nowhere yet. Let it wait on the first pile."],
      ["s-w", "One more."],
      ["w-f3", "Two foundations need a 6. Choose the third, because your 9 comes next there."],
      ["t1-f3", "The top card of a pile can go home at any time. Tap the 9."],
    ],
    summary:
      "Past the king, counting wraps round: 3, 6, 9, Q, then 2. The skill is to stack the piles in the order that you will need the cards.",
  },
};

/** @param {Scope} scope @param {"klondike" | "calculation"} which */
export async function lessonScreen(scope, which) {
  const { deal, steps, summary } = LESSONS[which];
  const game = await scope.ask("play", { rules: { game: which }, deal });
  const practice = playLink({ game: which });
  const words = h("p", { role: "status" });
  const strip = h("div", "coach", words, button("Skip", practice, { kind: "small" }));
  const done = () =>
    sheet(
      player.game.moves >= steps.length ? "That’s the game" : "The lesson has ended",
      h("p", {}, summary),
      h(
        "div",
        "row",
        button("Rules and tips", `/rules/${which}`),
        button("Play a game", practice, { kind: "primary" }),
      ),
    );
  const player = showStage(scope, game, { strip, subtitle: "Lesson", onEnd: done });
  let at = -1;

  function coach() {
    if (at === player.game.moves) return;
    at = player.game.moves;
    const [move, text] = steps[at] ?? [];
    player.only = move ? { moves: [move], otherwise: "Try the glowing pile first." } : null;
    fill(words, move ? [h("strong", {}, `${at + 1}/${steps.length}`), text] : "Carry on, or start a fresh game.");
    for (const [name, pile] of Object.entries(player.table.pileElements)) {
      pile.classList.toggle("hinted", Boolean(move) && name === parse(move).source);
    }
    if (at === steps.length) done();
  }

  scope.listen(player, "change", coach);
  // A lesson is not a game to go on with.
  const end = () => server.ask("resign", { game: game.game, seq: player.game.seq }).catch(() => {});
  scope.onEnd(end);
  scope.listen(window, "pagehide", end);
  coach();
}
