// /puzzle: one short task after another, with nothing between them.

import { DECLARED } from "../../games/declared.js";
import { server } from "../../net/connection.js";
import { TableController } from "../../table/controller.js";
import { showTableFrame, tool } from "../../table/frame.js";
import { listenToKeyboard } from "../../table/keyboard.js";
import { listenToPointer } from "../../table/pointer.js";
import { Table } from "../../table/table.js";
import { button, fill, h } from "../../ui/dom.js";
import { feel } from "../../ui/feel.js";
import { CHALLENGES, gameTitle, rating, signed } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { closeSheets, sheet, toast } from "../../ui/notices.js";
import { stat } from "../../ui/page.js";
import { settingsSheet } from "../../ui/settings.js";
import { cutOffCover } from "../play/cut-off.js";
import { helpSheet } from "../play/help.js";

/**
 * @import { AskPuzzle, Game, PuzzleRating, Task } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const POINTING_MS = 900;
const RULES = [
  t("Do the task with the cards that you can see, in the moves that you have."),
  t("There is no stock. A card that turns up can neither be played nor built on."),
  t("Leaving after a move counts as a miss."),
];

/** @param {Task} task */
function inWords({ aim, count, moves }) {
  if (aim === "turn")
    return t("Turn {count, plural, one {a card} other {# cards}} up in {moves} moves.", { count, moves });
  if (aim === "home")
    return t("Get {count, plural, one {a card} other {# cards}} to the foundations in {moves} moves.", {
      count,
      moves,
    });
  return t("Clear {count} cards in {moves} moves, without drawing.", { count, moves });
}

/** @param {PuzzleRating} before @param {PuzzleRating} after */
function ratingNews(before, after) {
  if (after.rating === null || after.rating === before.rating) return "";
  if (before.rating === null)
    return t("Your first rating: {rating}", { rating: rating(after.rating, after.provisional) });
  return t("Rating {change}", { change: signed(after.rating - before.rating) });
}

/** @param {Scope} screen @param {AskPuzzle["challenge"]} challenge */
export async function puzzleScreen(screen, challenge) {
  let scope = screen.child();
  /** @type {PuzzleRating} */
  let standing;
  /** @type {TableController | undefined} */
  let playing;
  let seqAtOpening = 0;

  /** The table stays until the next is here, and a second tap meanwhile does nothing. @param {Promise<Game>} asked */
  async function open(asked, solution = /** @type {string[]} */ ([])) {
    const [game, before] = await Promise.all([asked, screen.ask("puzzle_rating", {})]);
    scope.end();
    [scope, standing] = [screen.child(), before];
    [playing, seqAtOpening] = [showPuzzle(game), game.seq];
    if (challenge && game.ranked && gameTitle(game.rules) !== CHALLENGES[challenge]?.title)
      toast(t("Finish this puzzle first, or give it up."));
    if (solution.length) showSolution(scope, playing, solution.slice(game.moves));
  }

  /** @param {Game} game */
  function showPuzzle(game) {
    const task = /** @type {Task} */ (game.task);
    const table = new Table(scope, game);
    table.layout = { ...table.layout, asksWhere: true }; // Where a card goes is often the whole point.
    const controller = new TableController(scope, table, game);
    const [words, figures] = [h("p", { role: "status" }), h("dl", "stats")];
    const [choices, subtitle] = [h("div", "row"), h("span")];
    const [help, giveUp] = [() => helpSheet(game, RULES), tool(t("Give up"), "flag", () => controller.act("resign"))];
    let [hasEnded, news] = [false, ""];

    function draw() {
      const { status, moves, to_go = 0, solution } = controller.game;
      const mine = standing.rating === null ? "" : rating(standing.rating, standing.provisional);
      fill(subtitle, [gameTitle(game.rules), game.ranked ? mine : t("Not rated")].filter(Boolean).join(" · "));
      fill(figures, stat(t("To go"), Math.max(0, to_go)), stat(t("Moves left"), task.moves - moves, "home"));
      giveUp.ariaDisabled = String(status !== "playing");
      if (status === "playing") return fill(words, h("strong", {}, inWords(task)));
      const verdict = status === "won" ? t("Solved!") : t("Not this time.");
      fill(words, h("strong", {}, verdict), news && ` ${news}`);
      const again = () => screen.ask("puzzle_again", { game: game.game });
      fill(
        choices,
        status === "lost" && [
          button(t("Try again"), () => open(again()), { kind: "small" }),
          button(t("Show me"), () => open(again(), solution), { kind: "small" }),
        ],
        button(t("Next"), () => open(screen.ask("puzzle", { challenge })), { kind: "small primary" }),
      );
      if (!hasEnded) onEnd(status);
    }

    /** @param {Game["status"]} status */
    async function onEnd(status) {
      hasEnded = true;
      feel(status === "won" ? "gather" : "refuse");
      choices.querySelector(".primary")?.closest("button")?.focus();
      const [before, after] = [standing, await scope.ask("puzzle_rating", {})];
      [standing, news] = [after, ratingNews(before, after)];
      draw();
    }

    showTableFrame({
      title: t("Puzzle"),
      subtitle,
      stats: figures,
      strip: h("div", "coach puzzle", words, choices),
      body: h("div", "playing in-puzzle", table.element, cutOffCover(scope, controller)),
      tools: [
        giveUp,
        tool(t("Help"), "help", help),
        tool(t("Settings"), "settings", settingsSheet),
        tool(t("Game"), "cards", () => gameSheet(challenge)),
      ],
    });
    listenToPointer(scope, controller);
    listenToKeyboard(scope, controller, help);
    scope.listen(controller, "change", draw);
    draw();
    return controller;
  }

  // Leaving one after a move loses it. An untouched one waits, so looking in costs nothing and dodges nothing.
  screen.onEnd(() => {
    if (playing?.game.status === "playing" && playing.nextSeq > seqAtOpening)
      server.ask("resign", { game: playing.game.game, seq: playing.nextSeq }).catch(() => {});
  });
  await open(screen.ask("puzzle", { challenge }));
}

/** Points each move out, and then plays it. @param {Scope} scope @param {TableController} controller @param {string[]} moves */
function showSolution(scope, controller, [move, ...rest]) {
  if (!move) return;
  controller.only = { moves: [move], otherwise: "" };
  controller.table.pointOut(move);
  scope.after(POINTING_MS, () => {
    controller.play(move);
    controller.table.pointOut(null);
    scope.after(POINTING_MS / 2, () => controller.whenReady(() => showSolution(scope, controller, rest)));
  });
}

/** @param {AskPuzzle["challenge"]} chosen */
function gameSheet(chosen) {
  const games = Object.entries(CHALLENGES).filter(([, { rules }]) => DECLARED[rules.game].hasPuzzles);
  const choice = (/** @type {string} */ title, /** @type {string} */ key) =>
    button(title, key === (chosen ?? "") ? closeSheets : `/puzzle${key && `/${key}`}`, {
      kind: key === (chosen ?? "") ? "primary" : "",
    });
  sheet(
    t("Puzzles"),
    h(
      "div",
      "challenge-buttons",
      games.map(([key, { title }]) => choice(title, key)),
      choice(t("The games that I play"), ""),
    ),
  );
}
