// My own game: the table, its controls, and what the game has to say to me.

import { server } from "../../net/connection.js";
import { playAutomaticMoves } from "../../table/automatic.js";
import { celebrate } from "../../table/celebration.js";
import { TableController } from "../../table/controller.js";
import { liveStats, showTableFrame, tool, watcherCount } from "../../table/frame.js";
import { listenToKeyboard } from "../../table/keyboard.js";
import { listenToPointer } from "../../table/pointer.js";
import { Table } from "../../table/table.js";
import { button, fill, h } from "../../ui/dom.js";
import { feel } from "../../ui/feel.js";
import { dealLabel, dealName, hasSolver, hoursAndMinutes, kindOf, optionNames, titleOf } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { announce, confirmed } from "../../ui/notices.js";
import { settingsSheet } from "../../ui/settings.js";
import { hintTool } from "../coaching/hint.js";
import { goBack, mayGoBack } from "../dailies/comeback.js";
import { pauseControls } from "../practice/pause.js";
import { restartTools, wayBackTool } from "../practice/restart.js";
import { holdScreen } from "../seats/holds.js";
import { cutOffCover } from "./cut-off.js";
import { helpSheet } from "./help.js";

/**
 * @import { Child } from "../../ui/dom.js"
 * @import { Game } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @type {Record<string, string>} */
const ENDING = {
  practice: t("You can play the same deal again afterwards."),
  daily: t("This try will be ranked as it stands. You can then go back and play on."),
  race: t("Your result in this race will stand as it is now."),
  event: t("Your result in this round will stand as it is now."),
  match: t("Your result in this match will stand as it is now, and is rated."),
  duel: t("Your result against this recording will stand as it is now."),
};
const CLOSING_SOON_MS = 600_000;
const SLOW_MS = 2000;
const SHORTEST_BOW_MS = 600;

/** The kind of game, and whatever is unusual about it. @param {Game} game */
function describe(game) {
  const options = optionNames({ ...game.rules, undo: null });
  return [kindOf(game), dealLabel(game), ...options, dealName(game)].filter(Boolean).join(" · ");
}

/**
 * @param {Scope} scope
 * @param {Game} game
 * @param {{onEnd: (game: Game) => void, strip?: Child, tools?: Child[], subtitle?: string, isLesson?: boolean, ending?: (game: Game) => string}} extras
 *   `ending` says what ending the game now would mean.
 */
