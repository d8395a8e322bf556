// A held or reported result in words, and what a moderator can do about it.

import { button } from "../../ui/dom.js";
import { CHALLENGES, counted, fullOutcome, KINDS, shortDay } from "../../ui/format.js";
import { t, tAs } from "../../ui/language.js";
import { confirmed } from "../../ui/notices.js";

/** @import { AskAdminAct, Flagged, Player } from "../../protocol" */

/** A flag stores where its game was played as English words. @param {string} stored */
function occasion(stored) {
  const [first, second, third, , fifth] = stored.split(" ");
  if (first === "rated") return t("Rated race {code}", { code: third });
  if (first === "round") return t("Round {round} of event {code}", { round: second, code: fifth });
  if (first in KINDS) return KINDS[/** @type {keyof typeof KINDS} */ (first)];
  return `${CHALLENGES[first].title} · ${shortDay(third)}`;
}

/** @param {Flagged} flag */
export const flagDetail = ({ event, result, moves }) =>
  [occasion(event), fullOutcome(result), counted.moves(moves)].join(" · ");

/** @param {Flagged} flag */
export const whyFlagged = ({ held, reports, reported_by_site }) =>
  [
    held === "too_fast" && t("Faster than people play"),
    held === "copied" && t("Follows an earlier line"),
    reported_by_site && t("A newcomer on their network opened the deal first"),
    reports > 0 && t("{count, plural, one {# report} other {# reports}}", { count: reports }),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Player} player */
export function confirmBan(player) {
  const consequence = t("They leave every board and ladder, and can only play alone. You can undo it.");
  return confirmed(t("Ban {name}?", { name: player.name }), consequence, t("Ban"), t("Cancel"), "danger");
}

/** @param {Flagged} flag @param {(verb: AskAdminAct["verb"], subject: string, news: string) => Promise<unknown>} act */
export const verdictButtons = ({ game, player, held, can_hide, ...flag }, act) => [
  held
    ? button(t("Approve"), () => act("approve", game, t("Approved")), { kind: "small" })
    : (flag.reports > 0 || flag.reported_by_site) &&
      button(tAs("reject a report", "Dismiss"), () => act("dismiss", game, t("Dismissed")), { kind: "small" }),
  can_hide && button(t("Hide"), () => act("hide", game, t("Hidden")), { kind: "small" }),
  button(t("Ban"), async () => (await confirmBan(player)) && act("ban", player.id, t("Banned")), {
    kind: "small danger",
  }),
];
