// Above a replay: where the game was lost and why, and the way that wins, in words and on the table.

import { moveInWords } from "../../table/words.js";
import { button, fill, h } from "../../ui/dom.js";
import { playLink } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, sheet } from "../../ui/notices.js";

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
  /** @type {Line | undefined} */
  let line;
  /** @type {Review | undefined} */
  let review;
  let [lead, detail] = ["", ""];
  let isOnLine = false;
  /** @type {Frame | undefined} */
  let shown;

  /** @param {boolean} toLine */
  function switchTo(toLine) {
    isOnLine = toLine;
    player.branch((toLine ? line?.seq : review?.seq) ?? 0, toLine ? line?.frames : undefined);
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

  /** @param {Frame} frame */
  function onFrame(frame) {
    shown = frame;
    if (!review && !isOnLine) return;
    const made = isOnLine && line ? Math.max(0, frame.seq - line.seq) : 0;
    const along = isOnLine && line;
    const further = along ? along.frames.slice(0, made).map(({ move }) => move) : [];
    const start = { again: game.game, seq: String(frame.seq - made), ...(made > 0 && { line: further.join(" ") }) };
    const length = along ? along.moves + along.frames.length : game.moves;
    /** @param {string} label @param {boolean} toLine */
    const tab = (label, toLine) =>
      h(
        "button",
        { type: "button", "aria-pressed": String(isOnLine === toLine), onclick: () => switchTo(toLine) },
        label,
      );
    fill(
      where,
      along ? along.name : t("My game"),
      " · ",
      t("After move {number} of {total}", { number: frame.moves, total: length }),
    );
    fill(text, along ? nextSteps(along, made) : h("p", {}, h("strong", {}, lead), detail));
    fill(
      choices,
      line && review && h("div", "segments", tab(t("My game"), false), tab(line.name, true)),
      along && button(t("All steps"), () => allSteps(along), { kind: "small" }),
      frame.home < 52 && button(t("Play on from here"), playLink(game.rules, start), { kind: "small primary" }),
    );
    strip.classList.toggle("on-line", isOnLine);
  }

  async function load() {
    const found = await scope.ask("review", { game: game.game });
    const isWon = game.status === "won";
    const source = isWon ? { ...(await scope.ask("par", { game: game.game, line: true })), seq: 0, moves: 0 } : found;
    if (source.frames.length) line = { ...source, name: isWon ? t("Shortest win") : t("How to win") };
    player.branch(found.seq);
    [lead, detail] = verdict(found, table);
    if (isWon)
      detail = t("You made {moves, plural, one {# move} other {# moves}}. The shortest win found has {par}.", {
        moves: game.moves,
        par: found.par ?? game.moves,
      });
    if (found.winnable && !line && found.par !== game.moves && found.reason !== "cause_is_secret")
      detail += ` ${t("The winning moves show once this deal is no secret.")}`;
    review = found;
    if (shown) onFrame(shown);
  }

  /** Anyone's game leads to its deal's shortest win. */
  async function loadShortest() {
    const found = await scope.ask("par", { game: game.game, line: true });
    if (!found.frames.length) return go(`/game/${game.game}?replay`, { replace: true }); // The game is that win.
    line = { ...found, seq: 0, moves: 0, name: t("Shortest win") };
    switchTo(true);
  }

  const strip = h("div", "coach review", where, text, choices);
  (location.search === "?shortest" ? loadShortest() : load()).catch((refusal) => fill(text, refusal.message));
  return { strip, onFrame };
}
