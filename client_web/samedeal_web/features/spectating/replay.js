// An ended game, played back from the frames that the server draws up.

import { server } from "../../net/connection.js";
import { closedTable, ownerLink, showTableFrame, stats, tool } from "../../table/frame.js";
import { isMove } from "../../table/moves.js";
import { Table } from "../../table/table.js";
import { button, fill, h, icon, prefersReducedMotion } from "../../ui/dom.js";
import { hasSolver, outcome, playLink, showsScore, titleOf } from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { copy, download, publicLink } from "../../ui/share.js";
import { reviewStrip } from "../coaching/review.js";
import { comebackStrip, mayGoBack } from "../dailies/comeback.js";
import { ifChallengeable } from "../ghosts/offer.js";
import { reportResultTool } from "../moderation/report.js";
import { resultSheet } from "../play/result.js";

/**
 * @import { Frame, Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const SPEEDS = [1, 2, 4, 8];
const PAUSE_MS = { shortest: 250, longest: 1500 };

/** Adds frames that hold only what changed. @param {Frame[]} frames @param {Frame[]} changes */
export function extend(frames, changes) {
  for (const frame of changes)
    frames.push({ ...frame, piles: frame.piles && { ...frames.at(-1)?.piles, ...frame.piles } });
  return frames;
}

/** Downloads the record that `samedeal verify` checks. @param {string} game */
async function save(game) {
  const { record } = await server.ask("export", { game });
  download(`samedeal-${game}.json`, JSON.stringify(record));
}

/** It shows once I am known to have played the same daily. @param {Scope} scope @param {Game} game */
function compareTool(scope, game) {
  const { challenge, date } = game;
  if (game.owner === server.player.id || !game.piles || !challenge) return null;
  const finding = scope.ask("leaderboard", { challenge, date, limit: 1 });
  const control = tool(t("Compare"), "eye", async () => go(`/compare/${(await finding).me?.game}/${game.game}`));
  control.hidden = true;
  finding.then(({ me }) => control.toggleAttribute("hidden", !me));
  return control;
}

/** Every frame, each with all its piles. @param {Scope} scope @param {string} game */
export async function loadFrames(scope, game) {
  /** @type {Frame[]} */
  const frames = [];
  for (let total = 1; frames.length < total; ) {
    const page = await scope.ask("replay", { game, offset: frames.length });
    total = page.total;
    extend(frames, page.frames);
  }
  return frames;
}

