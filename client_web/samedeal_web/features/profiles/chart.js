// A rating, race by race.

import { h, svg } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 64, 5];
const LEAST_RANGE = 40; // so that a step of one point does not look like a cliff

/** @param {number[]} points */
export function chart(points) {
  const middle = (Math.min(...points) + Math.max(...points)) / 2;
  const range = Math.max(LEAST_RANGE, Math.max(...points) - Math.min(...points));
  const line = points
    .map(
      (point, index) =>
        `${(WIDTH * index) / (points.length - 1)},${HEIGHT / 2 - ((point - middle) / range) * (HEIGHT - 2 * MARGIN)}`,
    )
    .join(" ");
  const label = t("From {first} to {last}", { first: String(points[0]), last: String(points.at(-1)) });
  return h(
    "div",
    "chart",
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("polygon", { points: `0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}` }),
      svg("polyline", { points: line }),
    ),
    h(
      "p",
      { "aria-hidden": "true" },
      h("span", {}, Math.round(middle + range / 2)),
      h("span", {}, Math.round(middle - range / 2)),
    ),
  );
}
