// Above a replay: where the game was lost and why, and the way that wins, in words and on the table.

import { isMove } from "../../table/moves.js";
import { moveInWords } from "../../table/words.js";
import { button, fill, h } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go, relink } from "../../ui/navigation.js";
import { closeSheets, sheet } from "../../ui/notices.js";
import { here } from "../../ui/site.js";
import { noteLineLeft } from "./hint.js";

/**
 * @import { Frame, Game, Review, Step } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @import { Table } from "../../table/table.js"
 * @typedef {{name: string, seq: number, moves: number, frames: Frame[], steps: Step[]}} Line It leaves my game after `seq` events and `moves` moves.
 * @typedef {{branch: (seq: number, line?: Frame[]) => void, seek: (index: number) => void}} Player
 */

const STEPS_IN_SIGHT = 3;

/** The table must be showing the position that the review is about. @param {Review} review @param {Table} table */
function verdict({ winnable, lost_at, lost_by, certain, blind_agrees, reason, message }, table) {
  if (reason === "won") return [message, ""];
  if (reason === "cause_is_secret" && !lost_at) return ["", message];
  if (winnable === null) return [t("Too close to call."), message];
  if (!winnable) return [t("Not your fault."), message];
  if (!lost_at || !lost_by) return [t("You stopped too soon."), message];
  const move = moveInWords(table.piles, lost_by, table.layout);
  const lead = certain
    ? t("Move {number} lost it: {move}.", { number: lost_at, move })
    : t("Move {number} probably lost it: {move}.", { number: lost_at, move });
  return [lead, blind_agrees ? `${message} ${t("Bad luck: without peeking, we would have done the same.")}` : message];
}

/** Returns the strip, and what to tell it of each frame that is shown. @param {Scope} scope @param {Game} game @param {Table} table @param {Player} player */
export function reviewStrip(scope, game, table, player) {
  const [text, choices] = [
    h("div", { class: "words", role: "status" }, t("Working out where it went…")),
    h("div", "row"),
  ];
  const where = h("span", "where");
  /** @type {Line[]} */
  let lines = [];
  /** The one that is shown in the place of my game. @type {Line | undefined} */
  let line;
  /** @type {Review | undefined} */
  let review;
  let [lead, detail] = ["", ""];
  const query = new URLSearchParams(location.search);
  const asked = query.has("shortest") ? "shortest" : "review";

  /** @param {Line | undefined} to */
  function switchTo(to) {
    line = to;
    player.branch((line ?? review)?.seq ?? 0, line?.frames);
  }

  /** Each step, with how many of the line's moves come before it. @param {Line} of */
  function placed({ steps }) {
    let made = 0;
    return steps.map((step) => {
      made += step.moves;
      return { step, from: made - step.moves, to: made };
    });
  }

  /** @param {Line} of */
  function allSteps(of) {
    /** @param {number} from */
    function goTo(from) {
      closeSheets();
      player.seek(of.seq + from);
    }
    const rows = placed(of).map(({ step, from }) =>
      h("li", {}, h("button", { type: "button", onclick: () => goTo(from) }, step.message)),
    );
    sheet(of.name, h("ol", "prose steps", rows));
  }

  /** @param {Line} of @param {number} made */
  function nextSteps(of, made) {
    const next = placed(of).filter(({ to }) => to > made);
    const words = next.slice(0, STEPS_IN_SIGHT).map(({ step }) => h("li", {}, step.message));
    return next.length
      ? h("ol", {}, words)
      : h(
          "p",
          {},
          h("strong", {}, t("Won in {count, plural, one {# move} other {# moves}}.", { count: of.moves + made })),
        );
  }

  /** Before a line parts from my game, its moves are mine. @param {Line} of @param {Frame} next */
  function sharedStep(of, { move }) {
    const step = move && isMove(move) ? moveInWords(table.piles, move, table.layout) : move === "undo" && t("Undo");
    const parting = t("The way to win parts from your game after move {number}.", { number: of.moves });
    return h("p", {}, step && h("strong", {}, t("As you played: {move}.", { move: step }), " "), parting);
  }

  /** @param {Frame} frame @param {Frame | undefined} next */
  function onFrame(frame, next) {
    const along = line;
    if (!review && !along) return;
    const made = along ? Math.max(0, frame.seq - along.seq) : 0;
    const further = along ? along.frames.slice(0, made).map(({ move }) => move) : [];
    const start = { again: game.game, seq: String(frame.seq - made), ...(made > 0 && { line: further.join(" ") }) };
    const length = along ? along.moves + along.frames.length : game.moves;
    function playOn() {
      relink(`${here()}?${asked}&line=${along ? lines.indexOf(along) : -1}&at=${frame.seq}`); // Back returns here.
      if (along) noteLineLeft();
      go(playLink(game.rules, start, game.shows_score));
    }
    /** @param {Line} [to] */
    const tab = (to) =>
      h(
        "button",
        { type: "button", "aria-pressed": String(to === along), onclick: () => switchTo(to) },
        to?.name ?? t("My game"),
      );
    fill(
      where,
      along ? along.name : t("My game"),
      " · ",
      t("After move {number} of {total}", { number: frame.moves, total: length }),
    );
    if (!along) fill(text, h("p", {}, h("strong", {}, lead), lead && " ", detail));
    else fill(text, next && frame.seq < along.seq ? sharedStep(along, next) : nextSteps(along, made));
    fill(
      choices,
      lines.length > 0 && h("div", "segments", tab(), lines.map(tab)),
      along && button(t("All steps"), () => allSteps(along), { kind: "small" }),
      frame.home < game.goal && button(t("Play on from here"), playOn, { kind: "small primary" }),
    );
    strip.classList.toggle("on-line", Boolean(along));
  }

  /** @returns {Promise<Line>} */
  async function shortest() {
    const found = await scope.ask("par", { game: game.game, line: true });
    return { ...found, seq: 0, moves: 0, name: t("Shortest win") };
  }

  async function load() {
    const found = await scope.ask("review", { game: game.game });
    lines = [{ ...found, name: t("How to win") }, await shortest()].filter((one) => one.frames.length);
    player.branch(found.seq);
    [lead, detail] = verdict(found, table);
    if (game.status === "won")
      detail = t("You made {moves, plural, one {# move} other {# moves}}. The shortest win found has {par}.", {
        moves: game.moves,
        par: found.par ?? game.moves,
      });
    if (found.winnable && !lines.length && found.par !== game.moves && found.reason !== "cause_is_secret")
      detail += ` ${t("The winning moves show once this deal is no secret.")}`;
    review = found;
    switchTo(undefined);
    if (query.has("line")) switchTo(lines[Number(query.get("line"))]);
  }

  /** Anyone's game leads to its deal's shortest win. */
  async function loadShortest() {
    const found = await shortest();
    if (found.frames.length) switchTo(found);
    else go(`/game/${game.game}?replay`, { replace: true }); // The game is that win.
  }

  const strip = h("div", "coach review", where, text, choices);
  (asked === "shortest" ? loadShortest() : load()).then(
    () => query.has("at") && player.seek(Number(query.get("at")) || 0),
    (refusal) => fill(text, refusal.message),
  );
  return { strip, onFrame };
}