/** @param {Scope} scope @param {Game} game @param {boolean} [fromTheStart] Otherwise it opens as the game ended. */
export async function replayScreen(scope, game, fromTheStart = false) {
  server.ask("unwatch", { game: game.game });
  const isMine = game.owner === server.player.id;
  const isSecret = !game.seed && Boolean(game.challenge || game.kind === "match");
  const given = (game.race || game.event) && game.opening;
  const frame = {
    title: titleOf(game),
    subtitle: h("span", {}, ownerLink(game), ` · ${outcome(game.result ?? game)}`),
    tools: [
      isMine && tool(t("Result"), "flag", () => resultSheet(game)),
      game.challenge && tool(tAs("short for leaderboard", "Board"), "trophy", `/board/${game.challenge}/${game.date}`),
      compareTool(scope, game),
      game.race && tool(t("Race"), "people", `/race/${game.race}/watch`),
      reportResultTool(scope, game) || tool(t("Link"), "copy", () => copy(publicLink(`/game/${game.game}`))),
      game.piles && !isSecret && tool(tAs("download a game", "Save"), "save", () => save(game.game)),
      ifChallengeable(game, tool(tAs("a verb", "Challenge"), "ghost", `/ghost/${game.game}`)),
      game.piles &&
        !(isSecret && game.kind === "match") &&
        tool(t("Try it"), "cards", playLink(game.rules, { again: game.game })),
    ],
  };
  if (game.archived) return showTableFrame({ ...frame, body: closedTable(game) });

  const played = await loadFrames(scope, game.game);
  let frames = played;
  let last = frames.length - 1;
  const table = game.piles && new Table(scope, game);
  const viewport = h("div", "watched", table?.element);
  const figures = h("dl", "stats");
  const scrubber = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": t("Move number"),
  });
  const toggle = h("button", {
    class: "button bare",
    type: "button",
    onclick: () => (timer ? seek(at) : play(at < last ? at : given || 0)),
  });
  const speedButton = h(
    "button",
    { class: "button speed", type: "button", title: t("Speed"), onclick: changeSpeed },
    "1×",
  );
  let at = 0;
  let speed = SPEEDS[0];
  let timer = 0;
  const query = new URLSearchParams(location.search);
  const isAsked = query.has("shortest") || (query.has("review") && isMine);
  const isComeback = query.has("back") && isMine && mayGoBack(game) && game.status === "lost";
  const isReview = isAsked && hasSolver(game.rules);

  /** Shows a frame, and stops there. @param {number} index */
  function seek(index) {
    clearTimeout(timer);
    timer = 0;
    at = Math.max(0, Math.min(last, index));
    const { seq, piles, home, at_ms, stock_pass } = frames[at];
    const hasPassLeft = !stock_pass || stock_pass < Number(game.rules.passes);
    const canTurnOver = "passes" in game.rules && Boolean(piles?.w.length) && !piles?.s.length && hasPassLeft;
    if (table)
      table.show({
        seq,
        piles,
        stock_pass,
        status: at < last ? "playing" : home === game.goal ? "won" : "lost",
        legal: canTurnOver ? ["w-s"] : [],
      });
    else fill(viewport, closedTable(game, frames[at]));
    const coming = frames[at + 1]?.move;
    if (table && isReview) table.pointOut(coming && isMove(coming) ? coming : null);
    fill(figures, stats(frames[at], at_ms, showsScore(game)));
    scrubber.value = String(at);
    drawToggle();
    review?.onFrame(frames[at], frames[at + 1]);
  }

  /** @param {number} index */
  function play(index) {
    seek(index);
    if (at === last) return;
    const pause = Math.max(PAUSE_MS.shortest, Math.min(PAUSE_MS.longest, frames[at + 1].at_ms - frames[at].at_ms));
    timer = setTimeout(() => play(at + 1), pause / speed);
    drawToggle();
  }

  function drawToggle() {
    toggle.ariaLabel = timer ? t("Pause") : tAs("start a replay", "Play");
    fill(toggle, icon(timer ? "pause" : "play"));
  }

  function changeSpeed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    speedButton.textContent = `${speed}×`;
  }

  const controls = h(
    "div",
    "transport",
    button(t("Step back"), () => seek(at - 1), { kind: "bare", icon: "back" }),
    toggle,
    button(t("Step forward"), () => seek(at + 1), { kind: "bare", icon: "next" }),
    scrubber,
    speedButton,
  );
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  /** Goes to a position, from which the game runs on as it did, or else along `line`. @param {number} seq @param {Frame[]} [line] */
  function branch(seq, line) {
    frames = line ? extend(played.slice(0, seq + 1), line) : played;
    last = frames.length - 1;
    scrubber.max = String(last);
    seek(seq);
  }

  const review =
    isReview && table
      ? reviewStrip(scope, game, table, { branch, seek })
      : isComeback
        ? comebackStrip(game)
        : undefined;
  showTableFrame({
    ...frame,
    ...(isComeback && { tools: frame.tools.slice(0, 1) }),
    strip:
      review?.strip ??
      (given
        ? h(
            "div",
            "coach",
            button(t("A head start: it began after move {number}", { number: given }), () => seek(given), {
              kind: "small",
            }),
          )
        : undefined),
    stats: figures,
    body: h("div", "replaying", viewport, controls),
  });
  scope.onEnd(() => clearTimeout(timer));
  if (fromTheStart && !prefersReducedMotion()) play(given || 0);
  else seek(fromTheStart ? 0 : isComeback ? last >> 1 : last);
}
