// /me/insights/CHALLENGE: what my losses have in common, and how I do beside the computer.

import { fill, h, icon } from "../../ui/dom.js";
import { CHALLENGE_NAMES, CHALLENGES, shortDay } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { listRow, panel, segments, showPage, stat } from "../../ui/page.js";

/**
 * @import { AskInsights, Insights } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const LOOK_AGAIN_MS = 3000;
const TRENDS = {
  gaining: t("You are gaining on it."),
  level: t("The gap between you is about as it was."),
  falling: t("It has gained on you lately."),
};

/** @param {Scope} scope @param {AskInsights["challenge"]} challenge */
export async function insightsScreen(scope, challenge) {
  const body = h("div", "aside");
  async function refresh() {
    const insights = await scope.ask("insights", { challenge });
    const nothing = h("p", "quiet", t("Play a few games of this, and come back."));
    fill(body, insights.games ? [lossesPanel(insights), mistakePanel(insights), computerPanel(insights)] : nothing);
    if (insights.is_working) scope.after(LOOK_AGAIN_MS, refresh);
  }
  await refresh();
  const tabs = CHALLENGE_NAMES.map((key) => [CHALLENGES[key].short, `/me/insights/${key}`, key === challenge]);
  showPage(
    t("Insights"),
    h(
      "div",
      "one-column",
      h("div", "hero", h("p", "eyebrow", t("Insights")), h("h1", {}, CHALLENGES[challenge].title)),
      h("div", "board-controls", segments(t("Game"), /** @type {[string, string, boolean][]} */ (tabs))),
      body,
    ),
  );
}

/** @param {Insights} insights */
function lossesPanel({ games, won, losses, ranked, is_working }) {
  /** @type {[string, number][]} */
  const kinds = [
    [t("Nobody could have won"), losses.unwinnable],
    [t("Bad luck"), losses.unlucky],
    [t("Avoidable"), losses.avoidable],
    [t("Hard to say"), losses.undecided],
  ];
  const bars = kinds
    .filter(([, count], index) => count || index < 3)
    .map(([label, count]) => h("div", { "--share": count / (games - won) }, h("dt", {}, label), h("dd", {}, count)));
  const toReview = losses.pending - ranked;
  return panel(
    t("Why I lost"),
    h("p", "quiet", t("{won} won of {played}", { won, played: games })),
    games > won && h("dl", "losses", bars),
    is_working &&
      h(
        "p",
        { class: "quiet small", role: "status" },
        toReview
          ? t("Losses still to review: {count}", { count: toReview })
          : t("The computer is still playing your deals."),
      ),
    ranked > 0 &&
      h("p", "quiet small", t("Losses on deals that are still ranked, which wait: {count}", { count: ranked })),
  );
}

/** @param {Insights} insights */
function mistakePanel({ mistake, games, won }) {
  if (games === won) return;
  const rows = mistake?.positions.map(({ game, at, move }) =>
    listRow(
      `/game/${game}?review`,
      icon("bulb"),
      move ? t("Move {number}", { number: move }) : t("Where you stopped"),
      shortDay(at),
    ),
  );
  return panel(
    t("What to work on"),
    mistake
      ? [
          h("p", {}, h("strong", {}, mistake.message)),
          h("p", "quiet", t("See where, and play on from there.")),
          h("ul", "list", rows),
        ]
      : h("p", "quiet", t("Too few games to tell yet.")),
  );
}

/** @param {Insights} insights */
function computerPanel({ computer: { deals, mine, computers, trend } }) {
  return (
    deals > 0 &&
    panel(
      t("Beside the computer"),
      h("p", "quiet", t("It played the same deals, without peeking.")),
      h("dl", "stats summary", stat(t("Deals"), deals), stat(t("I won"), mine), stat(t("It won"), computers)),
      h(
        "p",
        trend ? "" : "quiet",
        trend ? TRENDS[trend] : t("Too few games yet to tell whether you are gaining on it."),
      ),
    )
  );
}
