// After a race: the podium, everyone's result, and the way to a rematch.

import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { fullOutcome, gameTitle, ordinal, playLink, rating, signed } from "../../ui/format.js";
import { go } from "../../ui/navigation.js";
import { showPage } from "../../ui/page.js";
import { publicLink, share } from "../../ui/share.js";
import { byPlace, isMe, racerName, reactions, tally } from "./racers.js";

/** @import { Race, Racer } from "../../protocol" */

/** @param {Racer} racer */
const resultOf = ({ result, left }) => (left ? "Left the race" : result ? fullOutcome(result) : "");

/** @param {Racer} racer */
const ratingOf = (racer) =>
  racer.rating !== undefined &&
  racer.rating_change !== undefined &&
  h(
    "span",
    "rating",
    rating(racer.rating, racer.provisional),
    h("strong", racer.rating_change < 0 ? "down" : "up", signed(racer.rating_change)),
  );

/** Why a rating moved as little as it did. @param {Race} race @param {Racer} me */
function ratingNote(race, me) {
  if (me.too_fast) return "Your game came faster than people play, so it earns no rating. The operator has been told.";
  if (race.players.some((racer) => racer.too_fast)) return "A game that came faster than people play cost you nothing.";
  if (race.players.some((racer) => racer.provisional))
    return "A rating with ? is provisional. Races against new players count for little.";
  return Math.abs(me.rating_change ?? 0) < 3 && "The same result against the same rival counts for less each time.";
}

/** @param {Race} race */
function headline(race) {
  const winners = race.players.filter((racer) => racer.place === 1);
  if (race.players.length < 2) return ["The race is over"];
  if (winners.length !== 1) return ["It’s a tie"];
  return isMe(winners[0]) ? ["You win!"] : [name(winners[0].name), " wins"];
}

/** @import { Part } from "./race.js" */

/** @type {Part} */
export function podium(scope, followed) {
  const first = followed.race;
  const [heading, steps, results, actions] = [
    h("h1"),
    h("div", { class: "podium", "aria-hidden": "true" }),
    h("ol", "list"),
    h("div", "stack"),
  ];
  const rematch = async () => go(`/race/${(await scope.ask("race_rematch", { race: first.race })).race}`);

  /** @param {Race} race */
  function choices(race) {
    const me = race.players.find(isMe);
    if (!me?.place)
      return [
        race.rematch && button("Go to the rematch", `/race/${race.rematch}`, { kind: "primary" }),
        button("Today’s deals", "/"),
      ];
    const line = `samedeal race, ${gameTitle(race.rules)}: ${ordinal(me.place)} of ${race.players.length}. ${resultOf(me)}.\n${publicLink(`/race/${race.race}`)}`;
    const again = race.challenge
      ? button("My daily attempt", `/game/${me.game}`)
      : button("Retry alone", playLink(race.rules, { again: String(me.game) }), { icon: "again" });
    const rematchLabel = `${race.rematch ? "Join the rematch" : "Rematch"}${race.rated ? ", unrated" : ""}`;
    const note = race.rated && ratingNote(race, me);
    return [
      race.rated && h("p", "my-rating", h("a", { href: `/ladder/${race.ladder}` }, "Your rating"), ratingOf(me)),
      note && h("p", "quiet small centred", note),
      race.rated && button("Next rated race", `/match/${race.ladder}`, { kind: "primary large", icon: "bolt" }),
      race.rematch_started
        ? button("The rematch has begun: watch it", `/race/${race.rematch}`, { icon: "eye" })
        : button(rematchLabel, rematch, { kind: race.rated ? "" : "primary large", icon: "people" }),
      h(
        "div",
        "row",
        button("Share", () => share(line), { icon: "share" }),
        again,
      ),
      h(
        "div",
        "row tight",
        me.status === "lost" && button("Could I have won?", `/game/${me.game}?review`, { icon: "bulb" }),
        button("Challenge", `/ghost/${me.game}`, { icon: "ghost" }),
      ),
      race.challenge && button("Leaderboard", `/board/${race.challenge}`, { icon: "trophy" }),
    ];
  }

  fill(heading, headline(first));
  showPage(
    "Race result",
    h(
      "div",
      "columns finish",
      h(
        "div",
        "stack",
        h(
          "div",
          "hero centred",
          h("p", "eyebrow", `${gameTitle(first.rules)} · ${first.rated ? "rated" : `round ${first.round}`}`),
          heading,
        ),
        steps,
        actions,
      ),
      h("section", "panel", h("h2", {}, "Standings"), results, first.players.some(isMe) && reactions(first.race)),
    ),
  );

  return () => {
    const { race } = followed;
    const ranked = byPlace(race);
    const step = (/** @type {Racer} */ racer) =>
      h("div", `step place-${racer.place}`, avatar(racer), racerName(racer), h("span", "block", racer.place));
    fill(heading, headline(race));
    fill(steps, [ranked[1], ranked[0], ranked[2]].filter(Boolean).map(step));
    const rows = ranked.map((racer) => {
      const text = h("span", "grow", h("strong", {}, racerName(racer)), h("span", "quiet", resultOf(racer)));
      const link = h(
        "a",
        { href: `/game/${racer.game}` },
        h("span", `rank rank-${racer.place}`, racer.place),
        text,
        tally(race, racer),
        ratingOf(racer),
        h("span", "link", "Replay"),
      );
      return h("li", { "data-player": racer.id }, link);
    });
    fill(results, rows);
    fill(actions, choices(race));
  };
}