export function showOwnTable(
  scope,
  game,
  { onEnd, strip, tools = [], subtitle = describe(game), isLesson = false, ending = () => ENDING[game.kind] },
) {
  const table = new Table(scope, game, { deal: game.seq === 0 });
  const controller = new TableController(scope, table, game);
  const figures = liveStats(scope, game);
  const notice = h("div", { class: "notice", role: "status" });
  const undo = tool(t("Undo"), "undo", () => controller.undo());
  const back = wayBackTool(game);
  const help = () => helpSheet(controller.game);
  let [hasEnded, afterLoss] = [false, onEnd];
  const goesBack = mayGoBack(game) && !game.race;
  // People are often stuck while a move that they cannot see is left. A whole pass without a move shows that.
  let [turnovers, countedAt] = [0, game.seq];
  const isGoingRound = () => goesBack && turnovers > 1 && !hasEnded;
  let [stuckDismissed, closingDismissed] = [false, false];

  async function end() {
    if (hasEnded) return onEnd(controller.game);
    const isSlight = game.kind === "practice" && (controller.game.stuck || controller.game.seq === 0);
    if (isSlight || (await confirmed(t("End this game?"), ending(controller.game), t("End game"))))
      controller.act("resign");
  }

  async function endAndGoBack() {
    const isSure = game.kind !== "daily" || controller.game.stuck;
    if (!isSure && !(await confirmed(t("End this game?"), ending(controller.game), t("Go back and play on")))) return;
    afterLoss = goBack;
    controller.act("resign");
  }

  function noticeNow() {
    const { can_finish, can_undo } = controller.game;
    const stuck = controller.game.stuck || isGoingRound();
    if (controller.waitingSince && performance.now() - controller.waitingSince > SLOW_MS) {
      return [h("span", "spinner"), h("p", {}, t("Waiting for the server."))];
    }
    if (can_finish && !controller.waitingSince)
      return [button(t("Finish"), () => controller.act("finish"), { kind: "gold", icon: "check" })];
    const left = (game.closes_at ?? Infinity) - server.now();
    if (!stuck && !hasEnded && left < CLOSING_SOON_MS && !closingDismissed) return closingNotice(left);
    if (!stuck || stuckDismissed) return [];
    const dismiss = () => {
      stuckDismissed = true;
    };
    return [
      h("p", {}, controller.game.stuck ? t("No move can help now.") : t("Stuck?")),
      can_undo && button(t("Undo"), () => controller.undo(), { kind: "small" }),
      goesBack
        ? button(t("Go back and play on"), endAndGoBack, { kind: "small primary" })
        : button(t("End game"), end, { kind: "small primary" }),
      button(t("Dismiss"), dismiss, { kind: "bare", icon: "close" }),
    ];
  }

  /** @param {number} left */
  function closingNotice(left) {
    const dismiss = () => {
      closingDismissed = true;
    };
    const text = t("The day closes in {duration}. Your game ends then.", {
      duration: hoursAndMinutes(Math.max(1, Math.ceil(left / 60_000))),
    });
    return [h("p", {}, text), button(t("Dismiss"), dismiss, { kind: "bare", icon: "close" })];
  }

  function draw() {
    figures.update(controller.game);
    undo.ariaDisabled = String(!controller.game.can_undo && !controller.waitingSince);
    undo.hidden = Boolean(back) && controller.moves === (game.opening ?? 0);
    back?.toggleAttribute("hidden", !undo.hidden);
    if (controller.game.seq !== countedAt && controller.lastMove !== "s-w")
      turnovers = controller.lastMove === "w-s" ? turnovers + 1 : 0;
    countedAt = controller.game.seq;
    stuckDismissed &&= controller.game.stuck || isGoingRound();
    fill(notice, noticeNow());
    if (hasEnded || controller.game.status === "playing") return;
    hasEnded = true;
    const won = controller.game.status === "won";
    const allHome = t("All {goal} cards are on the foundations.", { goal: game.goal });
    announce(won ? (table.layout.won ?? allHome) : t("The game has ended."));
    fill(endTool.children[1], t("Result"));
    if (won) scope.after(table.settlesAt - performance.now(), bow);
    else scope.after(0, () => afterLoss(controller.game));
  }

  /** A tap on the table cuts it short. */
  function bow() {
    const watching = scope.child();
    function goOn() {
      watching.end();
      onEnd(controller.game);
    }
    watching.after(Math.max(SHORTEST_BOW_MS, celebrate(table)), goOn);
    watching.after(SHORTEST_BOW_MS, () => watching.listen(table.element, "click", goOn));
  }

  const isPractice = game.kind === "practice" && !isLesson;
  const hasHints = hasSolver(game.rules) && !game.challenge && !game.makes_up; // A daily's deal has none.
  const pause = isPractice ? pauseControls(scope, controller) : undefined;
  const others = [tool(t("Help"), "help", help), ...tools];
  // Six tools fit a phone, so in practice the rarer ones move into the settings.
  const middle = isPractice
    ? [
        tool(t("Settings"), "settings", () => settingsSheet(others)),
        ...restartTools(controller),
        hasHints && hintTool(scope, controller),
      ]
    : [others[0], tool(t("Settings"), "settings", settingsSheet), ...tools];
  const endTool = tool(t("End"), "flag", end);
  showTableFrame({
    title: titleOf(game),
    subtitle: h("span", "one-line", h("span", {}, subtitle), watcherCount(scope, game)),
    stats: figures.element,
    control: pause?.control,
    strip,
    body: h("div", "playing", table.element, notice, pause?.cover, cutOffCover(scope, controller)),
    tools: [endTool, ...middle, back, undo],
  });
  if (game.kind !== "practice") scope.onEnd(holdScreen("table", () => controller.game.status === "playing"));
  listenToPointer(scope, controller);
  listenToKeyboard(scope, controller, help);
  for (const type of ["move", "change"]) scope.listen(controller, type, draw);
  scope.every(250, () => fill(notice, noticeNow()));
  scope.onEnd(() => server.online && server.ask("unwatch", { game: game.game }));
  if (!isLesson) playAutomaticMoves(scope, controller);
  table.layout.onPlay?.(scope, controller);
  draw();
  back?.focus();
  if (game.seq === 0) feel("deal");
  return controller;
}
