// After a race: the podium, everyone's result, and the way to a rematch.

import { avatar, button, fill, h, name } from "../../lib/dom.js";
import { clock, count, gameTitle, ordinal, playLink } from "../../lib/format.js";
import { publicLink, share } from "../../lib/share.js";
import { go } from "../../navigation.js";
import { showPage } from "../page.js";
import { byPlace, isMe, reactions, tally } from "./parts.js";

/** @import { Race, Racer } from "../../protocol" */

/** @param {Racer} racer */
const resultOf = ({ result }) =>
  !result ? "" : `${result.home === 52 ? "Won" : count(result.home, "card")} in ${clock(result.elapsed_ms)}`;

/** @param {Race} race */
function headline(race) {
  const winners = race.players.filter((racer) => racer.place === 1);
  if (race.players.length < 2) return ["The race is over"];
  if (winners.length !== 1) return ["It’s a tie"];
  return isMe(winners[0]) ? ["You win!"] : [name(winners[0].name), " wins"];
}

/** @type {import("../race.js").Part} */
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
    return [
      race.rematch_started
        ? button("The rematch has begun: watch it", `/race/${race.rematch}`, { icon: "eye" })
        : button(race.rematch ? "Join the rematch" : "Rematch", rematch, { kind: "primary large", icon: "people" }),
      h(
        "div",
        "row",
        button("Share", () => share(line), { icon: "share" }),
        again,
      ),
      me.status === "lost" && button("Could I have won?", `/game/${me.game}?review`, { icon: "bulb" }),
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
        h("div", "hero centred", h("p", "eyebrow", `${gameTitle(first.rules)} · round ${first.round}`), heading),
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
      h("div", `step place-${racer.place}`, avatar(racer), name(racer.name), h("span", "block", racer.place));
    fill(heading, headline(race));
    fill(steps, [ranked[1], ranked[0], ranked[2]].filter(Boolean).map(step));
    const rows = ranked.map((racer) => {
      const text = h("span", "grow", h("strong", {}, name(racer.name)), h("span", "quiet", resultOf(racer)));
      const link = h(
        "a",
        { href: `/game/${racer.game}` },
        h("span", `rank rank-${racer.place}`, racer.place),
        text,
        tally(race, racer),
        h("span", "link", "Replay"),
      );
      return h("li", { "data-player": racer.id }, link);
    });
    fill(results, rows);
    fill(actions, choices(race));
  };
}
