// Rated matches, whose two players play at different times, in words and in rows.

import { avatar, h, icon, name } from "../../ui/dom.js";
import { CHALLENGES, fullOutcome, shortDay, signed } from "../../ui/format.js";
import { rich, t } from "../../ui/language.js";
import { listRow } from "../../ui/page.js";

/** @import { Match } from "../../protocol" */

export const MATCH_LIMIT_MS = 600_000;

/** @param {Match} match */
export function matchVerdict({ status, rival }) {
  const who = name(rival?.name ?? "");
  if (status === "won") return rich("You beat {name}", { name: who });
  if (status === "lost") return rich("You lost to {name}", { name: who });
  if (status === "drawn") return rich("A tie with {name}", { name: who });
  return [{ playing: t("In play"), waiting: t("Waiting for a rival"), expired: t("Unrated match") }[status]];
}

/** @param {Match} match */
export function matchDetail({ status, result, rival_result, held }) {
  if (held) return t("One game came faster than people play, so the ratings wait for the operator.");
  if (status === "waiting") return t("The next player near your level gets this deal. Then you are both rated.");
  if (status === "expired") return t("No rival came, or the server went down. Your rating stays as it was.");
  return rival_result ? t("Their result: {result}", { result: fullOutcome(rival_result, [result]) }) : "";
}

/** @param {Match} match */
const ratingChange = ({ status, rating_change }) =>
  rating_change !== null &&
  h("span", `badge ${{ won: "win", lost: "loss" }[String(status)] ?? "tie"}`, signed(rating_change));

/** @param {Match} match */
export const matchRow = (match) =>
  listRow(
    `/game/${match.game}${match.status === "playing" ? "" : "?result"}`,
    match.rival ? avatar(match.rival) : icon("clock"),
    h("span", {}, matchVerdict(match)),
    `${CHALLENGES[match.challenge].title} · ${shortDay(match.started_at)}`,
    ratingChange(match) || icon("next"),
  );
