// Spider: its names and its options.

import { t } from "../../ui/language.js";

/** @type {import("../description.js").Solitaire} */
export const SPIDER = {
  title: t("Spider"),
  blurb: t("Two decks, and long runs"),
  titleWith: ({ suits }) => t("Spider, {count, plural, one {# suit} other {# suits}}", { count: Number(suits) }),
  challenges: { "spider-1": { short: t("Spider"), cards: "KS QS JS", options: { suits: 1 } } },
  choices: [
    [
      [
        t("Suits"),
        "suits",
        [
          ["1", "1"],
          ["2", "2"],
          ["4", "4"],
        ],
      ],
    ],
  ],
  lacksGrades: (options) => options.get("suits") !== "1",
  table: () => import("./table.js"),
  guide: () => import("./guide.js"),
};
