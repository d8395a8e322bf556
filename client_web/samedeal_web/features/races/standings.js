// How a race ended, for its own screen and for the TV.

import { h, name } from "../../ui/dom.js";
import { fullOutcome, HOW_RANKED, outageNote, rating, signed } from "../../ui/format.js";
import { numeral, rich, t, tAs } from "../../ui/language.js";
import { podiumSteps } from "../../ui/podium.js";
import { headStartOf } from "./head-starts.js";
import { byPlace, isMe, racerName, tally } from "./racers.js";

/** @import { Race, Racer, Result } from "../../protocol" */

const CUT_SHORT = {
  host: t("The host ended the race early."),
  absence: t("The race ended early, since those who were still playing had gone."),
};

/** @param {Race} race @param {Racer} racer */
export function resultOf(race, racer) {
  const others = race.players.map((other) => other.result);
  const outcome = racer.left ? t("Left the race") : racer.result && fullOutcome(racer.result, others);
  return [outcome, headStartOf(racer)].filter(Boolean).join(" · ");
}

/** @param {Racer} racer */
export const ratingOf = (racer) =>
  racer.rating !== undefined &&
  racer.rating_change !== undefined &&
  h(
    "span",
    "rating",
    rating(racer.rating, racer.provisional),
    h("strong", racer.rating_change < 0 ? "down" : "up", signed(racer.rating_change)),
  );

/** @param {Race} race */
export function headline(race) {
  const winners = race.players.filter((racer) => racer.place === 1);
  if (race.players.length < 2 || race.void) return [t("The race is over")];
  if (winners.length !== 1) return [t("It’s a tie")];
  return isMe(winners[0]) ? [t("You win!")] : rich("{name} wins", { name: name(winners[0].name) });
}

/** Names the best racer who is ahead of another only by their refund. @param {Race} race */
function refundThatCounted(race) {
  const results = byPlace(race).flatMap(({ name, result, left }) => (result && !left ? [{ name, ...result }] : []));
  const unrefunded = (/** @type {Result} */ result) => result.elapsed_ms + (result.refunded_ms ?? 0);
  const passes = results.flatMap((one) =>
    results
      .filter((other) => other.home === one.home && one.elapsed_ms < other.elapsed_ms)
      .filter((other) => unrefunded(one) >= unrefunded(other))
      .map((other) => [one, other]),
  );
  if (!passes.length) return "";
  const [[ahead, behind]] = passes;
  return t("{name} is ahead of {other} because {seconds} s of waiting on a slow line were left off the clock.", {
    name: ahead.name,
    other: behind.name,
    seconds: numeral((ahead.refunded_ms ?? 0) / 1000, { maximumFractionDigits: 1 }),
  });
}

/** @param {Race} race */
export function whyItEnded(race) {
  const why = race.void
    ? t("The server went down, and not everyone came back. This race counts towards no rating or record.")
    : [race.cut_short && CUT_SHORT[race.cut_short], outageNote(race), refundThatCounted(race)]
        .filter(Boolean)
        .join(" ");
  return why && h("p", "quiet", why);
}

/** @param {Race} race */
export const steps = (race) =>
  !race.void &&
  podiumSteps(byPlace(race).map((racer) => ({ place: racer.place, player: racer, label: [racerName(racer)] })));

/** @param {Race} race */
export function standings(race) {
  const rows = byPlace(race).map((racer) => {
    const link = h(
      "a",
      { href: racer.game && `/game/${racer.game}` },
      h("span", `rank rank-${racer.place}`, racer.place),
      h("span", "grow", h("strong", {}, racerName(racer)), h("span", "quiet result", resultOf(race, racer))),
      tally(race, racer),
      ratingOf(racer),
      racer.game && h("span", "link", t("Replay")),
    );
    return h("li", { "data-player": racer.id }, link);
  });
  return [h("h2", {}, tAs("of one race", "Standings")), h("ol", "list", rows), h("p", "quiet small", HOW_RANKED)];
}
