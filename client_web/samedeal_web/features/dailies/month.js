// The streak, and how far the month is from its next trophy.

import { h, icon } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

/** @import { Home, Month } from "../../protocol" */

export const TROPHIES = { bronze: t("Bronze"), silver: t("Silver"), gold: t("Gold") };

/** @param {keyof typeof TROPHIES} level */
export const trophy = (level) =>
  h("span", { class: `trophy ${level}`, role: "img", "aria-label": TROPHIES[level] }, icon("trophy"));

/** @param {number} count */
export const streakText = (count) => t("{count, plural, one {# day} other {# days}} in a row", { count });

/** It asks for nothing that the rest of the month has no room for. @param {Month} month */
export function monthText({ next_trophy, to_go, days_left, won }) {
  if (!next_trophy) return t("Every day of the month is won!");
  if (to_go <= days_left)
    return t("{trophy} trophy: win on {count, plural, one {# more day} other {# more days}} this month", {
      trophy: TROPHIES[next_trophy],
      count: to_go,
    });
  return won.length ? t("{count, plural, one {# day} other {# days}} won this month", { count: won.length }) : "";
}

/** It leads to the calendar. @param {Home} home */
export const habitLink = ({ played_streak, month }) =>
  (played_streak > 0 || month.won.length > 0) &&
  h(
    "a",
    { class: "habit", href: "/me" },
    icon("flame"),
    h(
      "span",
      "grow",
      played_streak > 0 && h("strong", {}, streakText(played_streak)),
      h("span", "quiet", monthText(month)),
    ),
    month.trophy ? trophy(month.trophy) : icon("next"),
  );
