// A month of dailies. Any day opens its deals in the archive.

import { server } from "../../net/connection.js";
import { fill, h, icon } from "../../ui/dom.js";
import { CHALLENGE_NAMES, CHALLENGES, day, isWin, monthOf, outcome, shifted, weekday } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { sheet } from "../../ui/notices.js";
import { listRow } from "../../ui/page.js";
import { monthText, trophy } from "../dailies/month.js";
import { stepper, today } from "../leaderboards/ranking.js";

/**
 * @import { Attempt, Profile } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const STATES = { won: t("Won"), "made-up": t("Won later"), played: t("Played"), "": "" };
const firstOfMonth = (/** @type {string} */ date) => `${date.slice(0, 8)}01`;

/** @param {Scope} scope @param {Profile} profile */
export function calendar(scope, profile) {
  const element = h("div", "stack");
  const isMine = profile.player.id === server.player.id;

  /** @param {string} date */
  const open = async (date) => draw(await scope.ask("profile", { player: profile.player.id, date }));

  /** @param {Profile} shown */
  function draw({ month, calendar: attempts }) {
    const { first, days } = month;
    const [next, isCurrent] = [shifted(first, days), first === firstOfMonth(today())];
    const cells = Array.from({ length: days }, (_, index) => {
      const date = shifted(first, index);
      const played = attempts.filter((attempt) => attempt.date === date);
      const isWon = month.won.includes(index + 1);
      const state = month.made_up.includes(index + 1) ? "made-up" : isWon ? "won" : played.length ? "played" : "";
      return dayCell(date, state, () => daySheet(date, played, isMine && month.is_open && !isWon, state === "made-up"));
    });
    cells[0].style.gridColumnStart = String(new Date(first).getUTCDay() || 7);
    fill(
      element,
      stepper(monthOf(first), "month", () => open(shifted(first, -1)), next <= today() && (() => open(next))),
      h(
        "div",
        "calendar",
        Array.from({ length: 7 }, (_, index) => h("span", { "aria-hidden": "true" }, weekday(index, "narrow"))),
        cells,
      ),
      h(
        "p",
        "champion",
        month.trophy && trophy(month.trophy),
        (isMine && isCurrent && monthText(month)) ||
          t("Won on {count} of {total} days", { count: month.won.length, total: days }),
      ),
      isMine && month.is_open && h("p", "quiet small", t("Tap a day that you missed to make it up.")),
    );
  }

  draw(profile);
  return element;
}

/** @param {string} date @param {keyof typeof STATES} state @param {() => void} onclick */
const dayCell = (date, state, onclick) =>
  h(
    "button",
    {
      type: "button",
      class: state,
      disabled: date > today(),
      "aria-current": date === today() && "date",
      "aria-label": state ? `${day(date)}: ${STATES[state]}` : day(date),
      onclick,
    },
    Number(date.slice(8)),
    state === "played" ? h("i") : state && icon("check"),
  );

/** @param {string} date @param {Attempt[]} attempts @param {boolean} mayMakeUp @param {boolean} isMadeUp */
function daySheet(date, attempts, mayMakeUp, isMadeUp) {
  const rows = CHALLENGE_NAMES.map((key) => {
    const attempt = attempts.find((one) => one.challenge === key);
    const notes = attempt
      ? [
          outcome(attempt.result),
          attempt.won_on_retry && t("Won on a retry"),
          attempt.off_board && t("Not on the board"),
        ]
      : [!isMadeUp && t("Not played")];
    const picture = icon(attempt && isWin(attempt.result) ? "check" : "cards");
    const link = `/${attempt && !mayMakeUp ? "board" : "daily"}/${key}/${date}`;
    return listRow(link, picture, CHALLENGES[key].title, notes.filter(Boolean).join(" · "));
  });
  sheet(
    day(date),
    isMadeUp && h("p", "all-played", icon("check"), STATES["made-up"]),
    mayMakeUp && date < today() && h("p", {}, t("Win any one of these to make the day up.")),
    h("ul", "list archive", rows),
  );
}
