// How a race went: a chart of everyone's progress, the same as a table, and any two games side by side.

import { button, fill, h, localName, svg } from "../../ui/dom.js";
import { clock, percent } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { byPlace, isMe, racerName } from "./racers.js";

/**
 * @import { Race, Racer, RacerStory, RaceStory } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 * @typedef {RacerStory & {racer: Racer}} Line
 */

const [WIDTH, HEIGHT, EDGE] = [320, 150, 8];
/** Each line that is named has a dash of its own, so colour is not needed to tell them apart. */
const DASHES = ["none", "7 4", "1 4", "10 3 1 3", "3 3"];
const MOMENTS = [0.25, 0.5, 0.75, 1];
const MOST_ASKS = 30;

/** @param {RacerStory} story @param {number} ms */
const progressAt = ({ points }, ms) => points.filter(([at]) => at <= ms).at(-1)?.[1] ?? 0;

/** @param {number} index Among the named lines, or -1. */
const strokeOf = (index) => ({
  class: index < 0 ? "line other" : `line line-${index}`,
  "stroke-dasharray": DASHES[index] ?? "none",
});

/** @param {Line[]} lines @param {Line[]} named @param {number} lengthMs @param {number} goal */
function chart(lines, named, lengthMs, goal) {
  const x = (/** @type {number} */ ms) => EDGE + ((WIDTH - 2 * EDGE) * ms) / lengthMs;
  const y = (/** @type {number} */ progress) => HEIGHT - EDGE - ((HEIGHT - 2 * EDGE) * progress) / 100;
  const grid = [0, 50, 100].map((level) => svg("path", { class: "level", d: `M0 ${y(level)}H${WIDTH}` }));
  const paths = [...lines].reverse().map((line) =>
    svg("polyline", {
      ...strokeOf(named.indexOf(line)),
      points: line.points.map(([ms, progress]) => `${x(ms)},${y(progress)}`).join(" "),
    }),
  );
  const marks = named.flatMap((line) =>
    line.lost_ms === null || line.lost_ms > lengthMs
      ? []
      : svg("path", {
          class: "lost-here",
          d: `M${x(line.lost_ms) - 4} ${y(progressAt(line, line.lost_ms)) - 4}l8 8m0 -8l-8 8`,
        }),
  );
  return h(
    "div",
    { "aria-hidden": "true" },
    h("p", "axis", h("span", {}, t("All {goal} cleared", { goal }))),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, ...grid, ...paths, ...marks),
    h("p", "axis", h("span", {}, clock(0)), h("span", {}, clock(lengthMs))),
  );
}

/** @param {RacerStory} story */
const lostText = ({ lost_at }) => (lost_at ? t("no win was left after move {number}", { number: lost_at }) : "");

/** @param {Line[]} named */
const legend = (named) =>
  h(
    "ul",
    { class: "key", "aria-hidden": "true" },
    named.map((line, index) =>
      h(
        "li",
        {},
        svg("svg", { viewBox: "0 0 30 8" }, svg("path", { ...strokeOf(index), d: "M1 4H29" })),
        h("span", {}, racerName(line.racer), line.lost_at && h("span", "quiet", ` ✕ ${lostText(line)}`)),
      ),
    ),
  );

/** @param {Line[]} lines @param {number} lengthMs */
function table(lines, lengthMs) {
  const hasLosses = lines.some((line) => line.lost_at);
  const head = [
    t("Player"),
    ...MOMENTS.map((share) => clock(share * lengthMs)),
    ...(hasLosses ? [t("Losing move")] : []),
  ];
  const rows = lines.map((line) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, racerName(line.racer)),
      MOMENTS.map((share) => h("td", {}, percent(progressAt(line, share * lengthMs)))),
      hasLosses && h("td", {}, line.lost_at ?? "–"),
    ),
  );
  const heading = h(
    "tr",
    {},
    head.map((title) => h("th", { scope: "col" }, title)),
  );
  return h(
    "div",
    "unseen",
    h("table", {}, h("caption", {}, t("Progress over time")), h("thead", {}, heading), h("tbody", {}, rows)),
  );
}

/** It begins with me, or the winner, against the best of the others. @param {Race} race */
function pairPicker(race) {
  const racers = byPlace(race).filter((racer) => racer.game && racer.status !== "playing");
  if (racers.length < 2) return null;
  const first = racers.find(isMe) ?? racers[0];
  const pickers = [first, racers.find((racer) => racer !== first)].map((chosen, index) =>
    h(
      "select",
      { "aria-label": t("Player {number}", { number: index + 1 }), translate: "no" },
      racers.map((racer) => h("option", { value: racer.game, selected: racer === chosen }, localName(racer.name))),
    ),
  );
  function keepApart() {
    for (const option of pickers[1].options) option.disabled = option.value === pickers[0].value;
    if (pickers[1].value === pickers[0].value) pickers[1].selectedIndex = pickers[0].selectedIndex ? 0 : 1;
  }
  keepApart();
  pickers[0].addEventListener("change", keepApart);
  const open = () => go(`/compare/${pickers[0].value}/${pickers[1].value}`);
  return h("div", "row", racers.length > 2 && pickers, button(t("Side by side"), open, { icon: "play" }));
}

/** @param {Scope} scope @param {Race} race */
export function storyPanel(scope, race) {
  const drawing = h("div", "stack");
  const element = h(
    "section",
    { class: "panel story", hidden: true },
    h("h2", {}, t("How it went")),
    drawing,
    pairPicker(race),
  );

  /** @param {RaceStory} story */
  function draw({ players }) {
    const lines = byPlace(race).flatMap((racer) => {
      const story = players.find((one) => one.id === racer.id);
      return story?.points.length ? [{ ...story, racer }] : [];
    });
    const lengthMs = Math.max(0, ...lines.map(({ points }) => points[points.length - 1][0]));
    const room = DASHES.length - Number(lines.slice(DASHES.length - 1).some(({ racer }) => isMe(racer)));
    const named = lines.filter(({ racer }, index) => index < room || isMe(racer));
    element.hidden = !lengthMs;
    if (lengthMs) fill(drawing, chart(lines, named, lengthMs, race.goal), legend(named), table(lines, lengthMs));
  }

  async function follow() {
    for (let asks = 0, isPending = true; isPending && asks < MOST_ASKS; asks++) {
      const story = await scope.ask("race_story", { race: race.race, wait: asks > 0 });
      draw(story);
      isPending = story.pending;
    }
  }

  follow();
  return element;
}
