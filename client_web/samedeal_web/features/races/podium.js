// After a race: the podium, everyone's result, and the way to a rematch.

import { button, fill, h } from "../../ui/dom.js";
import { gameTitle, hasSolver, placeAmong, playLink } from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { showPage, stat } from "../../ui/page.js";
import { publicLink, share } from "../../ui/share.js";
import { SITE_NAME } from "../../ui/site.js";
import { parStat } from "../coaching/par.js";
import { isMe, reactions } from "./racers.js";
import { headline, ratingOf, resultOf, standings, steps, whyItEnded } from "./standings.js";
import { storyPanel } from "./story.js";

/** @import { Race, Racer } from "../../protocol" */

/** Why a rating moved as much or as little as it did. @param {Race} race @param {Racer} me */
function ratingNote(race, me) {
  if (me.hidden) return t("A moderator has turned your game down, so it earns no rating.");
  if (me.too_fast)
    return t("Your game came faster than people play, so it earns no rating. The operator has been told.");
  if ((me.left || me.moves === 0) && Number(me.rating_change) < 0)
    return me.left
      ? t("A race that is lost by leaving counts in full, against any rival.")
      : t("A race that is lost without a move counts in full, against any rival.");
  if (race.players.some((racer) => racer.too_fast))
    return t("A game that came faster than people play cost you nothing.");
  if (race.players.some((racer) => racer.provisional))
    return t("A rating with ? is still a guess. Races against new players count for little.");
  return Math.abs(me.rating_change ?? 0) < 3 && t("The same result against the same rival counts for less each time.");
}

/** @param {Race} race */
function forWatcher({ rematch, rematch_started }) {
  if (!rematch) return h("p", "quiet centred", t("If a racer starts a rematch, you can take a seat in it from here."));
  return button(rematch_started ? t("See the rematch") : t("Take a seat in the rematch"), `/race/${rematch}`, {
    kind: "primary",
  });
}

/** @param {Race} race */
function rematchLabelOf({ rematch, rated }) {
  if (rated) return rematch ? t("Join the rematch, unrated") : t("Rematch, unrated");
  return rematch ? t("Join the rematch") : t("Rematch");
}

/** @import { Part } from "./race.js" */

/** @type {Part} */
export function podium(scope, followed) {
  const first = followed.race;
  const [heading, top, results, actions] = [h("h1"), h("div"), h("div", "stack"), h("div", "stack")];
  const rematch = async () => go(`/race/${(await scope.ask("race_rematch", { race: first.race })).race}`);

  /** @param {Race} race */
  function choices(race) {
    const me = race.players.find(isMe);
    if (!me?.place) return [forWatcher(race), button(t("Today’s deals"), "/")];
    const said = t("{site} race, {game}: {place}. {result}.", {
      site: SITE_NAME,
      game: gameTitle(race.rules),
      place: placeAmong(me.place, race.players.length),
      result: resultOf(race, me),
    });
    const line = `${said}\n${publicLink(`/race/${race.race}`)}`;
    const again = race.challenge
      ? button(t("My daily attempt"), `/game/${me.game}`)
      : button(t("Retry alone"), playLink(race.rules, { again: String(me.game) }), { icon: "again" });
    const rematchLabel = rematchLabelOf(race);
    const isRated = race.rated && !race.void;
    const note = isRated && ratingNote(race, me);
    return [
      isRated && h("p", "my-rating", h("a", { href: `/ladder/${race.ladder}` }, t("Your rating")), ratingOf(me)),
      note && h("p", "quiet small centred", note),
      race.rated && button(t("Next rated race"), `/match/${race.ladder}`, { kind: "primary large", icon: "bolt" }),
      race.rematch_started
        ? button(t("See the rematch"), `/race/${race.rematch}`, { icon: "eye" })
        : button(rematchLabel, rematch, { kind: race.rated ? "" : "primary large", icon: "people" }),
      h(
        "div",
        "row",
        button(t("Share"), () => share(line), { icon: "share" }),
        again,
      ),
      h(
        "div",
        "row tight",
        me.status !== "playing" &&
          hasSolver(race.rules) &&
          (!race.challenge || race.seed) &&
          button(me.status === "won" ? t("Shortest win") : t("Could I have won?"), `/game/${me.game}?review`, {
            icon: "bulb",
          }),
        me.status !== "playing" &&
          !me.head_start &&
          button(tAs("a verb", "Challenge"), `/ghost/${me.game}`, { icon: "ghost" }),
      ),
      race.challenge && button(t("Leaderboard"), `/board/${race.challenge}`, { icon: "trophy" }),
    ];
  }

  const me = first.players.find(isMe);
  const hasEnded = me?.game && me.status !== "playing";
  const mine =
    hasEnded &&
    h("dl", "stats summary", stat(t("My moves"), me.moves), hasSolver(first.rules) && parStat(String(me.game)));
  fill(heading, headline(first));
  showPage(
    t("Race result"),
    h(
      "div",
      "columns finish",
      h(
        "div",
        "stack",
        h(
          "div",
          "hero centred",
          h(
            "p",
            "eyebrow",
            `${gameTitle(first.rules)} · ${first.rated ? t("Rated") : t("Round {round}", { round: first.round })}`,
          ),
          heading,
          whyItEnded(first),
        ),
        top,
        mine,
        actions,
      ),
      h(
        "div",
        "aside",
        h("section", "panel", results, first.players.some(isMe) && reactions(first.race)),
        storyPanel(scope, first),
      ),
    ),
  );

  return () => {
    const { race } = followed;
    fill(heading, headline(race));
    fill(top, steps(race));
    fill(results, standings(race));
    fill(actions, choices(race));
  };
}
