// /daily/CHALLENGE: says that the clock is about to start, and then deals.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, day, dealLabel, HOW_RANKED, timeOfDay } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go, relink } from "../../ui/navigation.js";
import { showPage, tags } from "../../ui/page.js";
import { here } from "../../ui/site.js";
import { playAlone } from "../play/alone.js";
import { resultSheet } from "../play/result.js";
import { createRace } from "../races/create.js";
import { replayScreen } from "../spectating/replay.js";
import { earlierDay } from "./earlier.js";

/**
 * @import { Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** How long after its end a day closes. */
const GRACE_MS = 3_600_000;

/** @param {Scope} scope @param {Today["challenge"]} challenge @param {string | undefined} date */
export async function dailyScreen(scope, challenge, date) {
  const home = await scope.ask("home", {});
  if (date && date !== home.date) return earlierDay(scope, challenge, date, home);
  const today = home.dailies.find((daily) => daily.challenge === challenge);
  const { title, game, rules } = CHALLENGES[challenge];
  const waiting = scope.child();
  let dealing = false;

  async function deal() {
    if (dealing) return;
    dealing = true;
    const attempt = await scope.ask("daily", { challenge }).finally(() => {
      dealing = false;
    });
    waiting.end();
    if (attempt.status === "playing") {
      return attempt.race ? go(`/game/${attempt.game}`, { replace: true }) : playAlone(scope, attempt);
    }
    relink(`/game/${attempt.game}`);
    await replayScreen(scope, attempt);
    resultSheet(attempt);
  }

  if (today?.game) return deal();
  if (!today?.ready) return waitForDeal(scope, challenge);
  waiting.every(500, () => server.now() >= home.next_at && !dealing && go(here(), { replace: true }));
  showPage(
    title,
    h(
      "div",
      "empty",
      fan(CHALLENGES[challenge].cards),
      h("p", "eyebrow", `${t("Daily")} · ${day(home.date)}`),
      h("h1", {}, title),
      tags([
        today?.difficulty ? dealLabel({ difficulty: today.difficulty }) : t("Not checked: it may not be winnable"),
      ]),
      h(
        "p",
        {},
        t("Your first try is ranked. If it goes wrong, you can go back and play on."),
        " ",
        h("strong", {}, t("The clock starts when the cards are dealt.")),
      ),
      home.next_at - server.now() < GRACE_MS &&
        h(
          "p",
          "note",
          t("This day closes at {time}. Your game ends then.", { time: timeOfDay(home.next_at + GRACE_MS) }),
        ),
      h(
        "p",
        "quiet",
        HOW_RANKED,
        today?.total
          ? ` ${t("{count, plural, one {# player} other {# players}} so far.", { count: today.total })}`
          : "",
      ),
      h(
        "div",
        "stack",
        button(t("Start the clock"), deal, { kind: "primary large", icon: "clock" }),
        button(t("Race a friend on it"), () => createRace({ challenge }), { icon: "people" }),
      ),
      h("p", {}, h("a", { href: `/learn/${rules.game}` }, t("New to {game}? Learn it in a minute", { game }))),
    ),
  );
}

/** No clock starts by itself when the wait ends. @param {Scope} scope @param {Today["challenge"]} challenge */
async function waitForDeal(scope, challenge) {
  const { title, cards, game, rules } = CHALLENGES[challenge];
  showPage(
    title,
    h(
      "div",
      "empty",
      fan(cards),
      h("h1", {}, title),
      h("p", { class: "waiting-for", role: "status" }, h("span", "spinner"), t("Finding a deal that can be won…")),
      h("p", "quiet", t("Each daily is checked before anyone plays it. On a new server that can take a minute.")),
      h("p", {}, h("a", { href: `/learn/${rules.game}` }, t("New to {game}? Learn it in a minute", { game }))),
    ),
  );
  await scope.ask("daily_prepare", { challenge });
  go(here(), { replace: true });
}
