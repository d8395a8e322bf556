// /compare/ID/ID: two games on one deal, from the point where they parted.

import { showTableFrame, tool } from "../../table/frame.js";
import { button, fill, h, icon, prefersReducedMotion } from "../../ui/dom.js";
import { clock, titleOf } from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { showProblem, stat } from "../../ui/page.js";
import { copy, publicLink } from "../../ui/share.js";
import { here } from "../../ui/site.js";
import { sideBySide } from "./side-by-side.js";

/** @import { Scope } from "../../ui/scope.js" */

const SPEEDS = [4, 8, 1, 2];
const STEP_MS = 100;

/** @param {Scope} scope @param {string} code */
function rematchNotice(scope, code) {
  const notice = h("div", { class: "coach", role: "status", hidden: true });

  /** @param {import("../../protocol").Race} race */
  function accept(race) {
    if (race.race !== code && race.previous !== code) return;
    const lobby = race.race === code ? !race.rematch_started && race.rematch : race.status === "lobby" && race.race;
    notice.hidden = !lobby;
    fill(notice, button(t("Join the rematch"), `/race/${lobby}`, { kind: "small gold" }));
  }

  scope.onPush("race", accept);
  scope.unwatchAtEnd({ race: code });
  scope.ask("watch", { race: code }).then((race) => race.type === "race" && accept(race), console.warn);
  return notice;
}

/** @param {Scope} scope @param {...string} ids */
export async function compareScreen(scope, ...ids) {
  const pair = await sideBySide(scope, ids);
  if (!pair.isOneDeal) return showProblem(t("Side by side"), t("These two games are not on the same deal."));
  const [figures, max] = [h("dl", "stats"), pair.lengthMs];
  const slider = h("input", {
    type: "range",
    min: 0,
    max,
    "aria-label": t("Time"),
    oninput: ({ target }) => seek(target.valueAsNumber, false),
  });
  const toggle = h("button", {
    class: "button bare",
    type: "button",
    onclick: () => seek(at < max ? at : pair.partedMs, !isPlaying),
  });
  const speedButton = h("button", { class: "button speed", type: "button", title: t("Speed"), onclick: changeSpeed });
  let [at, speed, isPlaying] = [0, SPEEDS[0], false];

  /** @param {number} ms @param {boolean} goesOn */
  function seek(ms, goesOn) {
    at = Math.min(ms, max);
    isPlaying = goesOn && at < max;
    pair.show(at);
    Object.assign(slider, { value: at, ariaValueText: clock(at) });
    toggle.ariaLabel = isPlaying ? t("Pause") : tAs("start a replay", "Play");
    fill(toggle, icon(isPlaying ? "pause" : "play"));
    fill(speedButton, `${speed}×`);
    fill(figures, stat(t("Time"), clock(at)));
  }

  function changeSpeed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    seek(at, isPlaying);
  }

  showTableFrame({
    title: titleOf(pair.game),
    subtitle:
      pair.sharedMoves === null
        ? t("Side by side")
        : t("They parted at move {number}", { number: pair.sharedMoves + 1 }),
    stats: figures,
    strip: pair.game.race ? rematchNotice(scope, pair.game.race) : undefined,
    body: h("div", "replaying", pair.element, h("div", "transport", toggle, slider, speedButton)),
    tools: [
      pair.game.race && tool(t("Race"), "people", `/race/${pair.game.race}/watch`),
      tool(t("Link"), "copy", () => copy(publicLink(here()))),
    ],
  });
  seek(pair.partedMs, !prefersReducedMotion());
  scope.every(STEP_MS, () => isPlaying && seek(at + STEP_MS * speed, true));
}
