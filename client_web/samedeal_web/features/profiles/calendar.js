// A month of dailies. Any day opens its deals in the archive.

import { server } from "../../net/connection.js";
import { button, fill, h, icon } from "../../ui/dom.js";
import { CHALLENGE_NAMES, CHALLENGES, day, outcome, playLink, shifted, weekday } from "../../ui/format.js";
import { dateText, t } from "../../ui/language.js";
import { sheet } from "../../ui/notices.js";
import { listRow } from "../../ui/page.js";
import { stepper, today } from "../leaderboards/ranking.js";

/**
 * @import { Attempt, Profile } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const firstOfMonth = (/** @type {string} */ date) => `${date.slice(0, 8)}01`;

/** @param {Attempt | undefined} attempt */
const stateOf = (attempt) =>
  !attempt ? "" : attempt.result.home === 52 ? "won" : attempt.won_on_retry ? "retried" : "played";

/** @param {Scope} scope @param {Profile} profile */
export function calendar(scope, profile) {
  const element = h("div", "stack");

  /** @param {string} date */
  const open = async (date) =>
    draw(firstOfMonth(date), (await scope.ask("profile", { player: profile.player.id, date })).calendar);

  /** @param {string} first @param {Attempt[]} attempts */
  function draw(first, attempts) {
    const next = firstOfMonth(shifted(first, 31));
    const title = dateText(first, { month: "long", year: "numeric", timeZone: "UTC" });
    const dates = Array.from({ length: 31 }, (_, days) => shifted(first, days)).filter((date) => date < next);
    const cells = dates.map((date) =>
      dayCell(
        date,
        attempts.filter((attempt) => attempt.date === date),
      ),
    );
    cells[0].style.gridColumnStart = String(new Date(first).getUTCDay() || 7);
    fill(
      element,
      stepper(title, "month", () => open(shifted(first, -1)), next <= today() && (() => open(next))),
      h(
        "div",
        "calendar",
        Array.from({ length: 7 }, (_, index) => h("span", { "aria-hidden": "true" }, weekday(index, "narrow"))),
        cells,
      ),
      h(
        "p",
        "legend quiet small",
        h("i", "won"),
        t("Won"),
        h("i", "retried"),
        t("Won on a retry"),
        h("i", "played"),
        t("Played"),
      ),
    );
  }

  draw(firstOfMonth(today()), profile.calendar);
  return element;
}

/** @param {string} date @param {Attempt[]} attempts */
function dayCell(date, attempts) {
  const found = CHALLENGE_NAMES.map((key) => attempts.find((attempt) => attempt.challenge === key));
  const [wins, retries] = ["won", "retried"].map((state) => found.filter((one) => stateOf(one) === state).length);
  const [when, played] = [day(date), attempts.length];
  const summary = retries
    ? t("{when}: {played} played, {wins} won, {retries} won on a retry", { when, played, wins, retries })
    : t("{when}: {played} played, {wins} won", { when, played, wins });
  return h(
    "button",
    {
      type: "button",
      class: wins ? "won" : "",
      disabled: date > today(),
      "aria-current": date === today() && "date",
      "aria-label": played ? summary : when,
      onclick: () => daySheet(date, found),
    },
    Number(date.slice(8)),
    h(
      "span",
      {},
      found.map((attempt) => h("i", stateOf(attempt))),
    ),
  );
}

/** @param {string} date @param {(Attempt | undefined)[]} found */
function daySheet(date, found) {
  const rows = CHALLENGE_NAMES.map((key, index) => {
    const attempt = found[index];
    const notes = attempt
      ? [
          outcome(attempt.result),
          attempt.won_on_retry && t("Won on a retry"),
          attempt.off_board && t("Not on the board"),
        ]
      : [t("Not played")];
    const picture = icon(stateOf(attempt) === "won" ? "check" : "cards");
    const row = listRow(`/board/${key}/${date}`, picture, CHALLENGES[key].title, notes.filter(Boolean).join(" · "));
    server.ask("leaderboard", { challenge: key, date, limit: 1, wait_for_deal: false }).then(({ rules, seed }) => {
      if (seed) row.append(button(t("Play this deal"), playLink(rules, { seed }), { kind: "small" }));
    });
    return row;
  });
  sheet(
    day(date),
    h("ul", "list archive", rows),
    h("p", "quiet small", t("Each has its board and replays. Once it has closed, anyone can practise its deal.")),
  );
}
