// Tells a watcher what has just happened. It knows only what every racer could see of their own table.

import { t } from "../../ui/language.js";

/** @typedef {{id: string, name: string, progress: number, place: number | null, status: string, face_down?: number, stuck?: boolean}} Runner */

/** So that two who are level do not take the lead from each other with every move. */
const CLEAR_LEAD = 3;
/** In the last stretch, the order on screen is that of the places. */
export const CLOSING_MS = 60_000;
export const CLOSING = t("Last minute: places go by cards cleared.");

/** @param {Runner} before @param {Runner} now @param {number} goal */
function changeOf(before, { name, status, face_down, stuck }, goal) {
  if (status !== before.status)
    return status === "won" ? t("{name} has cleared all {goal}!", { name, goal }) : t("{name} has stopped.", { name });
  if (stuck && !before.stuck) return t("{name} is stuck.", { name });
  if (before.stuck && !stuck) return t("{name} is moving again.", { name });
  return before.face_down && !face_down ? t("{name} has turned the last card.", { name }) : "";
}

/** Returns a function that is given everyone's state, and returns the lines so far, the latest last. @param {number} goal */
export function commentator(goal) {
  /** @type {Map<string, Runner> | undefined} */
  let earlier;
  let [leader, lead] = ["", ""];
  /** @type {string[]} */
  let lines = [];

  return (/** @type {Runner[]} */ runners, /** @type {number} */ leftMs) => {
    const news = runners.map((runner) => changeOf(earlier?.get(runner.id) ?? runner, runner, goal));
    const [first, second] = inLiveOrder(runners, leftMs);
    const rival = runners.find((runner) => runner.id === leader) ?? second;
    const isAhead = (/** @type {Runner} */ other) =>
      goesByCards(runners, leftMs) ? first.place !== other.place : first.progress >= other.progress + CLEAR_LEAD;
    if (rival && first.id !== leader && isAhead(rival)) {
      const { id, name, status } = first;
      leader = id;
      lines = lines.filter((line) => line !== lead); // It names someone who has been passed.
      lead = earlier ? t("{name} takes the lead.", { name }) : t("{name} is in the lead.", { name });
      if (status !== "won") news.unshift(lead);
    }
    if (first?.status === "won") lines = lines.filter((line) => line !== lead); // They have more than the lead.
    earlier = new Map(runners.map((runner) => [runner.id, runner]));
    lines = [...lines, ...news.filter(Boolean)].slice(-2);
    return lines;
  };
}

/**
 * Whether to go by cards cleared, as places do. Once a result is fixed, a guess at progress could put
 * someone first who is already beaten.
 * @param {{status: string}[]} rows @param {number} leftMs
 */
export const goesByCards = (rows, leftMs) => leftMs <= CLOSING_MS || rows.some((row) => row.status !== "playing");

/**
 * Furthest first, or by place.
 * @template {{progress: number, place: number | null, status: string}} Row
 * @param {Row[]} rows @param {number} leftMs
 */
export function inLiveOrder(rows, leftMs) {
  const byProgress = !goesByCards(rows, leftMs);
  return [...rows].sort(
    (one, other) => (byProgress && other.progress - one.progress) || (one.place ?? 0) - (other.place ?? 0),
  );
}
